package io.delayq.chaos;

import static io.delayq.e2e.Patience.await;
import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;

import io.delayq.history.Fault;
import io.delayq.servers.RedisFailover;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.random.RandomGenerator;

/** Strikes one blow after another while jobs flow, and times the recovery from each. */
final class Round {
  private final Stage stage;
  private final RandomGenerator random = new Random();
  private final Map<Blow, List<Duration>> recoveries = new EnumMap<>(Blow.class);

  Round(Stage stage) {
    this.stage = stage;
  }

  /** Goes on until all blows are struck and at least so many jobs have been accepted. */
  Judgement run(List<Blow> blows, int jobs, int rate) throws Exception {
    stage.nodes.awaitReadiness();
    try (Traffic traffic = new Traffic(stage.nodes.all())) {
      traffic.configure(Map.of());
      traffic.mix(rate);
      for (int struck = 0; struck < blows.size(); struck++) {
        long share = (jobs - traffic.producer.accepted()) / (2L * (blows.size() - struck));
        traffic.awaitMore(Math.max(share, 2L * rate));
        suffer(blows.get(struck), traffic);
      }
      traffic.awaitMore(jobs - traffic.producer.accepted());
      Judgement judgement = traffic.judge(Set.of(), Map.of());
      System.out.printf("  %d faults, %s%n", blows.size(), judgement);
      recoveries.forEach(Round::print);
      assertThat(judgement.verdict().followers()).as("followers").isPositive();
      assertThat(judgement.verdict().debounced()).as("debounced calls").isPositive();
      return judgement;
    }
  }

  private void suffer(Blow blow, Traffic traffic) throws Exception {
    Fault fault = traffic.history.fault(blow.name(), null);
    // Only the blow itself, since an amnesia excuses so much.
    Optional<Fault> amnesia =
        blow.mayPromoteAReplica(stage.store)
            ? Optional.of(traffic.history.amnesia("a new master"))
            : Optional.empty();
    blow.strike(stage, traffic, random);
    amnesia.ifPresent(Fault::end);
    Instant over = Instant.now();
    traffic.awaitMore(1);
    await("the jobs that were due to finish after " + blow)
        .pollInterval(ofMillis(200))
        .until(() -> !traffic.audit.lagsBehind(over));
    recoveries
        .computeIfAbsent(blow, unused -> new ArrayList<>())
        .add(Duration.between(over, Instant.now()));
    stage.nodes.awaitReadiness();
    if (stage.store.hasReplicas()) {
      new RedisFailover(stage.store).awaitReadiness();
    }
    traffic.hook.thawed();
    fault.end();
  }

  private static void print(Blow blow, List<Duration> times) {
    List<Long> millis = times.stream().map(Duration::toMillis).sorted().toList();
    System.out.printf(
        "    %-16s %2d times, recovered in %4.1f s (median), %4.1f s (longest)%n",
        blow,
        millis.size(),
        millis.get(millis.size() / 2) / 1e3,
        millis.get(millis.size() - 1) / 1e3);
  }
}
