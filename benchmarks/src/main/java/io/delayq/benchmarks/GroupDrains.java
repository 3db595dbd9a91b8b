package io.delayq.benchmarks;

import static io.delayq.benchmarks.Target.atLeast;

import io.delayq.benchmarks.entrant.Contender.Mode;
import java.util.List;

/** How fast groups drain, beside jobs with no group and Graphile Worker's named queues. */
final class GroupDrains {
  private static final int FEW = 1_000;

  /** Graphile Worker would otherwise take minutes. */
  private static final int PEERS_SHARE = 20;

  private final Heat heat;

  private GroupDrains(Heat heat) {
    this.heat = heat;
  }

  static void compare(Heat heat) throws Exception {
    GroupDrains drains = new GroupDrains(heat);
    Entrant ours = heat.enter(Competitor.DELAYQ);
    List<Entrant> peers =
        heat.systems().contains(Competitor.GRAPHILE_WORKER)
            ? List.of(heat.enter(Competitor.GRAPHILE_WORKER))
            : List.of();
    int jobs = heat.sizes.pick(20_000, 100_000);
    heat.warmUp(ours, entrant -> drains.ours(entrant, jobs / 2));
    for (Entrant peer : peers) {
      drains.drain(peer, FEW, FEW, true);
    }
    for (int round = 0; round < heat.sizes.rounds(); round++) {
      double ordered = drains.ours(ours, jobs);
      for (Entrant peer : peers) {
        drains.peer(peer, jobs, ordered);
      }
    }
  }

  /** Returns the rate of the few ordered groups. */
  private double ours(Entrant entrant, int jobs) throws Exception {
    double ungrouped = drain(entrant, jobs, 0, false);
    record("no groups, jobs a second", ungrouped, Target.NONE);
    double ordered = fewAndMany(entrant, jobs, true);
    record("1,000 ordered, % of no groups", 100 * ordered / ungrouped, atLeast(33.4));
    fewAndMany(entrant, jobs, false);
    return ordered;
  }

  private double fewAndMany(Entrant entrant, int jobs, boolean ordered) throws Exception {
    String kind = ordered ? "ordered" : "unordered";
    double few = drain(entrant, jobs, FEW, ordered);
    record("1,000 " + kind + ", jobs a second", few, Target.NONE);
    double many = drain(entrant, jobs, jobs, ordered);
    record("one job each, " + kind + ", jobs a second", many, Target.NONE);
    record("one job each, " + kind + ", % of 1,000", 100 * many / few, atLeast(50));
    return few;
  }

  /** Its local queue is faster, but can run several jobs of one named queue at once. */
  private void peer(Entrant peer, int jobs, double ours) throws Exception {
    double serial = drain(peer, jobs / PEERS_SHARE, FEW, true);
    record("Graphile Worker, jobs a second", serial, Target.NONE);
    record("1,000 ordered, over Graphile Worker", ours / serial, atLeast(5));
    double batched = drain(peer, jobs / 2, FEW, false);
    record("Graphile Worker with its local queue, jobs a second", batched, Target.NONE);
  }

  private double drain(Entrant entrant, int jobs, int groups, boolean ordered) throws Exception {
    double[] rate = new double[1];
    heat.inEmptyDatabase(
        entrant,
        Mode.DELETING,
        (unused, url) -> {
          entrant.order("spread", groups, ordered ? 1 : 0);
          entrant.order("fill", jobs, 0);
          heat.arena.settle(url);
          rate[0] = entrant.order("drain", jobs)[0];
        });
    return rate[0];
  }

  private void record(String name, double figure, Target target) {
    heat.record("groups-drain: " + name, figure, target);
  }
}
