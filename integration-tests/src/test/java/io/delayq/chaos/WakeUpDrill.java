package io.delayq.chaos;

import static io.delayq.e2e.Patience.await;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import io.delayq.servers.Relay;
import io.delayq.servers.TestStore;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** One node takes the jobs, and the one that delivers them stops hearing of them. */
@Tag("wake-ups")
@Timeout(value = 10, unit = TimeUnit.MINUTES)
class WakeUpDrill {
  /** The poll interval, and as much again for a busy machine. */
  private static final Duration LATEST = ofSeconds(2);

  @ParameterizedTest
  @EnumSource(names = {"POSTGRES", "REDIS"})
  void jobsWaitOnePollIntervalAtMostAndTheNodeSubscribesAgain(TestStore kind) throws Exception {
    try (Stage stage = new Stage("wake-ups", kind)) {
      Node taker = stage.nodes.start(stage.store.url(), Map.of(), "--deliver=false");
      stage.nodes.start(stage.relay(), Map.of());
      Relay relay = stage.relays().get(0);
      stage.nodes.awaitReadiness();
      await("a subscription").until(relay::carriesWakeUps);
      try (Traffic traffic = new Traffic(List.of(taker))) {
        traffic.configure(Map.of());
        traffic.produceEvery(
            ofMillis(50), () -> traffic.producer.enqueue(Topics.DELIVERED, 1, ofMillis(50)));
        traffic.awaitMore(50);

        // The history is not told, so that the checker excuses no delay.
        relay.replies(Relay.Replies.DROP_WAKE_UPS);
        traffic.awaitMore(400);
        assertThat(relay.dropped()).as("wake-ups swallowed").isPositive();
        relay.replies(Relay.Replies.PASS);
        Instant mended = Instant.now();
        await("a new subscription").until(relay::carriesWakeUps);
        Duration deaf = Duration.between(mended, Instant.now());

        Judgement judgement = traffic.judge(Set.of(), Map.of(Topics.DELIVERED, LATEST));
        System.out.printf(
            "  %s%n  subscribed again after %.1f s%n", judgement, deaf.toMillis() / 1e3);
        judgement.requireSound();
      }
    }
  }
}
