package io.delayq.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class GoalsTest {
  private final Results results = new Results();

  private void add(String scenario, String system, double... figures) {
    for (double figure : figures) {
      results.add(new Results.Key(scenario, "postgres", system), figure);
    }
  }

  @Test
  void eachRatioHasAVerdictOfItsOwn() {
    add("drain", "delayq", 42_000);
    add("drain", "graphile-worker", 30_000);
    add("drain", "db-scheduler", 7_000);

    assertThat(Goals.table(results).lines())
        .contains(
            "| drain over graphile-worker | postgres | at least 1.5 | 1.4 | MISSED |",
            "| drain over db-scheduler | postgres | at least 6 | 6.0 | holds |");
  }

  @Test
  void aSustainedRateIsSetAgainstTheFastestPeer() {
    add("sustained", "delayq", 9_000);
    add("sustained", "db-scheduler", 3_000);
    add("sustained", "pg-boss", 6_000);

    assertThat(Goals.table(results))
        .contains("| sustained over pg-boss | postgres | at least 2 | 1.5 | MISSED |");
  }

  @Test
  void oneLateRoundMissesTheGoalThoughTheMedianWouldHold() {
    add("lateness", "delayq", 5, 50, 5);
    add("lateness", "db-scheduler", 100, 100, 100);
    add("lateness", "pg-boss", 500, 500, 500);

    assertThat(Goals.table(results))
        .contains("db-scheduler, in its worst round (2) | postgres | at most 0.1 | 0.5 | MISSED |");
  }

  @Test
  void aRatioWithNoPeerDoesNotHold() {
    add("drain", "delayq", 42_000);
    add("start", "delayq", 1.5);

    assertThat(Goals.table(results).lines())
        .contains(
            "| drain | postgres | at least 6 |  | not measured |",
            "| start | postgres | at most 1.6 | 1.5 | holds |");
  }
}
