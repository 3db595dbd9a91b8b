package io.delayq.internal.write;

import io.delayq.internal.group.Change;
import io.delayq.internal.group.GroupWrites;
import io.delayq.internal.rules.Defaults;
import io.delayq.internal.rules.IdGenerator;
import io.delayq.internal.rules.JobView;
import io.delayq.internal.rules.Line;
import io.delayq.internal.rules.Parking;
import io.delayq.internal.rules.ScheduledJobs;
import io.delayq.internal.rules.Transition;
import io.delayq.internal.settings.TopicSettingsCache;
import io.delayq.internal.wakeup.Notifier;
import io.delayq.store.JobKey;
import io.delayq.store.Lane;
import io.delayq.store.Rows;
import io.delayq.store.Status;
import io.delayq.store.StoredJob;
import io.delayq.store.TopicLane;
import io.delayq.store.Update;
import io.delayq.store.Version;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.function.LongSupplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The one place where a job's row is written, apart from the store's own claim and renewal. It
 * applies retention, keeps groups' rows in step, tells the listeners, and wakes whoever must act.
 *
 * <p>A write whose reply was lost may have been stored. The writer who finds that out calls the
 * matching {@code announce} method, which each write otherwise does by itself.
 */
public final class Transitions {
  private final Rows rows;
  private final GroupWrites groups;
  private final TopicSettingsCache settings;
  private final Listeners listeners;
  private final Notifier notifier;
  private final IdGenerator ids;

  public Transitions(
      Rows rows,
      GroupWrites groups,
      TopicSettingsCache settings,
      Listeners listeners,
      Notifier notifier,
      IdGenerator ids) {
    this.groups = groups;
    this.ids = ids;
    this.rows = rows;
    this.settings = settings;
    this.listeners = listeners;
    this.notifier = notifier;
  }

  /** Numbers the jobs of groups that are accepted now. It asks the store once, if at all. */
  LongSupplier sequence() {
    AtomicLong tick = new AtomicLong();
    return () -> {
      if (tick.get() == 0) {
        tick.set(rows.tick());
      }
      return ids.sequence(tick.get());
    };
  }

  /** Adds each job whose key is free, and returns their keys. */
  Set<JobKey> insert(Collection<JobView> jobs, boolean idsAreGenerated) {
    Set<JobKey> inserted =
        groups.write(
            changes(jobs, job -> Change.of(null, job)),
            () -> rows.insert(jobs.stream().map(JobView::stored).toList(), idsAreGenerated));
    announceEnqueued(jobs.stream().filter(job -> inserted.contains(job.key())).toList());
    return inserted;
  }

  /** Puts a new job in the place of the old, unless that has changed. */
  boolean replace(JobView old, JobView job) {
    boolean replaced =
        !groups
            .write(
                Change.of(old, job).stream().toList(),
                () ->
                    rows.replace(old.stored().version(), job.stored())
                        ? Set.of(job.key())
                        : Set.of())
            .isEmpty();
    if (replaced) {
      revoke(old.stored().version());
      announceEnqueued(List.of(job));
    }
    return replaced;
  }

  /**
   * Makes each step whose job is still as it was read, and returns their keys, which must differ.
   */
  public Set<JobKey> apply(Collection<Transition> steps) {
    Set<JobKey> applied = groups.write(changes(steps, this::changeOf), () -> write(steps));
    steps.stream().filter(step -> applied.contains(step.key())).forEach(this::report);
    // For the others too: an earlier try may have made them, and a needless wake-up does no harm.
    wakeFor(steps);
    return applied;
  }

  /** Parks each of these waiting jobs that is still as it was read anew, with a new entry. */
  public Set<JobKey> touch(List<JobView> jobs) {
    Map<JobKey, Transition> steps = new LinkedHashMap<>();
    jobs.forEach(job -> steps.put(job.key(), Transition.touching(job, ids.revision())));
    return apply(steps.values());
  }

  /**
   * Leases parked jobs, as the store's claim does with others. The caller sees to their entries.
   */
  public Set<JobKey> lease(List<Update> leases) {
    return leases.isEmpty() ? Set.of() : rows.update(leases);
  }

