package io.delayq.benchmarks;

import static java.util.Comparator.comparingDouble;

import io.delayq.servers.TestStore;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * What one of DelayQ's figures must be, alone or beside the best of some peers.
 *
 * @param figure its name in the results, which starts with the scenario's
 */
record Goal(
    String figure, TestStore store, Reading reading, List<Competitor> peers, Target target) {
  /** How the figure is set against the peers'. */
  enum Reading {
    /** Its median. */
    ALONE,
    /** Its median over the highest of theirs. */
    OVER_THE_FASTEST,
    /** Over the lowest of theirs in the same round, in the round where that is most. */
    IN_THE_WORST_ROUND
  }

  /** What a run found, and of what. */
  record Finding(String subject, double value) {}

  /** Empty if the run measured too little to tell. */
  Optional<Finding> findIn(Results results) {
    Results.Key ours = keyOf(Competitor.DELAYQ);
    if (!results.keys().contains(ours)) {
      return Optional.empty();
    }
    if (reading == Reading.ALONE) {
      return Optional.of(new Finding(figure, results.median(ours)));
    }
    List<Results.Key> theirs =
        peers.stream().map(this::keyOf).filter(results.keys()::contains).toList();
    if (reading == Reading.OVER_THE_FASTEST) {
      return theirs.stream()
          .max(comparingDouble(results::median))
          .map(peer -> over(peer, "", results.median(ours) / results.median(peer)));
    }
    return theirs.stream()
        .map(peer -> worstRound(results.rounds(ours), peer, results.rounds(peer)))
        .max(comparingDouble(Finding::value));
  }

  private Finding worstRound(List<Double> ours, Results.Key peer, List<Double> theirs) {
    return IntStream.range(0, Math.min(ours.size(), theirs.size()))
        .mapToObj(
            i -> over(peer, ", in its worst round (" + (i + 1) + ")", ours.get(i) / theirs.get(i)))
        .max(comparingDouble(Finding::value))
        .orElseThrow();
  }

  private Finding over(Results.Key peer, String when, double ratio) {
    return new Finding(figure + " over " + peer.system() + when, ratio);
  }

  private Results.Key keyOf(Competitor system) {
    return new Results.Key(figure, Results.label(store), system.toString());
  }
}
