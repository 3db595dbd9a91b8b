package io.delayq.benchmarks;

import io.delayq.benchmarks.entrant.Contender.Mode;
import java.util.ArrayList;
import java.util.List;

/** The workers of the TypeScript and Python clients, through one server, beside BullMQ's. */
final class PullWorkers {
  private PullWorkers() {}

  static void compare(Heat heat) throws Exception {
    List<Entrant> field = new ArrayList<>();
    for (Competitor system : heat.systems()) {
      field.add(heat.enter(system));
    }
    // One server and one database last through all trials, so that the server stays warm. Each
    // trial deletes its jobs as they finish.
    String store = heat.arena.create();
    try (DelayQServer server = new DelayQServer(store)) {
      server.awaitReadiness();
      heat.interleave(
          field,
          entrant -> {
            String url = entrant.system == Competitor.BULLMQ ? store : server.url();
            entrant.order("open", url, Mode.DELETING);
            heat.record("workers", entrant.system, Comparisons.drain(heat, entrant, store));
            entrant.order("close");
          });
    } finally {
      heat.arena.drop(store);
    }
  }
}
