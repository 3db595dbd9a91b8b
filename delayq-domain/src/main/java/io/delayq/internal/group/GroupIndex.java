package io.delayq.internal.group;

import static java.util.Objects.requireNonNull;

import io.delayq.internal.reserved.IntentReplayer;
import io.delayq.internal.reserved.Intents;
import io.delayq.internal.reserved.ReservedRows;
import io.delayq.internal.rules.JobView;
import io.delayq.store.JobKey;
import io.delayq.store.Rows;
import io.delayq.store.Store;
import io.delayq.store.StoredJob;
import io.delayq.store.Version;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.LongSupplier;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Keeps entries and tickets in step with the jobs. No store changes several rows at once, so a
 * write has an order: its intent, the jobs, their new entries, their old ones, and the tickets.
 * Each step can be repeated, by anyone.
 */
public final class GroupIndex implements GroupWrites {
  private final Store store;
  private final Tickets tickets;
  private final Predicate<String> isOrdered;
  private final LongSupplier clock;
  private final Intents intents;

  /**
   * @param isOrdered whether a topic's groups are. If it is out of date, a turn files the jobs
   *     anew.
   */
  public GroupIndex(Tickets tickets, Intents intents, Predicate<String> isOrdered) {
    this.store = tickets.store();
    this.tickets = tickets;
    this.isOrdered = isOrdered;
    this.clock = tickets.clock();
    this.intents = intents;
  }

  @Override
  public Set<JobKey> write(List<Change> changes, Supplier<Set<JobKey>> write) {
    if (changes.isEmpty()) {
      return write.get();
    }
    Optional<Version> intent =
        declare(intents, changes.stream().filter(Change::touchesEntries).toList());
    Set<JobKey> applied = write.get();
    Map<Boolean, List<Change>> made =
        changes.stream()
            .collect(Collectors.partitioningBy(change -> applied.contains(change.key())));
    // An earlier try may have made the others, and a batch's entries must appear together.
    follow(
        Stream.concat(
                requireNonNull(made.get(true)).stream(),
                asFound(requireNonNull(made.get(false))).stream())
            .toList());
    intent.ifPresent(done -> intents.fulfil(List.of(done)));
    return applied;
  }

  private static Optional<Version> declare(Intents intents, List<Change> changes) {
    return changes.isEmpty()
        ? Optional.empty()
        : Optional.of(
            intents.declare(
                Change.LANE,
                changes.stream().map(Change::encode).toList(),
                changes.stream().anyMatch(Change::addsAJob)));
  }

  /** How to finish the writes that are left half-done. */
  public IntentReplayer.Kind<Change> intents() {
    return new IntentReplayer.Kind<>(
        "intents",
        Change.LANE,
        Change::decode,
        changes -> {
          follow(asFound(changes));
          return Set.of();
        });
  }

  /** These changes, each with its job as it is now. */
  private List<Change> asFound(List<Change> changes) {
    Map<JobKey, StoredJob> found =
        changes.isEmpty()
            ? Map.of()
            : store.findWithoutBodies(changes.stream().map(Change::key).distinct().toList());
    return changes.stream()
        .map(
            change -> {
              StoredJob row = found.get(change.key());
              return new Change(
                  change.key(), change.before(), row == null ? null : JobView.withoutBody(row, 0));
            })
        .toList();
  }

  /** Sees to it that these jobs have entries and tickets, if they are parked. */
  public void file(List<JobView> jobs) {
    follow(jobs.stream().map(job -> new Change(job.key(), null, job)).toList());
  }

  @Override
  public void follow(List<Change> changes) {
    List<Version> stale = new ArrayList<>();
    Set<GroupId> freed = new LinkedHashSet<>();
    Set<GroupId> shortened = new LinkedHashSet<>();
    for (Change change : changes) {
      Change.Trace was = change.before();
      JobView job = change.after();
      if (was != null && (job == null || job.status().revision() != was.revision())) {
        was.entries()
            .forEach(id -> stale.add(GroupEntry.versionOf(was.group(), id, was.revision())));
        (was.entries().isEmpty() ? freed : shortened).add(was.group());
      }
    }
    List<Ticket> wanted = addEntries(store, changes);
    if (!stale.isEmpty()) {
      tickets.confirm(changes.stream().map(Change::key).toList());
      store.delete(stale.stream().distinct().toList());
    }
    tickets.issue(wanted);
    tickets.reconsider(shortened);
    tickets.unblock(freed);
  }

  /** Returns the tickets that they need. */
  private List<Ticket> addEntries(Rows rows, List<Change> changes) {
    Map<JobKey, StoredJob> entries = new LinkedHashMap<>();
    List<Ticket> wanted = new ArrayList<>();
    for (Change change : changes) {
      JobView job = change.after();
      GroupId group = job == null || !job.isParked() ? null : GroupId.of(job).orElse(null);
      if (job != null && group != null) {
        boolean ordered = isOrdered.test(job.topic());
        StoredJob entry = GroupEntry.rowFor(group, job, ordered);
        entries.put(entry.key(), entry);
        // A group joins the turns at their end, however long its job has been due.
        long at = Math.max(clock.getAsLong(), job.status().dueAt());
        wanted.add(new Ticket(group, job.status().lane(), at, at, ordered, 0));
      }
    }
    ReservedRows.add(rows, entries.values());
    return wanted;
  }

  /**
   * For a caller's transaction, which must lock no row that other jobs need. It only adds rows: the
   * entries, and an intent from which a node does the rest after the commit.
   */
  public GroupWrites within(Intents joined) {
    return new GroupWrites() {
      @Override
      public Set<JobKey> write(List<Change> changes, Supplier<Set<JobKey>> write) {
        Set<JobKey> applied = write.get();
        follow(changes.stream().filter(change -> applied.contains(change.key())).toList());
        return applied;
      }

      @Override
      public void follow(List<Change> changes) {
        declare(joined, changes);
        addEntries(joined.rows(), changes);
      }
    };
  }
}
