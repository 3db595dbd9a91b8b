package io.delayq.internal.schedule;

import static io.delayq.internal.codec.UnreadableException.WAIT_FOR_A_NEWER_NODE;
import static java.time.Duration.ofSeconds;
import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.toSet;

import io.delayq.internal.codec.ScheduleCodec;
import io.delayq.internal.codec.UnreadableException;
import io.delayq.internal.loop.Loops;
import io.delayq.internal.loop.Moment;
import io.delayq.internal.loop.StoreClock;
import io.delayq.internal.rules.IdGenerator;
import io.delayq.internal.rules.Lingering;
import io.delayq.internal.rules.PreparedJob;
import io.delayq.internal.rules.ScheduledJobs;
import io.delayq.internal.rules.Terms;
import io.delayq.internal.text.Times;
import io.delayq.internal.wakeup.WakeupListener;
import io.delayq.internal.write.Enqueuer;
import io.delayq.schedule.Schedule;
import io.delayq.store.JobKey;
import io.delayq.store.Outlook;
import io.delayq.store.Position;
import io.delayq.store.Range;
import io.delayq.store.Status;
import io.delayq.store.Store;
import io.delayq.store.StoredJob;
import io.delayq.store.TopicLane;
import io.delayq.store.Update;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;

/**
 * Makes the jobs of due schedules, and then moves each schedule on. Every node does so, with no
 * lease: an instant's job has one id, so it is made once, and a frozen node holds nothing up.
 */
public final class Scheduler implements WakeupListener {

  private static final Logger LOG = System.getLogger(Scheduler.class.getName());
  private static final int BATCH = 500;

  // How many batches are fired, and for how long, before their schedules are moved on.
  private static final int MOST_BATCHES = 20;
  private static final Duration LONGEST_ROUND = ofSeconds(2);
  // What a batch may read, and also what it may enqueue.
  private static final long BATCH_BYTES = 16L << 20;
  private static final int BATCH_JOBS = 1000;
  // A schedule that catches up does so in steps, so that it leaves room in a batch for others.
  private static final int JOBS_A_STEP = 60;
  private static final long BYTES_A_STEP = 256 * 1024;

  private final Store store;
  private final Loops loops;
  private final StoreClock clock;
  private final IdGenerator ids;
  private final Enqueuer enqueuer;
  private final Loops.Loop loop;
  private final AtomicLong nextDue = new AtomicLong(Recurrence.NEVER);

  public Scheduler(Store store, Loops loops, StoreClock clock, IdGenerator ids, Enqueuer enqueuer) {
    this.store = store;
    this.loops = loops;
    this.clock = clock;
    this.ids = ids;
    this.enqueuer = enqueuer;
    this.loop = loops.add("scheduler", this::step);
  }

  @Override
  public void jobDue(TopicLane lane, long sortAt, boolean own) {
    if (lane.equals(ScheduledJobs.SCHEDULES)) {
      expect(sortAt);
    }
  }

  @Override
  public void looked(Outlook outlook) {
    expect(outlook.earliest().getOrDefault(ScheduledJobs.SCHEDULES, Recurrence.NEVER));
  }

  private void expect(long time) {
    nextDue.accumulateAndGet(time, Math::min);
    loop.wake();
  }

  private Duration step() {
    Duration wait = loops.until(clock.momentOf(nextDue.get()));
    if (!wait.isZero()) {
      return wait;
    }
    nextDue.set(Recurrence.NEVER);
    List<List<Update>> moves = new ArrayList<>();
    try {
      fireAll(moves::add);
    } finally {
      // Only now, since no job waits for that.
      moves.forEach(this::move);
    }
    return Duration.ZERO;
  }

  private void fireAll(Consumer<List<Update>> moves) {
    Moment began = loops.now();
    long now = clock.read();
    Position present = Position.before(now + 1);
    Position after = Position.START;
    for (int batches = 0;
        batches < MOST_BATCHES && !loops.now().isPast(began, LONGEST_ROUND);
        batches++) {
      List<StoredJob> due = scan(after, present, BATCH);
      List<StoredJob> batch = fitting(due);
      if (!batch.isEmpty()) {
        List<JobKey> keys = batch.stream().map(StoredJob::key).toList();
        moves.accept(fire(store.find(keys).values(), now, began.plus(Lingering.LONGEST_MAKING)));
        after = batch.get(batch.size() - 1).position();
      }
      if (batch.size() == due.size() && due.size() < BATCH) {
        scan(present, Position.END, 1).forEach(next -> expect(next.status().sortAt()));
        return;
      }
    }
    expect(now);
  }

