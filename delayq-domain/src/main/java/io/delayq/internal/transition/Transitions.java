package io.delayq.internal.transition;

import io.delayq.internal.group.Change;
import io.delayq.internal.group.GroupWrites;
import io.delayq.internal.reserved.Intents;
import io.delayq.internal.rules.Debt;
import io.delayq.internal.rules.Defaults;
import io.delayq.internal.rules.Erasure;
import io.delayq.internal.rules.Following;
import io.delayq.internal.rules.IdGenerator;
import io.delayq.internal.rules.JobView;
import io.delayq.internal.rules.Line;
import io.delayq.internal.rules.Lingering;
import io.delayq.internal.rules.Parking;
import io.delayq.internal.rules.Transition;
import io.delayq.internal.rules.Windows;
import io.delayq.internal.settings.TopicSettingsCache;
import io.delayq.internal.wakeup.Notifier;
import io.delayq.store.JobKey;
import io.delayq.store.Lane;
import io.delayq.store.Replacement;
import io.delayq.store.Rows;
import io.delayq.store.Status;
import io.delayq.store.StoredJob;
import io.delayq.store.TopicLane;
import io.delayq.store.Update;
import io.delayq.store.Version;
import io.delayq.topic.TopicSettings;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The one place where a job's row is written, apart from the store's own claim and renewal. It
 * applies retention, keeps groups' rows in step, notes what a write leaves owing, tells the
 * listeners, and wakes whoever must act. It leaves a job that owes a follower where it is.
 *
 * <p>A write whose reply was lost may have been stored. The writer who finds that out calls the
 * matching {@code announce} method, which each write otherwise does by itself.
 */
public final class Transitions {
  private final Rows rows;
  private final GroupWrites groups;
  private final Intents intents;
  private final TopicSettingsCache settings;
  private final Listeners listeners;
  private final Notifier notifier;
  private final IdGenerator ids;

  public Transitions(
      Rows rows,
      GroupWrites groups,
      Intents intents,
      TopicSettingsCache settings,
      Listeners listeners,
      Notifier notifier,
      IdGenerator ids) {
    this.groups = groups;
    this.intents = intents;
    this.ids = ids;
    this.rows = rows;
    this.settings = settings;
    this.listeners = listeners;
    this.notifier = notifier;
  }

  /** Numbers the jobs of groups that are accepted now. It asks the store once, if at all. */
  public LongSupplier sequence() {
    AtomicLong tick = new AtomicLong();
    return () -> {
      if (tick.get() == 0) {
        tick.set(rows.tick());
      }
      return ids.sequence(tick.get());
    };
  }

  /** A new job as it must be stored, under its window or its topic's. */
  public JobView windowed(JobView job) {
    return Windows.applied(job, settings.of(job.topic()));
  }

  /** Likewise a caller's step. */
  public Transition windowed(Transition step) {
    return Windows.applied(step, settings.of(step.key().topic()), step.job().now());
  }

  /** Makes a write that leaves these debts, which then outlast this node. */
  public <T> T incurring(List<Debt> debts, Supplier<T> write) {
    if (debts.isEmpty()) {
      return write.get();
    }
    Version intent = intents.declare(Debt.LANE, debts.stream().map(Debt::encode).toList(), false);
    T answer = write.get();
    notifier.debtsIncurred(intent, debts);
    return answer;
  }

  /** Adds each job whose key is free, and returns their keys. */
  public Set<JobKey> insert(Collection<JobView> jobs, boolean idsAreGenerated) {
    Set<JobKey> inserted =
        groups.write(
            each(jobs, job -> Change.of(null, job)),
            () -> rows.insert(jobs.stream().map(JobView::stored).toList(), idsAreGenerated));
    announceEnqueued(jobs.stream().filter(job -> inserted.contains(job.key())).toList());
    return inserted;
  }

  /** Puts a new job in the place of the old, or of none, unless that has changed. */
  public boolean replace(@Nullable JobView old, JobView job) {
    if (old == null) {
      return !insert(List.of(job), false).isEmpty();
    }
    Supplier<Set<JobKey>> write =
        () -> rows.replace(old.stored().version(), job.stored()) ? Set.of(job.key()) : Set.of();
    boolean replaced =
        !Following.isOwedBy(old)
            && !incurring(
                    Debt.afterRemoving(old).stream().toList(),
                    () -> groups.write(Change.of(old, job).stream().toList(), write))
                .isEmpty();
    if (replaced) {
      removed(old);
      announceEnqueued(List.of(job));
    }
    return replaced;
  }

