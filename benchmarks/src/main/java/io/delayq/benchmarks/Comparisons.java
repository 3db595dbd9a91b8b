package io.delayq.benchmarks;

import io.delayq.benchmarks.entrant.Contender.Mode;
import io.delayq.benchmarks.entrant.Trials;
import java.io.IOException;
import java.util.concurrent.TimeUnit;

/** The scenarios in which DelayQ runs beside other queues. */
final class Comparisons {

  private Comparisons() {}

  static void drain(Heat heat, String scenario, Mode mode) throws Exception {
    heat.race(
        mode, (entrant, url) -> heat.record(scenario, entrant.system, drain(heat, entrant, url)));
  }

  static double drain(Heat heat, Entrant entrant, String url) throws Exception {
    int jobs = jobsFor(heat, entrant);
    entrant.order("fill", jobs, 0);
    heat.arena.settle(url);
    return entrant.order("drain", jobs)[0];
  }

  /** Fewer where a trial would otherwise take a minute. */
  private static int jobsFor(Heat heat, Entrant entrant) {
    boolean slow = entrant.system == Competitor.JOBRUNR || heat.arena instanceof MySqlArena;
    return heat.sizes.jobs() / (slow ? 4 : 1);
  }

  static void enqueue(Heat heat) throws Exception {
    heat.race(
        Mode.KEEPING,
        (entrant, url) -> {
          int seconds = heat.sizes.halfSeconds();
          int producers = heat.variant.producers();
          heat.record("enqueue", entrant.system, entrant.order("enqueue", seconds, producers)[0]);
          if (entrant.system == Competitor.DELAYQ && heat.variant == Variant.PLAIN) {
            double rate = entrant.order("enqueue-async", seconds / 2, producers)[0];
            heat.record("enqueue-async", entrant.system, rate);
          }
        });
  }

  static void enqueueBatch(Heat heat) throws Exception {
    heat.race(
        Mode.KEEPING,
        (entrant, url) -> {
          int jobs = jobsFor(heat, entrant);
          heat.arena.settle(url);
          long before = heat.arena.bytes(url);
          heat.record("enqueue-batch", entrant.system, entrant.order("fill", jobs, 1)[0]);
          heat.arena.settle(url);
          heat.record(
              "bytes-a-job", entrant.system, (double) (heat.arena.bytes(url) - before) / jobs);
        });
  }

  static void lateness(Heat heat) throws Exception {
    heat.race(
        Mode.PUNCTUAL,
        (entrant, url) -> {
          lateness(heat, entrant, "lateness");
          // An idle system does the same in every round.
          if (heat.isFirstRound() && heat.arena instanceof PostgresArena postgres) {
            int seconds = heat.sizes.halfSeconds();
            long statements =
                postgres.statementsDuring(
                    () -> {
                      TimeUnit.SECONDS.sleep(seconds);
                      return true;
                    });
            heat.record("idle-statements", entrant.system, (double) statements / seconds);
          }
        });
  }

  static void lateness(Heat heat, Entrant entrant, String scenario) throws IOException {
    int seconds = heat.isWarmingUp() ? 2 : heat.sizes.seconds();
    double[] millis = entrant.order("lateness", seconds * Trials.JOBS_A_SECOND);
    if (entrant.system == Competitor.DELAYQ) {
      requireNoneEarly(millis);
    }
    heat.record(scenario, entrant.system, millis[0]);
    heat.record(scenario + "-median", entrant.system, millis[1]);
    heat.record(scenario + "-least", entrant.system, millis[2]);
  }

  static void requireNoneEarly(double[] lateness) {
    if (lateness[2] < 0) {
      throw new IllegalStateException("DelayQ started a job " + -lateness[2] + " ms early");
    }
  }
}