  private void move(List<Update> moves) {
    if (!moves.isEmpty()) {
      store.update(moves);
      moves.forEach(move -> expect(move.next().sortAt()));
    }
  }

  /** As many of the first as are safe to read with their bodies. */
  private static List<StoredJob> fitting(List<StoredJob> due) {
    List<StoredJob> batch = new ArrayList<>();
    long bytes = 0;
    for (StoredJob row : due) {
      bytes += row.size() + ScheduleCodec.bodyBound(row.envelope());
      if (bytes > BATCH_BYTES && !batch.isEmpty()) {
        break;
      }
      batch.add(row);
    }
    return batch;
  }

  private List<StoredJob> scan(Position after, Position before, int limit) {
    return store.scan(new Range(ScheduledJobs.SCHEDULES, after, before, false), limit);
  }

  /** Makes the jobs, and returns the writes that move their schedules on. */
  private List<Update> fire(Collection<StoredJob> found, long now, Moment deadline) {
    List<ScheduleRow> rows = new ArrayList<>();
    List<Update> moves = new ArrayList<>();
    for (StoredJob stored : found.stream().sorted(comparing(StoredJob::position)).toList()) {
      if (stored.status().sortAt() > now) {
        expect(stored.status().sortAt());
      } else {
        ScheduleRow.read(stored, fault -> moves.add(putOff(stored, fault, now)))
            .ifPresent(rows::add);
      }
    }
    Set<JobKey> unfinished = unfinishedLastJobs(rows);
    List<PreparedJob> jobs = new ArrayList<>();
    long bytes = 0;
    for (ScheduleRow row : rows) {
      if (jobs.size() >= BATCH_JOBS || bytes >= BATCH_BYTES) {
        expect(now);
        break;
      }
      List<Long> due = instantsOf(row, now, unfinished);
      long fitting = Math.max(1, Math.min(JOBS_A_STEP, BYTES_A_STEP / row.stored().size()));
      List<Long> made = due.stream().limit(fitting).toList();
      made.forEach(instant -> jobs.add(PreparedJob.ofSchedule(row.jobAt(instant), now, ids)));
      bytes += made.size() * row.stored().size();
      long dealtWith = made.size() < due.size() ? made.get(made.size() - 1) : now;
      moves.add(row.advanced(dealtWith, made, ids.revision()));
    }
    if (loops.now().isAfter(deadline)) {
      expect(now);
      return List.of();
    }
    loops.join(enqueuer.enqueuePrepared(jobs, Terms.NONE));
    return moves;
  }

  /** Asks only for the schedules that must not overlap, and for all of those in one call. */
  private Set<JobKey> unfinishedLastJobs(List<ScheduleRow> rows) {
    List<JobKey> last =
        rows.stream()
            .filter(row -> row.schedule().overlap() == Schedule.Overlap.SKIP)
            .flatMap(row -> row.lastJob().stream())
            .toList();
    return last.isEmpty()
        ? Set.of()
        : store.findWithoutBodies(last).values().stream()
            .filter(job -> !job.status().lane().isFinished())
            .map(StoredJob::key)
            .collect(toSet());
  }

  private static List<Long> instantsOf(ScheduleRow row, long now, Set<JobKey> unfinished) {
    List<Long> due = row.recurrence().due(row.first(), now);
    if (due.isEmpty() || row.schedule().overlap() == Schedule.Overlap.ALLOW) {
      return due;
    }
    // Any after the first would overlap the first.
    return row.lastJob().filter(unfinished::contains).isPresent() ? List.of() : due.subList(0, 1);
  }

  private Update putOff(StoredJob stored, UnreadableException fault, long now) {
    LOG.log(
        Level.WARNING,
        "This node cannot read the schedule "
            + stored.key().id()
            + ", and leaves it to others: "
            + fault.getMessage());
    Status was = stored.status();
    long later = Times.saturatedAfter(now, WAIT_FOR_A_NEWER_NODE);
    return new Update(
        stored.version(),
        new Status(was.lane(), later, was.runAt(), was.dueAt(), 0, ids.revision(), was.progress()));
  }
}
