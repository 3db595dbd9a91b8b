package io.delayq.job;

import static java.time.Duration.ofHours;
import static java.time.Duration.ofMinutes;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.fail;

import io.delayq.input.InvalidInputException;
import io.delayq.internal.text.Weekdays;
import java.time.DayOfWeek;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class WindowTest {
  private static final ZoneId BERLIN = ZoneId.of("Europe/Berlin");
  private static final List<String> DAYS = List.of("*", "MON-FRI", "SAT", "SUN", "FRI-MON");
  private static final List<String> TIMES =
      List.of("00:00", "00:30", "01:30", "02:00", "02:15", "02:30", "03:00", "09:00", "23:30");

  /** Reads the clock on the wall, and knows nothing else. */
  private static boolean isOpen(
      Set<DayOfWeek> days, LocalTime from, LocalTime to, LocalDateTime wall) {
    boolean opened = days.contains(wall.getDayOfWeek()) && !wall.toLocalTime().isBefore(from);
    boolean beforeClosing = wall.toLocalTime().isBefore(to);
    return from.isBefore(to)
        ? opened && beforeClosing
        : opened || (days.contains(wall.getDayOfWeek().minus(1)) && beforeClosing);
  }

  /** Both changes of a year, also by half an hour and at midnight, and a day that was left out. */
  @ParameterizedTest
  @CsvSource({
    "Europe/Berlin, 2030-03-31",
    "Europe/Berlin, 2030-10-27",
    "America/New_York, 2030-03-10",
    "America/New_York, 2030-11-03",
    "Australia/Lord_Howe, 2030-04-07",
    "Australia/Lord_Howe, 2030-10-06",
    "America/Sao_Paulo, 2017-10-15",
    "America/Sao_Paulo, 2018-02-18",
    "Pacific/Apia, 2011-12-31"
  })
  void itAgreesMinuteByMinuteWithTheClockOnTheWall(ZoneId zone, LocalDate day) {
    Instant start = day.minusDays(2).atStartOfDay(zone).toInstant();
    int checked = 3 * 24 * 60 + 6 * 60;
    assertThat(zone.getRules().nextTransition(start).getInstant())
        .isBefore(start.plus(ofMinutes(checked)));
    List<Instant> minutes =
        Stream.iterate(start, at -> at.plusSeconds(60)).limit(18 * 24 * 60).toList();
    List<LocalDateTime> walls =
        minutes.stream().map(at -> LocalDateTime.ofInstant(at, zone)).toList();

    for (String written : DAYS) {
      Set<DayOfWeek> days = Weekdays.parse("days", written);
      for (LocalTime from : TIMES.stream().map(LocalTime::parse).toList()) {
        for (LocalTime to : TIMES.stream().map(LocalTime::parse).toList()) {
          Window window = Window.in(zone).days(written).from(from).to(to);
          Instant next = null;
          for (int i = minutes.size() - 1; i >= 0; i--) {
            Instant at = minutes.get(i);
            boolean open = isOpen(days, from, to, walls.get(i));
            next = open ? at : next;
            if (i < checked
                && (window.contains(at) != open || !window.firstOpen(at).equals(next))) {
              fail("%s at %s: it opens at %s, not at %s", window, at, next, window.firstOpen(at));
            }
          }
        }
      }
    }
  }

  @Test
  void aNightBelongsToTheDayOnWhichItBegins() {
    Window nights = Window.in(BERLIN).days("FRI").from(LocalTime.of(22, 0)).to(LocalTime.of(6, 0));

    assertThat(nights.contains(Instant.parse("2030-01-05T04:59:59.999Z"))).isTrue();
    assertThat(nights.firstOpen(Instant.parse("2030-01-05T05:00:00Z")))
        .isEqualTo("2030-01-11T21:00:00Z");
    assertThat(nights.length()).isEqualTo(ofHours(8));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "MON-FRI | 12345",
        "mon - fri | 12345",
        "Monday–Friday | 12345",
        "1-5 | 12345",
        "sat, sun | 67",
        "0,6 | 67",
        "6-7 | 67",
        "FRI-MON | 1567",
        "SAT-SUN | 67",
        "SUN-SAT | 1234567",
        "0-7 | 1234567",
        "* | 1234567",
        "1-5/2 | 135",
        "*/2 | 2467",
        "7 | 7"
      })
  void daysAreWrittenAsInCron(String written, String isoNumbers) {
    assertThat(
            Weekdays.parse("days", written).stream().map(day -> Integer.toString(day.getValue())))
        .containsExactly(isoNumbers.split(""));
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "8", "MON,", "MON-", "MO", "MON FRI", "FRI#2", "weekdays", "1-5/0"})
  void anythingElseIsRefused(String written) {
    assertThatThrownBy(() -> Window.in(BERLIN).days(written))
        .isInstanceOf(InvalidInputException.class)
        .hasMessageContainingAll("days", "MON-FRI");
  }

  @Test
  void theLastNanosecondOfADayIsRefusedInFavourOfMidnight() {
    assertThatThrownBy(() -> Window.in(BERLIN).to(LocalTime.MAX)).hasMessageContaining("midnight");
  }
}
