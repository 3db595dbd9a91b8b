package io.delayq.internal.group;

import static java.util.Objects.requireNonNull;

import io.delayq.internal.rules.IdGenerator;
import io.delayq.internal.rules.JobView;
import io.delayq.internal.settings.TopicSettingsCache;
import io.delayq.store.JobKey;
import io.delayq.store.Rows;
import io.delayq.store.StoredJob;
import io.delayq.store.Update;
import io.delayq.store.Version;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reads groups' {@link GroupState}s and writes their ledgers, many at a time. */
public record GroupStates(Rows rows, TopicSettingsCache settings, IdGenerator ids) {
  public GroupState read(GroupId group) {
    return requireNonNull(read(List.of(group)).get(group));
  }

  public Map<GroupId, GroupState> read(Collection<GroupId> groups) {
    List<GroupId> distinct = List.copyOf(new LinkedHashSet<>(groups));
    List<JobKey> keys = new ArrayList<>(2 * distinct.size());
    for (GroupId group : distinct) {
      keys.add(GroupSettingsRows.keyOf(group));
      keys.add(GroupLedger.keyOf(group));
    }
    Map<JobKey, StoredJob> found = keys.isEmpty() ? Map.of() : rows.findWithoutBodies(keys);
    Iterator<JobKey> key = keys.iterator();
    Map<GroupId, GroupState> states = new LinkedHashMap<>(keys.size());
    for (GroupId group : distinct) {
      states.put(
          group,
          new GroupState(
              settings.of(group.topic()).groups(),
              GroupSettingsRows.read(found.get(key.next())),
              GroupLedger.read(group, found.get(key.next()))));
    }
    return states;
  }

  /** The jobs that these ledgers list and that exist, without their bodies. */
  public Map<JobKey, JobView> jobsIn(Stream<GroupLedger> ledgers, long now) {
    List<JobKey> keys =
        ledgers
            .flatMap(ledger -> ledger.slots().stream())
            .map(GroupLedger.Slot::job)
            .distinct()
            .toList();
    Map<JobKey, JobView> jobs = new HashMap<>();
    if (!keys.isEmpty()) {
      rows.findWithoutBodies(keys)
          .forEach((key, row) -> jobs.put(key, JobView.withoutBody(row, now)));
    }
    return jobs;
  }

  /** Stores each ledger that nobody has changed since it was read, and returns them as stored. */
  public Map<GroupId, GroupLedger> write(List<GroupLedger> ledgers, long now) {
    long revision = ids.revision();
    List<StoredJob> fresh = new ArrayList<>();
    List<Update> changed = new ArrayList<>();
    Map<JobKey, GroupLedger> next = new LinkedHashMap<>();
    for (GroupLedger ledger : ledgers) {
      StoredJob row = ledger.row(now, revision);
      next.put(
          row.key(), new GroupLedger(ledger.group(), row.version(), ledger.book(), ledger.slots()));
      if (ledger.stored() == null) {
        fresh.add(row);
      } else {
        changed.add(new Update(ledger.stored(), row.status()));
      }
    }
    Set<JobKey> written = new HashSet<>(fresh.isEmpty() ? Set.of() : rows.insert(fresh));
    written.addAll(changed.isEmpty() ? Set.of() : rows.update(changed));
    next.keySet().retainAll(written);
    return next.values().stream().collect(Collectors.toMap(GroupLedger::group, ledger -> ledger));
  }

  /** Likewise erases them. */
  public void erase(List<GroupLedger> ledgers) {
    List<Version> stored =
        ledgers.stream().map(GroupLedger::stored).filter(Objects::nonNull).toList();
    if (!stored.isEmpty()) {
      rows.delete(stored);
    }
  }
}
