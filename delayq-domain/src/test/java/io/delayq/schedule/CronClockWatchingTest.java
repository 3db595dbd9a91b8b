package io.delayq.schedule;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.zone.ZoneOffsetTransition;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableSet;
import java.util.Random;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Compares {@link Cron} with watching the clock minute by minute, in every zone that moves it. */
class CronClockWatchingTest {
  private static final Duration WATCH = Duration.ofHours(26);

  private final Random random = new Random(2);

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void firesWhenWatchingTheClockWould(boolean wildcardHour) {
    int changes = 0;
    for (String id : new TreeSet<>(ZoneId.getAvailableZoneIds())) {
      ZoneId zone = ZoneId.of(id);
      for (String year : List.of("1988", "2011", "2027")) {
        Instant from =
            Instant.parse(year + "-01-01T00:00:00Z").plus(Duration.ofDays(random.nextInt(365)));
        ZoneOffsetTransition change = zone.getRules().nextTransition(from);
        if (change != null) {
          compare(alarmNear(change, wildcardHour), change, zone);
          changes++;
        }
      }
    }
    assertThat(changes).isGreaterThan(500);
  }

  private void compare(Alarm alarm, ZoneOffsetTransition transition, ZoneId zone) {
    Instant change = transition.getInstant();
    // A day on which the clock is set back is longer by as much.
    Instant end = change.plus(WATCH).plus(transition.getDuration().abs());
    NavigableSet<Instant> rings = watch(alarm, change.minus(WATCH), end, zone);
    Cron cron = Cron.parse(alarm.expression());
    List<Instant> asked = new ArrayList<>(rings.headSet(rings.last()));
    asked.addAll(List.of(change.minusSeconds(1), change));
    random.ints(10, -7200, 7200).mapToObj(change::plusSeconds).forEach(asked::add);
    for (Instant after : asked) {
      assertThat(cron.next(after, zone))
          .as("%s in %s after %s", cron, zone, after)
          .contains(rings.higher(after));
    }
  }

  private static NavigableSet<Instant> watch(Alarm alarm, Instant start, Instant end, ZoneId zone) {
    NavigableSet<Instant> rings = new TreeSet<>();
    LocalDateTime latestShown = LocalDateTime.ofInstant(start, zone);
    for (Instant now = start.plusSeconds(60); !now.isAfter(end); now = now.plusSeconds(60)) {
      LocalDateTime shown = LocalDateTime.ofInstant(now, zone);
      boolean passedForTheFirstTime = false;
      while (latestShown.isBefore(shown)) {
        latestShown = latestShown.plusMinutes(1);
        passedForTheFirstTime |= alarm.isSetFor(latestShown);
      }
      if (alarm.wildcardHour() ? alarm.isSetFor(shown) : passedForTheFirstTime) {
        rings.add(now);
      }
    }
    return rings;
  }

  private Alarm alarmNear(ZoneOffsetTransition change, boolean wildcardHour) {
    List<Integer> minutes = List.of(15 * random.nextInt(4), random.nextInt(60));
    if (wildcardHour) {
      int step = random.nextInt(1, 4);
      return new Alarm(
          minutes,
          IntStream.range(0, 24).filter(hour -> hour % step == 0).boxed().toList(),
          "*/" + step);
    }
    List<Integer> hours =
        random
            .ints(2, -1, 2)
            .mapToObj(shift -> change.getDateTimeBefore().plusHours(shift).getHour())
            .toList();
    return new Alarm(minutes, hours, hours.get(0) + "," + hours.get(1));
  }

  private record Alarm(List<Integer> minutes, List<Integer> hours, String hourField) {
    String expression() {
      return minutes.get(0) + "," + minutes.get(1) + " " + hourField + " * * *";
    }

    boolean wildcardHour() {
      return hourField.startsWith("*");
    }

    boolean isSetFor(LocalDateTime time) {
      return hours.contains(time.getHour()) && minutes.contains(time.getMinute());
    }
  }
}
