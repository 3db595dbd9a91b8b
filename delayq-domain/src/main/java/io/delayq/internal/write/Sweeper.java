package io.delayq.internal.write;

import static java.util.Objects.requireNonNull;

import io.delayq.internal.codec.Envelope;
import io.delayq.internal.debounce.Rerun;
import io.delayq.internal.follow.Followers;
import io.delayq.internal.loop.Loops;
import io.delayq.internal.loop.StoreClock;
import io.delayq.internal.rules.Defaults;
import io.delayq.internal.rules.Following;
import io.delayq.internal.rules.JobView;
import io.delayq.internal.rules.Lingering;
import io.delayq.internal.rules.ScheduledJobs;
import io.delayq.internal.settings.TopicSettingsCache;
import io.delayq.internal.text.Times;
import io.delayq.internal.transition.Transitions;
import io.delayq.internal.wakeup.WakeupListener;
import io.delayq.store.JobKey;
import io.delayq.store.Lane;
import io.delayq.store.Outlook;
import io.delayq.store.Position;
import io.delayq.store.Range;
import io.delayq.store.Store;
import io.delayq.store.StoredJob;
import io.delayq.store.TopicLane;
import io.delayq.store.Version;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Erases finished jobs after their retention, in small batches, and only where a look saw some. */
public final class Sweeper implements WakeupListener {
  private static final int BATCH = 500;

  private final Store store;
  private final Followers followers;
  private final Transitions transitions;
  private final StoreClock clock;
  private final TopicSettingsCache settings;
  private final Loops.Loop loop;
  private final Map<TopicLane, Position> overdue = new LinkedHashMap<>();

  private volatile long earliestSchedule;

  public Sweeper(
      Store store,
      Transitions transitions,
      Followers followers,
      Loops loops,
      StoreClock clock,
      TopicSettingsCache settings) {
    this.store = store;
    this.transitions = transitions;
    this.followers = followers;
    this.clock = clock;
    this.settings = settings;
    this.loop = loops.add("sweeper", this::step);
  }

  @Override
  public void looked(Outlook outlook) {
    earliestSchedule = outlook.earliest().getOrDefault(ScheduledJobs.SCHEDULES, Times.LAST);
    outlook
        .earliest()
        .forEach(
            (lane, finishedAt) -> {
              if (lane.lane().isFinished() && finishedAt <= cutoff(lane, outlook.now())) {
                resume(lane, Position.before(finishedAt));
              }
            });
  }

  private void resume(TopicLane lane, Position after) {
    synchronized (overdue) {
      overdue.putIfAbsent(lane, after);
    }
    loop.wake();
  }

  private Duration step() {
    TopicLane lane;
    Position after;
    synchronized (overdue) {
      if (overdue.isEmpty()) {
        return Loops.IDLE;
      }
      lane = overdue.keySet().iterator().next();
      after = requireNonNull(overdue.remove(lane));
    }
    long now = clock.now();
    Position before = Position.before(Math.max(0, cutoff(lane, now) + 1));
    List<StoredJob> old = store.scan(new Range(lane, after, before, false), BATCH);
    List<Version> plain = new ArrayList<>();
    List<JobView> others = new ArrayList<>();
    for (StoredJob job : old) {
      if (ScheduledJobs.mustStay(job, now, earliestSchedule)) {
        continue;
      }
      if (Envelope.isPlain(job.envelope()) && lane.lane() != Lane.DEAD) {
        plain.add(job.version());
      } else {
        others.add(JobView.withoutBody(job, now));
      }
    }
    // By version, so that a job retried or replaced since the scan survives.
    transitions.eraseFinished(plain);
    int spared = eraseUnlessNeeded(others, now);
    followers.tryToMakeOwedBy(others);
    // Behind a whole page of jobs that linger there are likely more, which each look would read
    // again.
    if (old.size() == BATCH && spared < BATCH) {
      resume(lane, old.get(BATCH - 1).position());
    }
    return Duration.ZERO;
  }

  /**
   * Spares those that could be made again, or may owe a follower that this node cannot see. Returns
   * how many are too young, or encrypted with another key.
   */
  private int eraseUnlessNeeded(List<JobView> jobs, long now) {
    List<JobView> aged =
        jobs.stream()
            .filter(job -> !job.lacksItsKey())
            .filter(job -> !Lingering.appliesTo(job) || !Lingering.isRecent(job.stored(), now))
            .toList();
    List<JobKey> keys = aged.stream().flatMap(job -> sourceOf(job).stream()).distinct().toList();
    Map<JobKey, StoredJob> sources = keys.isEmpty() ? Map.of() : store.findWithoutBodies(keys);
    transitions.erase(
        aged.stream()
            .filter(
                job -> sourceOf(job).map(sources::get).filter(Sweeper::isStillToBeMade).isEmpty())
            .toList());
    return jobs.size() - aged.size();
  }

  /** The row from which a node makes the job, if there is such a one. */
  private static Optional<JobKey> sourceOf(JobView job) {
    return job.debounce().isPresent()
        ? Optional.of(Rerun.keyOf(job.key()))
        : Optional.ofNullable(job.envelope().links().follows());
  }

  private static boolean isStillToBeMade(StoredJob source) {
    return source.lane().equals(Rerun.LANE) || Following.isOwedBy(JobView.withoutBody(source, 0));
  }

  private long cutoff(TopicLane lane, long now) {
    return now - Defaults.retention(lane.lane(), settings.of(lane.topic())).toMillis();
  }
}