  /**
   * Makes each step whose job is still as it was read, and returns their keys, which must differ.
   */
  public Set<JobKey> apply(Collection<Transition> wanted) {
    List<Transition> steps = new ArrayList<>(wanted.size());
    List<Debt> debts = new ArrayList<>();
    List<Change> changes = new ArrayList<>();
    for (Transition step : wanted) {
      if (step.next().lane().isFinished() || !Following.isOwedBy(step.job())) {
        TopicSettings topic = settings.of(step.key().topic());
        Transition marked = Erasure.marked(Following.marked(step, topic), topic);
        steps.add(marked);
        Debt.after(marked, topic).ifPresent(debts::add);
        changeOf(marked).ifPresent(changes::add);
      }
    }
    Set<JobKey> applied = incurring(debts, () -> groups.write(changes, () -> write(steps)));
    List<Transition> made =
        applied.size() == steps.size()
            ? steps
            : steps.stream().filter(step -> applied.contains(step.key())).toList();
    made.forEach(this::report);
    notifier.stepsMade(made);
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
    Set<JobKey> updated = kept.isEmpty() ? Set.of() : rows.update(kept);
    Set<JobKey> deleted = erased.isEmpty() ? Set.of() : rows.delete(erased);
    if (updated.isEmpty() || deleted.isEmpty()) {
      return updated.isEmpty() ? deleted : updated;
    }
    return Stream.concat(updated.stream(), deleted.stream()).collect(Collectors.toSet());
  }

  /** Erases each job that is still as it was read, and returns their keys. */
  public Set<JobKey> erase(List<JobView> wanted) {
    List<JobView> jobs = wanted.stream().filter(job -> !Following.isOwedBy(job)).toList();
    if (jobs.isEmpty()) {
      return Set.of();
    }
    List<Version> versions = jobs.stream().map(job -> job.stored().version()).toList();
    Set<JobKey> erased =
        incurring(
            each(jobs, Debt::afterRemoving),
            () ->
                groups.write(each(jobs, job -> Change.of(job, null)), () -> rows.delete(versions)));
    jobs.stream().filter(job -> erased.contains(job.key())).forEach(this::removed);
    jobs.stream()
        .filter(job -> !job.status().lane().isFinished())
        .map(JobView::topic)
        .distinct()
        .forEach(notifier::jobsEnded);
    return erased;
  }

  /** Rewrites these done jobs without their bodies and headers, and returns the keys. */
  public Set<JobKey> eraseBodies(List<JobView> jobs) {
    return jobs.isEmpty()
        ? Set.of()
        : rows.replaceAll(
            jobs.stream()
                .map(job -> new Replacement(job.stored().version(), Erasure.applied(job)))
                .toList());
  }

  /** Erases finished jobs on which nothing depends. */
  public void eraseFinished(List<Version> jobs) {
    if (!jobs.isEmpty()) {
      rows.delete(jobs);
    }
  }

  /** Those of these jobs that exist, in this order and without their bodies. */
  public Map<JobKey, JobView> read(List<JobKey> keys, long now) {
    Map<JobKey, StoredJob> found = keys.isEmpty() ? Map.of() : rows.findWithoutBodies(keys);
    Map<JobKey, JobView> jobs = new LinkedHashMap<>();
    keys.stream()
        .map(found::get)
        .filter(Objects::nonNull)
        .forEach(row -> jobs.put(row.key(), JobView.withoutBody(row, now)));
    return jobs;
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
    notifier.stepsMade(List.of(stored));
    wakeFor(List.of(stored));
  }

  private void announceEnqueued(List<JobView> jobs) {
    jobs.forEach(listeners::enqueued);
    wakeLanes(jobs, JobView::key, JobView::status);
  }

  /** For a job that is gone, for one that has been added, or for one in place of the other. */
  public void announceReplaced(@Nullable JobView old, @Nullable JobView job) {
    groups.follow(Change.of(old, job).stream().toList());
    if (old != null) {
      removed(old);
    }
    announceEnqueued(Stream.ofNullable(job).toList());
  }

  private Optional<Change> changeOf(Transition step) {
    return step.job().group().isEmpty()
        ? Optional.empty()
        : Change.of(step.job(), step.next().lane().isFinished() ? null : step.after());
  }

  private static <T, R> List<R> each(Collection<T> written, Function<T, Optional<R>> effect) {
    List<R> effects = new ArrayList<>();
    written.forEach(one -> effect.apply(one).ifPresent(effects::add));
    return effects;
  }

  private void removed(JobView job) {
    if (job.status().lane().isLeased()) {
      notifier.leaseRevoked(job.stored().version());
      notifier.slotFreed(job.topic());
    }
  }

  private boolean isRetained(Transition step) {
    Lane lane = step.next().lane();
    return !lane.isFinished()
        || !Defaults.retention(lane, settings.of(step.key().topic())).isZero()
        || Lingering.appliesTo(step.job())
        || Following.isOwedAfter(step);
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
