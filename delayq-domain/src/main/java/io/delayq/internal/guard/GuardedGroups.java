package io.delayq.internal.guard;

import io.delayq.access.AuditEntry;
import io.delayq.group.Group;
import io.delayq.group.GroupPage;
import io.delayq.group.GroupQuery;
import io.delayq.group.GroupSettings;
import io.delayq.group.Groups;
import io.delayq.internal.audit.AuditLog;
import io.delayq.internal.group.GroupId;
import io.delayq.internal.query.GroupListing;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** One caller's view of groups. */
public record GuardedGroups(Guard guard, Groups groups) implements Groups {
  @Override
  public Group get(String topic, String name) {
    return groups.get(topic, guard.group(topic, name));
  }

  @Override
  public GroupPage list(GroupQuery query) {
    guard.topic(query.topic());
    return guard
        .scope()
        .groups()
        .map(own -> listAmong(own, query))
        .orElseGet(() -> groups.list(query));
  }

  /**
   * Reads only where the caller's own groups are, so that no other's name ends up in the cursor.
   */
  private GroupPage listAmong(List<String> patterns, GroupQuery query) {
    Comparator<String> order = Comparator.comparing(name -> new GroupId(query.topic(), name).key());
    NavigableMap<String, Group> found = new TreeMap<>(order);
    NavigableSet<String> cuts = new TreeSet<>(order);
    for (String pattern : patterns) {
      GroupPage part =
          pattern.endsWith("*")
              ? startingWith(pattern.substring(0, pattern.length() - 1), query)
              : named(pattern, query.topic());
      part.groups().forEach(group -> found.put(group.name(), group));
      part.next().ifPresent(cuts::add);
    }
    query.after().ifPresent(after -> found.headMap(after, true).clear());
    found.keySet().removeIf(name -> !name.startsWith(query.prefix()));
    List<Group> known =
        List.copyOf((cuts.isEmpty() ? found : found.headMap(cuts.first(), true)).values());
    return known.size() > query.limit()
        ? new GroupListing.Page(
            known.subList(0, query.limit()), Optional.of(known.get(query.limit() - 1).name()))
        : new GroupListing.Page(known, cuts.stream().findFirst());
  }

  private GroupPage startingWith(String stem, GroupQuery query) {
    if (query.prefix().startsWith(stem)) {
      return groups.list(query);
    }
    return stem.startsWith(query.prefix())
        ? groups.list(query.prefix(stem))
        : new GroupListing.Page(List.of(), Optional.empty());
  }

  private GroupPage named(String name, String topic) {
    return new GroupListing.Page(
        Stream.of(groups.get(topic, name))
            .filter(
                group ->
                    group.head().isPresent() || !group.settings().equals(GroupSettings.defaults()))
            .toList(),
        Optional.empty());
  }

  @Override
  public Group configure(String topic, String name, UnaryOperator<GroupSettings> change) {
    AtomicBoolean changed = new AtomicBoolean();
    UnaryOperator<GroupSettings> watched =
        old -> {
          GroupSettings next = change.apply(old);
          changed.compareAndSet(false, !next.equals(old));
          return next;
        };
    AuditLog.Deed deed =
        guard.deed(AuditEntry.Action.CONFIGURE_GROUP, topic, guard.group(topic, name), name);
    return guard
        .audit()
        .recordingAfter(
            () -> groups.configure(topic, name, watched),
            () -> Optional.of(deed).filter(any -> changed.get()));
  }

  @Override
  public long delete(String topic, String name) {
    AuditLog.Deed deed =
        guard.deed(AuditEntry.Action.DELETE_GROUP, topic, guard.group(topic, name), name);
    return guard.audit().recording(deed, () -> groups.delete(topic, name));
  }
}
