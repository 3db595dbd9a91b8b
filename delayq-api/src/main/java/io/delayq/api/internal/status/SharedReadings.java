package io.delayq.api.internal.status;

import static java.util.Objects.requireNonNull;

import io.delayq.DelayQ;
import io.delayq.api.internal.metrics.CoalescedRead;
import io.delayq.api.internal.routing.ThreadPools;
import io.delayq.internal.guard.Shown;
import io.delayq.topic.Forecast;
import io.delayq.topic.Topic;
import java.time.Duration;
import java.time.Instant;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;

/** Readings of the whole store that all callers share. Each gets only the part in its scope. */
public final class SharedReadings {
  private static final CoalescedRead.Pace PACE =
      new CoalescedRead.Pace(Duration.ofMillis(700), cost -> cost.multipliedBy(9));

  enum Span {
    HOUR(60, 60),
    DAY(1800, 48),
    MONTH(86_400, 30);

    final int stepSeconds;
    final int steps;

    Span(int stepSeconds, int steps) {
      this.stepSeconds = stepSeconds;
      this.steps = steps;
    }
  }

  record Overview(Instant countedAt, List<Topic> topics, List<String> risks) {
    static Overview read(DelayQ delayq) {
      return new Overview(delayq.now(), delayq.topics().list(), delayq.storeRisks());
    }
  }

  private final CoalescedRead<Overview> overview;
  private final Map<Span, CoalescedRead<Forecast>> forecasts = new EnumMap<>(Span.class);

  public SharedReadings(DelayQ whole) {
    this.overview =
        new CoalescedRead<>(
            () -> Overview.read(whole),
            CoalescedRead.thread("delayq-overview"),
            PACE,
            System::nanoTime);
    Executor forecaster = CoalescedRead.thread("delayq-forecast");
    for (Span span : Span.values()) {
      forecasts.put(
          span,
          new CoalescedRead<>(
              () -> whole.topics().forecast(Duration.ofSeconds(span.stepSeconds), span.steps),
              forecaster,
              PACE,
              System::nanoTime));
    }
  }

  /**
   * A shared count has all groups' jobs, so a caller who has only some gets a reading of its own.
   */
  CompletableFuture<Optional<Overview>> overview(DelayQ caller, ThreadPools pools) {
    if (caller.scope().groups().isPresent()) {
      return pools.submit(() -> Optional.of(Overview.read(caller)));
    }
    Shown shown = Shown.to(caller.scope());
    return overview
        .get()
        .thenApply(
            read ->
                read.map(all -> new Overview(all.countedAt, shown.topics(all.topics), all.risks)));
  }

  CompletableFuture<Optional<Forecast>> forecast(DelayQ caller, Span span) {
    return requireNonNull(forecasts.get(span))
        .get()
        .thenApply(read -> read.map(Shown.to(caller.scope())::forecast));
  }
}
