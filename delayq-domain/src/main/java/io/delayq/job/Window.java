package io.delayq.job;

import static java.util.Objects.requireNonNull;

import io.delayq.input.InvalidInputException;
import io.delayq.internal.text.Weekdays;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.zone.ZoneOffsetTransition;
import java.util.EnumSet;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The hours of the week in which a job's attempts may start, by the clock on the wall. Immutable.
 *
 * <pre>{@code
 * Window.in(ZoneId.of("Europe/Berlin")).days("MON-FRI").from(LocalTime.of(9, 0)).to(LocalTime.of(18, 0))
 * }</pre>
 */
public final class Window {
  private final ZoneId zone;
  private final String writtenDays;
  private final Set<DayOfWeek> days;
  private final LocalTime from;
  private final LocalTime to;

  private Window(
      ZoneId zone, String writtenDays, Set<DayOfWeek> days, LocalTime from, LocalTime to) {
    this.zone = zone;
    this.writtenDays = writtenDays;
    this.days = days;
    this.from = from;
    this.to = to;
  }

  /** A window in this time zone that is open all day, every day. */
  public static Window in(ZoneId zone) {
    return new Window(
        requireNonNull(zone),
        "*",
        EnumSet.allOf(DayOfWeek.class),
        LocalTime.MIDNIGHT,
        LocalTime.MIDNIGHT);
  }

  /** The time zone of its days and times. */
  public ZoneId zone() {
    return zone;
  }

  /**
   * Opens only on these days, written as in cron: {@code MON-FRI}, {@code SAT,SUN} or {@code 1-5}.
   */
  public Window days(String written) {
    return new Window(zone, written.strip(), Weekdays.parse("days", written), from, to);
  }

  /** The days on which it opens, as they were written. */
  public String days() {
    return writtenDays;
  }

  /** Opens at this time of day, in whole seconds. */
  public Window from(LocalTime opening) {
    return new Window(zone, writtenDays, days, requireWholeSeconds("from", opening), to);
  }

  /** When it opens: at midnight unless set. */
  public LocalTime from() {
    return from;
  }

  /** Closes at this time of day, which is of the next day unless it is later than the opening. */
  public Window to(LocalTime closing) {
    return new Window(zone, writtenDays, days, from, requireWholeSeconds("to", closing));
  }

  /** When it closes: at midnight unless set. */
  public LocalTime to() {
    return to;
  }

  /** How long it stays open, on a day when the clocks do not change. */
  public Duration length() {
    return Duration.between(from, to).plusDays(to.isAfter(from) ? 0 : 1);
  }

  /** Whether it is open at this instant. */
  public boolean contains(Instant instant) {
    LocalDateTime local = LocalDateTime.ofInstant(instant, zone);
    return firstOpen(local).equals(local);
  }

  /** The first instant, from this one on, at which it is open. */
  public Instant firstOpen(Instant instant) {
    // Between two changes of the clocks, local time and instants move together.
    for (Instant at = instant; ; ) {
      ZoneOffset offset = zone.getRules().getOffset(at);
      Instant open = firstOpen(LocalDateTime.ofInstant(at, offset)).toInstant(offset);
      ZoneOffsetTransition change = zone.getRules().nextTransition(at);
      if (change == null || open.isBefore(change.getInstant())) {
        return open;
      }
      at = change.getInstant();
    }
  }

  private LocalDateTime firstOpen(LocalDateTime local) {
    for (LocalDate day = local.toLocalDate().minusDays(1); ; day = day.plusDays(1)) {
      LocalDateTime opening = day.atTime(from);
      if (days.contains(day.getDayOfWeek()) && local.isBefore(opening.plus(length()))) {
        return local.isBefore(opening) ? opening : local;
      }
    }
  }

  private static LocalTime requireWholeSeconds(String field, LocalTime time) {
    if (!time.equals(time.withNano(0))) {
      throw new InvalidInputException(
          field, "is " + time + "; it must be in whole seconds, and the end of a day is midnight");
    }
    return time;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Window that
        && zone.equals(that.zone)
        && days.equals(that.days)
        && from.equals(that.from)
        && to.equals(that.to);
  }

  @Override
  public int hashCode() {
    return Objects.hash(zone, days, from, to);
  }

  @Override
  public String toString() {
    return "Window[" + writtenDays + " " + from + "-" + to + " " + zone + "]";
  }
}
