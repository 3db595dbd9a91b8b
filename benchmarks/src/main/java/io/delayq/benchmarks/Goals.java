package io.delayq.benchmarks;

import static io.delayq.benchmarks.Competitor.BARE_CLIENT;
import static io.delayq.benchmarks.Competitor.BULLMQ;
import static io.delayq.benchmarks.Competitor.DB_SCHEDULER;
import static io.delayq.benchmarks.Competitor.GRAPHILE_WORKER;
import static io.delayq.benchmarks.Competitor.JOBRUNR;
import static io.delayq.benchmarks.Competitor.PG_BOSS;
import static io.delayq.servers.TestStore.MYSQL;
import static io.delayq.servers.TestStore.POSTGRES;
import static io.delayq.servers.TestStore.REDIS;
import static io.delayq.servers.TestStore.SQLITE;
import static java.util.stream.Collectors.joining;

import io.delayq.benchmarks.Goal.Reading;
import io.delayq.servers.TestStore;
import java.util.List;

/** The lead that DelayQ aims for, and whether a run shows it. */
final class Goals {
  private static final List<Goal> ALL =
      List.of(
          faster("drain", POSTGRES, 1.5, GRAPHILE_WORKER),
          faster("drain", POSTGRES, 6, DB_SCHEDULER),
          faster("drain", REDIS, 5, BULLMQ),
          faster("enqueue", REDIS, 2.5, BULLMQ),
          faster("deliver", POSTGRES, 0.45, BARE_CLIENT),
          faster("sustained", POSTGRES, 2, DB_SCHEDULER, GRAPHILE_WORKER, PG_BOSS, JOBRUNR),
          faster("sustained", REDIS, 2, BULLMQ),
          atMost("sustained-size-over-live", POSTGRES, 3),
          atMost("sustained-growth", POSTGRES, 1.1),
          // JobRunr is left out, since it may start jobs early.
          punctual(POSTGRES, 0.1, DB_SCHEDULER, GRAPHILE_WORKER, PG_BOSS),
          punctual(MYSQL, 0.2, DB_SCHEDULER),
          // In seconds, on the machine of docs/performance.md.
          atMost("start", POSTGRES, 1.6),
          atMost("start", MYSQL, 1.3),
          atMost("start", REDIS, 0.9),
          atMost("start", SQLITE, 1.35),
          atMost("start-command", POSTGRES, 0.5));

  private Goals() {}

  private static Goal faster(String figure, TestStore store, double times, Competitor... peers) {
    return new Goal(figure, store, Reading.OVER_THE_FASTEST, List.of(peers), Target.atLeast(times));
  }

  private static Goal punctual(TestStore store, double share, Competitor... peers) {
    return new Goal(
        "lateness", store, Reading.IN_THE_WORST_ROUND, List.of(peers), Target.atMost(share));
  }

  private static Goal atMost(String figure, TestStore store, double limit) {
    return new Goal(figure, store, Reading.ALONE, List.of(), Target.atMost(limit));
  }

  /** Whether the scenario's main figure on that store is set against a peer's. */
  static boolean compare(Scenario scenario, TestStore store) {
    return ALL.stream()
        .filter(goal -> !goal.peers().isEmpty())
        .anyMatch(goal -> goal.figure().equals(scenario.toString()) && goal.store() == store);
  }

  /** In Markdown, or nothing if the run measured none of them. */
  static String table(Results results) {
    if (ALL.stream().allMatch(goal -> goal.findIn(results).isEmpty())) {
      return "";
    }
    return "\n| Goal | Store | Target | Found | Verdict |\n|---|---|---|---|---|\n"
        + ALL.stream().map(goal -> row(goal, results)).collect(joining());
  }

  private static String row(Goal goal, Results results) {
    return goal.findIn(results)
        .map(
            found ->
                row(
                    goal,
                    found.subject(),
                    Results.rounded(found.value()),
                    goal.target().verdict(found.value())))
        .orElseGet(() -> row(goal, goal.figure(), "", "not measured"));
  }

  private static String row(Goal goal, String subject, String found, String verdict) {
    return "| %s | %s | %s | %s | %s |\n"
        .formatted(subject, Results.label(goal.store()), goal.target().text(), found, verdict);
  }
}
