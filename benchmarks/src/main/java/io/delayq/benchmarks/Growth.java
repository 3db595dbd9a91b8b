package io.delayq.benchmarks;

import io.delayq.benchmarks.entrant.Contender.Mode;
import io.delayq.benchmarks.entrant.Trials;
import java.sql.Connection;
import java.util.ArrayList;
import java.util.List;

/** The scenarios that show how DelayQ's cost grows. */
final class Growth {
  private static final Competitor OURS = Competitor.DELAYQ;

  private Growth() {}

  private record Backlog(int jobs, String url) {}

  /**
   * The future jobs are in the same topic, and shuffled. The heap is capped, so passing it fails
   * the run.
   */
  static void backlog(Heat heat) throws Exception {
    Entrant entrant = heat.enter(OURS, "-Xmx256m");
    List<Backlog> backlogs = new ArrayList<>();
    for (int jobs : heat.sizes.backlogs()) {
      String url = heat.arena.create();
      entrant.open(url, Mode.DELETING, Variant.SHUFFLED);
      entrant.order("fill", jobs, 30);
      entrant.order("close");
      backlogs.add(new Backlog(jobs, url));
    }
    Heat.Trial<Backlog> trial =
        backlog -> {
          entrant.order("open", backlog.url, Mode.DELETING);
          heat.record(
              "drain-beside-" + backlog.jobs, OURS, Comparisons.drain(heat, entrant, backlog.url));
          heat.record("heap-beside-" + backlog.jobs, OURS, entrant.order("heap")[0]);
          heat.arena.settle(backlog.url);
          Comparisons.lateness(heat, entrant, "lateness-beside-" + backlog.jobs);
          entrant.order("close");
        };
    heat.warmUp(backlogs.get(0), trial);
    heat.takeTurns(backlogs, trial);
    for (Backlog backlog : backlogs) {
      heat.arena.drop(backlog.url);
    }
  }

  static void snapshot(Heat heat) throws Exception {
    int jobs = 2 * heat.sizes.jobs();
    heat.race(
        Mode.DELETING,
        (entrant, url) -> {
          entrant.order("fill", jobs, 0);
          heat.arena.settle(url);
          heat.record("drain-no-snapshot", OURS, entrant.order("drain", jobs)[0]);
          entrant.order("close");

          entrant.order("open", url, Mode.DELETING);
          entrant.order("fill", jobs, 0);
          heat.arena.settle(url);
          Connection report = ((PostgresArena) heat.arena).snapshot(url);
          try (report) {
            heat.record("drain-old-snapshot", OURS, entrant.order("drain", jobs)[0]);
          }
        });
  }

  static void nodes(Heat heat) throws Exception {
    int jobs = heat.sizes.seconds() * Trials.JOBS_A_SECOND;
    Entrant entrant = heat.enter(OURS);
    Heat.Trial<Integer> trial =
        nodes ->
            heat.inEmptyDatabase(
                entrant,
                Mode.PUNCTUAL,
                (unused, url) -> {
                  for (int open = 1; open < nodes; open++) {
                    entrant.order("open", url, Mode.PUNCTUAL);
                  }
                  long statements =
                      ((PostgresArena) heat.arena)
                          .statementsDuring(() -> entrant.order("lateness", jobs));
                  heat.record("statements-a-job-" + nodes, OURS, (double) statements / jobs);
                });
    heat.rehearse(4, trial);
    heat.takeTurns(List.of(1, 4), trial);
  }
}
