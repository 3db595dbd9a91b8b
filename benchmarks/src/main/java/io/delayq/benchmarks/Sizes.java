package io.delayq.benchmarks;

import static java.time.Duration.ofSeconds;

import java.time.Duration;
import java.util.List;

/**
 * How much a run does.
 *
 * @param warmUp each system first repeats its trial for this long, and at least once, unrecorded
 * @param jobs in one drain
 * @param seconds of a trial that goes by time
 * @param backlogs the numbers of future jobs that wait beside a trial
 */
record Sizes(
    boolean quick, int rounds, Duration warmUp, int jobs, int seconds, List<Integer> backlogs) {
  /**
   * @param brief whether trials are as small as in a quick run, though warmed up in full
   */
  static Sizes of(boolean quick, boolean brief, int rounds) {
    return new Sizes(
        quick,
        rounds,
        ofSeconds(quick ? 6 : 15),
        quick || brief ? 50_000 : 100_000,
        quick || brief ? 3 : 10,
        quick ? List.of(0, 500_000) : List.of(0, 500_000, 5_000_000));
  }

  <T> T pick(T ifQuick, T inFull) {
    return quick ? ifQuick : inFull;
  }

  /** The length of a short trial. */
  int halfSeconds() {
    return (seconds + 1) / 2;
  }
}
