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

  /** The future jobs are in the same topic. The heap is capped, so passing it fails the run. */
  static void backlog(Heat heat) throws Exception {
    Entrant entrant = heat.enter(OURS, "-Xmx256m");
    List<Backlog> backlogs = new ArrayList<>();
    for (int jobs : heat.sizes.backlogs()) {
      String url = heat.arena.create();
      entrant.order("open", url, Mode.DELETING);
      entrant.order("fill", jobs, 30);
      entrant.order("close");
      backlogs.add(new Backlog(jobs, url));
    }
    heat.interleave(
        backlogs,
        backlog -> {
          entrant.order("open", backlog.url, Mode.DELETING);
          heat.record(
              "drain-beside-" + backlog.jobs, OURS, Comparisons.drain(heat, entrant, backlog.url));
          heat.record("heap-beside-" + backlog.jobs, OURS, entrant.order("heap")[0]);
          heat.arena.settle(backlog.url);
          Comparisons.lateness(heat, entrant, "lateness-beside-" + backlog.jobs);
          entrant.order("close");
        });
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
    heat.interleave(
        List.of(1, 4),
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
                }));
  }

  /** One run, which is long enough to need no warm-up. */
  static void sustained(Heat heat) throws Exception {
    heat.inEmptyDatabase(
        heat.enter(OURS),
        Mode.PURGING,
        (entrant, url) -> {
          heat.record(
              "sustained", OURS, entrant.order("sustain", heat.sizes.sustained().toSeconds())[0]);
          heat.record("sustained-mb", OURS, (double) heat.arena.bytes(url) / 1e6);
        });
  }

  /** The warm-up makes the schema. */
  static void start(Heat heat) throws Exception {
    String url = heat.arena.create();
    heat.interleave(
        List.of(OURS),
        ours -> {
          try (DelayQServer server = new DelayQServer(url)) {
            heat.record("start", ours, (double) server.awaitReadiness().toMillis() / 1e3);
          }
        });
    heat.arena.drop(url);
  }
}
