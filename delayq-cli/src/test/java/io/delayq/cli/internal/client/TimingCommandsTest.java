package io.delayq.cli.internal.client;

import static java.time.Duration.ofDays;
import static java.time.Duration.ofMinutes;
import static org.assertj.core.api.Assertions.assertThat;

import io.delayq.api.internal.clock.TestClock;
import io.delayq.job.Debounce;
import io.delayq.job.Window;
import java.time.Instant;
import java.time.ZoneId;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TimingCommandsTest extends ClientFixture {
  @Test
  void aDebouncedAddSaysThatItWasAbsorbed() {
    run("add orders --id a --delay 10s --debounce --body first").text();

    Run second = run("add orders --id a --delay 20s --debounce --max-wait 1m --body second");

    assertThat(second.text()).isEqualTo("Debounced a: delayed, due 2027-01-31T09:00:20.000Z\n");
    assertThat(second.err()).isEmpty();
    assertThat(stored("a").bodyAsText()).isEqualTo("second");
    assertThat(stored("a").debounce()).contains(Debounce.maxWait(ofMinutes(1)));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          MON-FRI 9:00-18:00 Europe/Berlin | MON-FRI 09:00-18:00 Europe/Berlin
          sat, sun utc                     | sat, sun 00:00-00:00 UTC
          22:00 - 6:00:30 +05:30           | * 22:00-06:00:30 +05:30
          1-5  10:00-24:00 UTC             | 1-5 10:00-00:00 UTC
          """)
  void aTopicsWindowIsSetShownAndCleared(String typed, String shown) {
    assertThat(run("window orders", typed).text())
        .isEqualTo("Jobs of orders start " + shown + "\n");
    assertThat(run("topics").text()).contains("window " + shown);

    assertThat(run("window orders --clear").text()).isEqualTo("Jobs of orders start at any time\n");
  }

  @Test
  void aJobTakesAWindowAndASpread() {
    run("add orders --id a --spread 10m --window", "MON UTC").text();

    assertThat(stored("a").window()).contains(Window.in(ZoneId.of("UTC")).days("MON"));
    assertThat(stored("a").spread()).contains(ofMinutes(10));
  }

  @Test
  void theClockMovesOnlyOnAServerThatHasATestClock() {
    assertThat(run("advance-clock 30m").complaint(1)).contains("--test-clock");
    TestClock clock = new TestClock();
    Instant before = Instant.ofEpochMilli(clock.store().now());
    restart(options -> options.testClock(clock));

    assertThat(Instant.parse(run("advance-clock 30d --json").json().path("now").asText()))
        .isAfterOrEqualTo(before.plus(ofDays(30)));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          add orders --max-wait | 1m                 | --max-wait needs --debounce
          add orders --spread   | soon               | --spread "soon" is not a duration
          add orders --window   | 9:00-18:00         | and then a zone
          add orders --window   | MON 9:00 UTC       | and then a zone
          add orders --window   | MON-FRI 9:00-18:00 | is not a known time zone
          window                | orders             | WINDOW or --clear is required
          window orders --clear | MON UTC            | cannot be combined with --clear
          advance-clock         | soon               | is not a duration
          """)
  void wrongUsageChangesNothing(String words, String last, String refusal) {
    assertThat(run(words, last).complaint(2)).contains(refusal);
    assertThat(store.look().earliest()).isEmpty();
  }
}