  private Set<JobKey> write(Collection<Transition> steps) {
    List<Update> kept = new ArrayList<>();
    List<Version> erased = new ArrayList<>();
    for (Transition step : steps) {
      if (isRetained(step)) {
        kept.add(step.update());
      } else {
        erased.add(step.update().expected());
      }
    }
    Set<JobKey> applied = new HashSet<>(kept.isEmpty() ? Set.of() : rows.update(kept));
    applied.addAll(erased.isEmpty() ? Set.of() : rows.delete(erased));
    return applied;
  }

  /** Erases each job that is still as it was read, and returns their keys. */
  Set<JobKey> erase(List<JobView> jobs) {
    List<Version> versions = jobs.stream().map(job -> job.stored().version()).toList();
    Set<JobKey> erased =
        groups.write(changes(jobs, job -> Change.of(job, null)), () -> rows.delete(versions));
    versions.stream().filter(job -> erased.contains(job.key())).forEach(this::revoke);
    return erased;
  }

  /** The same for finished jobs, on which nothing depends. */
  void eraseFinished(List<Version> jobs) {
    rows.delete(jobs);
  }

  /** The versions that these jobs have now, which show why an update of them did not apply. */
  public Set<Version> versionsOf(Collection<JobKey> keys) {
    return keys.isEmpty()
        ? Set.of()
        : rows.findWithoutBodies(Set.copyOf(keys)).values().stream()
            .map(StoredJob::version)
            .collect(Collectors.toSet());
  }

  public void announce(Transition stored) {
    groups.follow(changeOf(stored).stream().toList());
    report(stored);
    wakeFor(List.of(stored));
  }

  private void announceEnqueued(List<JobView> jobs) {
    jobs.forEach(listeners::enqueued);
    wakeLanes(jobs, JobView::key, JobView::status);
  }

  /** For a job that is gone, for one that has been added, or for one in place of the other. */
  void announceReplaced(@Nullable JobView old, @Nullable JobView job) {
    groups.follow(Change.of(old, job).stream().toList());
    if (old != null) {
      revoke(old.stored().version());
    }
    announceEnqueued(Stream.ofNullable(job).toList());
  }

  private Optional<Change> changeOf(Transition step) {
    return step.job().group().isEmpty()
        ? Optional.empty()
        : Change.of(step.job(), step.next().lane().isFinished() ? null : step.after());
  }

  private static <T> List<Change> changes(
      Collection<T> written, Function<T, Optional<Change>> change) {
    List<Change> changes = new ArrayList<>();
    written.forEach(each -> change.apply(each).ifPresent(changes::add));
    return changes;
  }

  private void revoke(Version job) {
    if (job.lane().isLeased()) {
      notifier.leaseRevoked(job);
      notifier.slotFreed(job.key().topic());
    }
  }

  private boolean isRetained(Transition step) {
    Lane lane = step.next().lane();
    return !lane.isFinished()
        || !Defaults.retention(lane, settings.of(step.key().topic())).isZero()
        || ScheduledJobs.isOne(step.job());
  }

  private void report(Transition step) {
    if (step.actor() == Transition.Actor.HOLDER) {
      listeners.settled(step);
    } else if (step.endsALease()) {
      notifier.leaseRevoked(step.update().expected());
    }
  }

  private void wakeFor(Collection<Transition> steps) {
    wakeLanes(steps, Transition::key, Transition::next);
    steps.stream()
        .filter(Transition::endsALease)
        .map(step -> step.key().topic())
        .distinct()
        .forEach(notifier::slotFreed);
  }

  private <T> void wakeLanes(
      Collection<T> written, Function<T, JobKey> key, Function<T, Status> status) {
    Map<TopicLane, Long> earliest = new LinkedHashMap<>();
    for (T job : written) {
      Status place = status.apply(job);
      if (!place.lane().isFinished()
          && !Line.isAside(place.sortAt())
          && !Parking.isParked(place.sortAt())) {
        earliest.merge(
            new TopicLane(key.apply(job).topic(), place.lane()), place.sortAt(), Math::min);
      }
    }
    earliest.forEach(notifier::jobDue);
  }
}
