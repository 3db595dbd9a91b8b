package io.delayq.internal.query;

import io.delayq.group.Group;
import io.delayq.group.GroupPage;
import io.delayq.group.GroupQuery;
import io.delayq.internal.group.GroupEntry;
import io.delayq.internal.group.GroupId;
import io.delayq.internal.group.GroupSettingsRows;
import io.delayq.internal.group.StartedJobs;
import io.delayq.store.Browsing;
import io.delayq.store.Position;
import io.delayq.store.Range;
import io.delayq.store.StoredJob;
import java.util.Collections;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;

/** Counts a topic's groups, in the order of their keys, from their entries and started jobs. */
public final class GroupListing {
  private static final int PAGE = 2000;
  private static final int CAP_IN_A_LIST = 10_000;
  private static final int MOST_READ = 100_000;

  private final Browsing store;
  private final String topic;
  private final long now;
  private final StartedJobs started;
  private final NavigableMap<String, GroupCount> found = new TreeMap<>();

  /** One page. */
  public record Page(List<Group> groups, Optional<String> next) implements GroupPage {}

  public GroupListing(Browsing store, String topic, long now) {
    this.store = store;
    this.topic = topic;
    this.now = now;
    this.started = StartedJobs.read(store, topic, now);
  }

  public Group get(GroupId group) {
    read(GroupEntry.all(group), 1, TopicCounter.CAP);
    return countOf(group);
  }

  public GroupPage list(GroupQuery query) {
    String prefix = GroupId.keyPrefix(query.prefix());
    Position first = prefix.isEmpty() ? Position.START : new Position(0, prefix);
    Position after = query.after().map(name -> new GroupId(topic, name).end()).orElse(first);
    Range range =
        new Range(
            GroupEntry.laneOf(topic),
            Collections.max(List.of(first, after)),
            new Position(0, prefix + (char) 0x7F),
            false);
    // One more than the page holds, to know whether another follows.
    Optional<String> cut = read(range, query.limit() + 1, CAP_IN_A_LIST);
    List<GroupCount> known =
        List.copyOf(cut.map(last -> found.headMap(last, true)).orElse(found).values());
    List<GroupCount> page = known.subList(0, Math.min(known.size(), query.limit()));
    boolean more = cut.isPresent() || page.size() < known.size();
    return new Page(
        page.stream()
            .filter(group -> group.name().startsWith(query.prefix()))
            .map(Group.class::cast)
            .toList(),
        more ? Optional.of(page.get(page.size() - 1).name()) : Optional.empty());
  }

  /** Returns the key of the last group that has been counted, if it stopped before the end. */
  private Optional<String> read(Range entries, int groups, int cap) {
    Optional<String> cut = readEntries(entries, groups, cap);
    Range settings =
        new Range(GroupSettingsRows.laneOf(topic), entries.after(), entries.before(), false);
    store
        .scan(settings, groups)
        .forEach(row -> countOf(GroupId.ownerOf(row)).set(GroupSettingsRows.read(row)));
    started.byGroup().keySet().stream()
        .filter(group -> entries.contains(new Position(0, group.key())))
        .forEach(this::countOf);
    return cut;
  }

  private Optional<String> readEntries(Range range, int groups, int cap) {
    Range left = range;
    for (int read = PAGE; ; read += PAGE) {
      List<StoredJob> rows = store.scan(left, PAGE);
      rows.forEach(row -> countOf(GroupId.ownerOf(row)).add(GroupEntry.read(topic, row)));
      if (rows.size() < PAGE) {
        return Optional.empty();
      }
      StoredJob last = rows.get(PAGE - 1);
      GroupId group = GroupId.ownerOf(last);
      boolean capped = countOf(group).entries() >= cap;
      if (capped) {
        countOf(group).stopShort();
      }
      String whole = capped ? group.key() : found.lowerKey(group.key());
      if (whole != null && (found.headMap(whole, true).size() >= groups || read >= MOST_READ)) {
        return Optional.of(whole);
      }
      left = left.beyond(capped ? group.end() : last.position());
    }
  }

  private GroupCount countOf(GroupId group) {
    return found.computeIfAbsent(group.key(), key -> new GroupCount(group, started, now));
  }
}
