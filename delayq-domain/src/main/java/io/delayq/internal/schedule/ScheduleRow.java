package io.delayq.internal.schedule;

import io.delayq.internal.codec.ScheduleCodec;
import io.delayq.internal.codec.UnreadableException;
import io.delayq.internal.rules.ScheduledJobs;
import io.delayq.internal.text.Names;
import io.delayq.job.NewJob;
import io.delayq.schedule.Schedule;
import io.delayq.store.Browsing;
import io.delayq.store.Bytes;
import io.delayq.store.JobKey;
import io.delayq.store.Position;
import io.delayq.store.Range;
import io.delayq.store.Status;
import io.delayq.store.StoredJob;
import io.delayq.store.Update;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * A schedule as a row. Its {@code dueAt} is the first instant that has not been dealt with, its
 * {@code runAt} the last that got a job (or zero), and its {@code createdAt} an interval's anchor.
 */
public record ScheduleRow(StoredJob stored, Schedule schedule, ScheduleMarks marks) {
  private static final int PAGE = 500;

  static JobKey key(String name) {
    return new JobKey(ScheduledJobs.SCHEDULES.topic(), Names.requireName("name", name));
  }

  /** Hands over all that this node can read, without their bodies. */
  static void forEachPage(Browsing store, Consumer<List<ScheduleRow>> action) {
    for (Position after = Position.START; ; ) {
      List<StoredJob> page =
          store.scan(new Range(ScheduledJobs.SCHEDULES, after, Position.END, false), PAGE);
      action.accept(page.stream().flatMap(stored -> read(stored).stream()).toList());
      if (page.size() < PAGE) {
        return;
      }
      after = page.get(PAGE - 1).position();
    }
  }

  /** Empty if this node cannot read it. */
  public static Optional<ScheduleRow> read(StoredJob stored) {
    return read(stored, fault -> {});
  }

  /** The same, for a row that is to be replaced. */
  static Optional<ScheduleRow> readToReplace(StoredJob stored) {
    return read(stored, fault -> fault.requireReplaceable("name", stored.key().id()));
  }

  static Optional<ScheduleRow> read(StoredJob stored, Consumer<UnreadableException> onFault) {
    try {
      return Optional.of(
          new ScheduleRow(
              stored,
              ScheduleCodec.decode(stored.key().id(), stored.envelope(), stored.body()),
              ScheduleMarks.decode(stored.status().progress())));
    } catch (UnreadableException e) {
      onFault.accept(e);
      return Optional.empty();
    }
  }

  /**
   * The row for a save. A change that leaves the timing alone neither skips nor repeats an instant.
   */
  static ScheduleRow of(Schedule schedule, Optional<ScheduleRow> old, long now, long revision) {
    Optional<ScheduleRow> sameTiming =
        old.filter(row -> timing(row.schedule).equals(timing(schedule)));
    long anchor = sameTiming.map(row -> row.stored.createdAt()).orElse(now);
    long first =
        sameTiming
            .filter(row -> !row.schedule.isPaused())
            .map(ScheduleRow::first)
            .orElseGet(() -> new Recurrence(schedule, anchor).after(now));
    long lastMade = old.map(row -> row.stored.status().runAt()).orElse(0L);
    return of(schedule, anchor, schedule.isPaused() ? Recurrence.NEVER : first, lastMade, revision);
  }

  /** The row of a schedule that has come so far. */
  public static ScheduleRow of(
      Schedule schedule, long anchor, long first, long lastMade, long revision) {
    Status status = status(first, lastMade, revision);
    Bytes body = schedule.job().body().shared();
    return new ScheduleRow(
        new StoredJob(key(schedule.name()), status, anchor, ScheduleCodec.encode(schedule), body),
        schedule,
        ScheduleMarks.NONE);
  }

  public ScheduleRow with(ScheduleMarks next) {
    Status was = stored.status();
    return new ScheduleRow(
        stored.with(
            new Status(
                was.lane(),
                was.sortAt(),
                was.runAt(),
                was.dueAt(),
                0,
                was.revision(),
                next.encode())),
        schedule,
        next);
  }

  private static List<Object> timing(Schedule schedule) {
    return List.of(schedule.cron(), schedule.zone(), schedule.every());
  }

  private static Status status(long first, long lastMade, long revision) {
    return new Status(
        ScheduledJobs.SCHEDULES.lane(), first, lastMade, first, 0, revision, Bytes.EMPTY);
  }

  boolean hasTheSameSchedule(ScheduleRow other) {
    return stored.envelope().equals(other.stored.envelope())
        && stored.body().equals(other.stored.body());
  }

  long first() {
    return stored.status().dueAt();
  }

  Recurrence recurrence() {
    return new Recurrence(schedule, stored.createdAt());
  }

  /** The last job that it made, if it has made one. */
  Optional<JobKey> lastJob() {
    if (marks.lastRun() != null) {
      return Optional.of(new JobKey(schedule.job().topic(), marks.lastRun()));
    }
    return Optional.of(stored.status().runAt())
        .filter(instant -> instant > 0)
        .map(
            instant ->
                new JobKey(schedule.job().topic(), ScheduledJobs.id(schedule.name(), instant)));
  }

  NewJob jobAt(long instant) {
    return schedule
        .job()
        .id(ScheduledJobs.id(schedule.name(), instant))
        .at(Instant.ofEpochMilli(instant));
  }

  /** Moves past this time, having made jobs for these instants. */
  Update advanced(long past, List<Long> made, long revision) {
    long lastMade = made.isEmpty() ? stored.status().runAt() : made.get(made.size() - 1);
    ScheduleRow moved =
        new ScheduleRow(
            stored.with(status(recurrence().after(past), lastMade, revision)), schedule, marks);
    return new Update(
        stored.version(), moved.with(made.isEmpty() ? marks : ScheduleMarks.NONE).stored.status());
  }
}
