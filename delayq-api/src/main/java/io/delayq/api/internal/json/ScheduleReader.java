package io.delayq.api.internal.json;

import static java.util.Objects.requireNonNullElse;

import io.delayq.input.InvalidInputException;
import io.delayq.internal.template.Templates;
import io.delayq.job.NewJob;
import io.delayq.schedule.CronDialect;
import io.delayq.schedule.Schedule;
import io.delayq.schedule.Schedule.Misfire;
import io.delayq.schedule.Schedule.Overlap;
import java.time.Duration;
import java.time.ZoneId;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads a schedule from a request. The domain judges each value; here they are put together. */
public final class ScheduleReader {
  private static final Fields<ScheduleReader> SCHEDULE =
      new Fields<ScheduleReader>()
          .with("cron", (draft, json) -> draft.cron = json.string())
          .with("dialect", (draft, json) -> draft.dialect = json.choice(CronDialect.values()))
          .with("zone", (draft, json) -> draft.zone = json.zone())
          .with("every", (draft, json) -> draft.every = json.duration())
          .with("topic", (draft, json) -> draft.topic = json.string())
          .with(
              "job",
              (draft, json) ->
                  draft.job = JobReader.JOB.read(json, JobReader.withoutATopic(), job -> job))
          .with("paused", (draft, json) -> draft.paused = json.flag())
          .with("misfire", (draft, json) -> draft.misfire = json.choice(Misfire.values()))
          .with("overlap", (draft, json) -> draft.overlap = json.choice(Overlap.values()));
  private static final Fields<ScheduleReader> REQUEST =
      SCHEDULE.ignoring("name", "next", "lastJob", "warnings", "changed");

  private @Nullable String cron;
  private @Nullable CronDialect dialect;
  private @Nullable ZoneId zone;
  private @Nullable Duration every;
  private @Nullable String topic;
  private @Nullable JobReader job;
  private @Nullable Boolean paused;
  private @Nullable Misfire misfire;
  private @Nullable Overlap overlap;

  private ScheduleReader() {}

  /** Reads a definition that has all its credentials. */
  public static Schedule read(String name, byte[] document) {
    return JsonInput.read(
        document, json -> SCHEDULE.read(json, new ScheduleReader(), draft -> draft.schedule(name)));
  }

  /**
   * Reads a request, which may be an earlier reply. Its job must go through a {@link RoundTrip}.
   */
  public static ScheduleReader readRequest(JsonInput json) {
    return REQUEST.read(json.takingMasks(), new ScheduleReader(), draft -> draft);
  }

  /** The schedule that has the fields given, and the defaults for the rest. */
  public Schedule schedule(String name) {
    Schedule timed = timed(name, jobOn(Fields.required("topic", topic)));
    return withOptions(zone == null ? timed : timed.zone(zone), timed);
  }

  /** The stored schedule, with the fields given in place of its own. */
  public Schedule appliedTo(Schedule old, RoundTrip trip) {
    String target = requireNonNullElse(topic, old.job().topic());
    NewJob template =
        job == null
            ? Templates.movedTo(target, old.job())
            : trip.restore("job", jobOn(target), Optional.of(old.job()));
    return withOptions(retimed(old, template).paused(old.isPaused()), old);
  }

  public boolean namesTiming() {
    return cron != null || every != null || dialect != null || zone != null;
  }

  private NewJob jobOn(String target) {
    NewJob blank = NewJob.on(target);
    try {
      return job == null ? blank : job.finishOn(target);
    } catch (InvalidInputException invalid) {
      throw invalid.within("job");
    }
  }

  private Schedule withOptions(Schedule schedule, Schedule fallback) {
    return (paused == null ? schedule : schedule.paused(paused))
        .misfire(requireNonNullElse(misfire, fallback.misfire()))
        .overlap(requireNonNullElse(overlap, fallback.overlap()));
  }

  private Schedule retimed(Schedule old, NewJob template) {
    ScheduleReader timing = new ScheduleReader();
    boolean sameRhythm = cron == null && every == null;
    timing.cron = sameRhythm ? old.cron().map(Object::toString).orElse(null) : cron;
    timing.every = sameRhythm ? old.every().orElse(null) : every;
    timing.dialect = dialect == null && every == null ? old.dialect().orElse(null) : dialect;
    Schedule timed = timing.timed(old.name(), template);
    if (zone != null) {
      return timed.zone(zone);
    }
    try {
      return timed.zone(old.zone());
    } catch (InvalidInputException isAnIntervalOrNamesItsZone) {
      return timed;
    }
  }

  private Schedule timed(String name, NewJob template) {
    if (cron != null && every != null) {
      throw Words.both("cron", "every");
    }
    if (cron != null) {
      return dialect == null
          ? Schedule.cron(name, cron, template)
          : Schedule.cron(name, cron, dialect, template);
    }
    if (every != null && dialect != null) {
      throw Words.both("dialect", "every");
    }
    if (every != null) {
      return Schedule.every(name, every, template);
    }
    throw new InvalidInputException("cron", "or every is required");
  }
}
