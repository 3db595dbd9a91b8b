package io.delayq.benchmarks;

import io.delayq.benchmarks.entrant.Contender.Mode;
import java.util.List;

/** What encryption takes from a drain, whose handlers do nothing that could hide it. */
final class EncryptedDrains {
  private EncryptedDrains() {}

  static void compare(Heat heat) throws Exception {
    Entrant ours = heat.enter(Competitor.DELAYQ);
    int jobs = heat.sizes.pick(20_000, 100_000) / (heat.arena instanceof MySqlArena ? 4 : 1);
    heat.warmUp(
        ours,
        entrant -> {
          drain(heat, entrant, jobs / 2, Mode.DELETING, false);
          drain(heat, entrant, jobs / 2, Mode.KEEPING, true);
        });
    for (int round = 0; round < heat.sizes.rounds(); round++) {
      for (Mode mode : List.of(Mode.DELETING, Mode.KEEPING)) {
        String kind = "encryption: " + (mode == Mode.DELETING ? "drain" : "drain-retained");
        // Whichever goes second finds the machine in another state.
        boolean encryptedFirst = round % 2 == 1;
        double first = drain(heat, ours, jobs, mode, encryptedFirst);
        double second = drain(heat, ours, jobs, mode, !encryptedFirst);
        double clear = encryptedFirst ? second : first;
        heat.record(kind + " in the clear, jobs a second", clear, Target.NONE);
        heat.record(
            kind + " encrypted, % of that",
            100 * (encryptedFirst ? first : second) / clear,
            Target.atLeast(85));
      }
    }
  }

  private static double drain(Heat heat, Entrant entrant, int jobs, Mode mode, boolean encrypted)
      throws Exception {
    double[] rate = new double[1];
    heat.inEmptyDatabase(
        entrant,
        mode,
        (unused, url) -> {
          if (encrypted) {
            entrant.order("encrypt");
          }
          entrant.order("fill", jobs, 0);
          heat.arena.settle(url);
          rate[0] = entrant.order("drain", jobs)[0];
        });
    return rate[0];
  }
}
