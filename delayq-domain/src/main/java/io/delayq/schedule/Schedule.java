package io.delayq.schedule;

import static java.util.Objects.requireNonNull;

import io.delayq.input.InvalidInputException;
import io.delayq.internal.template.Templates;
import io.delayq.internal.text.Names;
import io.delayq.job.NewJob;
import java.time.Duration;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Makes an ordinary job from a template at each of its instants. Immutable.
 *
 * <pre>{@code
 * Schedule.cron("nightly", "30 2 * * *", NewJob.on("reports")).zone(ZoneId.of("Europe/Berlin"))
 * }</pre>
 */
public final class Schedule {
  /** What becomes of instants that were missed by over a minute. */
  public enum Misfire {
    /** The latest gets its job. */
    ONCE,
    /** None does. */
    SKIP,
    /** The latest 1,000 do. */
    ALL
  }

  /** What becomes of an instant while the schedule's last job has not finished. */
  public enum Overlap {
    /** It gets its job. */
    ALLOW,
    /** It is passed over. */
    SKIP
  }

  private final String name;
  private final Timing timing;
  private final NewJob job;
  private final @Nullable Boolean paused;
  private final Misfire misfire;
  private final Overlap overlap;

  private Schedule(
      String name,
      Timing timing,
      NewJob job,
      @Nullable Boolean paused,
      Misfire misfire,
      Overlap overlap) {
    this.name = name;
    this.timing = timing;
    this.job = job;
    this.paused = paused;
    this.misfire = misfire;
    this.overlap = overlap;
  }

  /**
   * Fires by a {@link Cron} expression, in UTC unless a zone is set. A prefix such as {@code
   * CRON_TZ=Asia/Tokyo} sets the zone. {@code @every 5m} and {@code rate(5 minutes)} give what
   * {@link #every(String, Duration, NewJob)} does.
   */
  public static Schedule cron(String name, String expression, NewJob job) {
    return of(name, Timing.parse(expression, null), job);
  }

  /** The same, for an expression of this dialect. */
  public static Schedule cron(String name, String expression, CronDialect dialect, NewJob job) {
    return of(name, Timing.parse(expression, requireNonNull(dialect)), job);
  }

  /** The expression, unless this fires at an interval. */
  public Optional<Cron> cron() {
    return Optional.ofNullable(timing.cron());
  }

  /** The expression's dialect, if one was named. Otherwise it is read as {@code UNIX}. */
  public Optional<CronDialect> dialect() {
    return Optional.ofNullable(timing.dialect());
  }

  /**
   * A sentence for each way in which the expression probably does not mean what was intended: above
   * all, if no dialect was named and another would read it differently.
   */
  public List<String> warnings() {
    return timing.warnings();
  }

  /** Fires at this interval, of at least a second, counted from when it is first saved. */
  public static Schedule every(String name, Duration interval, NewJob job) {
    return of(name, Timing.every("every", interval), job);
  }

  /** The interval, unless this fires by an expression. */
  public Optional<Duration> every() {
    return Optional.ofNullable(timing.every());
  }

  private static NewJob checked(NewJob job) {
    refuseIf(job.id().isPresent(), "id");
    refuseIf(job.runAt().isPresent(), "runAt");
    refuseIf(!job.delay().isZero(), "delay");
    refuseIf(job.expiresAt().isPresent(), "expiresAt");
    refuseIf(job.debounce().isPresent(), "debounce");
    Templates.requireNoFollowerIds("job.", job);
    return job;
  }

  private static Schedule of(String name, Timing timing, NewJob job) {
    return new Schedule(
        Names.requireName("name", name), timing, checked(job), null, Misfire.ONCE, Overlap.ALLOW);
  }

  private static void refuseIf(boolean given, String field) {
    if (given) {
      throw new InvalidInputException(
          "job." + field, "cannot be the same for every job of a schedule; leave it out");
    }
  }

  /** The name, which is the start of each job's id. */
  public String name() {
    return name;
  }

  /** Makes its jobs from this template instead. */
  public Schedule job(NewJob template) {
    return new Schedule(name, timing, checked(template), paused, misfire, overlap);
  }

  /** The template. */
  public NewJob job() {
    return job;
  }

  /** Reads the expression in this time zone. */
  public Schedule zone(ZoneId zone) {
    return new Schedule(name, timing.in(requireNonNull(zone)), job, paused, misfire, overlap);
  }

  /** The time zone of the expression. */
  public ZoneId zone() {
    return timing.zone();
  }

  /** Stops or resumes firing. Instants that pass meanwhile are not made up for. */
  public Schedule paused(boolean paused) {
    return new Schedule(name, timing, job, paused, misfire, overlap);
  }

  /** Whether it does not fire. */
  public boolean isPaused() {
    return Boolean.TRUE.equals(paused);
  }

  /** Whether {@link #paused} was called. If not, saving it leaves an operator's pause alone. */
  public boolean namesPaused() {
    return paused != null;
  }

  /** Treats missed instants in this way. */
  public Schedule misfire(Misfire misfire) {
    return new Schedule(name, timing, job, paused, requireNonNull(misfire), overlap);
  }

  /** What becomes of missed instants: {@code ONCE} unless set. */
  public Misfire misfire() {
    return misfire;
  }

  /** Treats an unfinished last job in this way. */
  public Schedule overlap(Overlap overlap) {
    return new Schedule(name, timing, job, paused, misfire, requireNonNull(overlap));
  }

  /** Whether jobs may overlap: {@code ALLOW} unless set. */
  public Overlap overlap() {
    return overlap;
  }

  @Override
  public String toString() {
    return "Schedule[" + name + "]";
  }
}
