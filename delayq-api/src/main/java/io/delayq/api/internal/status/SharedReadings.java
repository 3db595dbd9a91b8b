package io.delayq.api.internal.status;

import io.delayq.DelayQ;
import io.delayq.api.internal.http.Problem;
import io.delayq.api.internal.metrics.CoalescedRead;
import io.delayq.api.internal.routing.ThreadPools;
import io.delayq.internal.guard.Shown;
import io.delayq.topic.Forecast;
import io.delayq.topic.Topic;
import io.delayq.topic.Topics;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;

/** Readings of the whole store that all callers share. Each gets only the part in its scope. */
public final class SharedReadings {
  private static final CoalescedRead.Pace PACE =
      new CoalescedRead.Pace(Duration.ofMillis(700), cost -> cost.multipliedBy(9));
  private static final int MOST_CHARTS = 32;
  private static final Duration FORGOTTEN_AFTER = Duration.ofMinutes(2);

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

  /** Only a month's steps depend on the zone. */
  private record Chart(Span span, ZoneId zone) {
    Forecast read(Topics topics) {
      return span == Span.MONTH
          ? topics.forecastDays(zone, span.steps)
          : topics.forecast(Duration.ofSeconds(span.stepSeconds), span.steps);
    }
  }

  private record Wanted(CoalescedRead<Forecast> reading, long lastNanos) {}

  record Overview(Instant countedAt, List<Topic> topics, List<String> risks) {
    static Overview read(DelayQ delayq) {
      return new Overview(delayq.now(), delayq.topics().list(), delayq.storeRisks());
    }
  }

  private final CoalescedRead<Overview> overview;
  private final DelayQ whole;
  private final Executor forecaster = CoalescedRead.thread("delayq-forecast");
  private final Map<Chart, Wanted> forecasts = new HashMap<>();

  public SharedReadings(DelayQ whole) {
    this.overview =
        new CoalescedRead<>(
            () -> Overview.read(whole),
            CoalescedRead.thread("delayq-overview"),
            PACE,
            System::nanoTime);
    this.whole = whole;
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

  CompletableFuture<Optional<Forecast>> forecast(DelayQ caller, Span span, ZoneId zone) {
    return readingOf(new Chart(span, span == Span.MONTH ? zone.normalized() : ZoneOffset.UTC))
        .get()
        .thenApply(read -> read.map(Shown.to(caller.scope())::forecast));
  }

  private synchronized CoalescedRead<Forecast> readingOf(Chart chart) {
    long now = System.nanoTime();
    Wanted known = forecasts.remove(chart);
    forecasts.values().removeIf(other -> now - other.lastNanos > FORGOTTEN_AFTER.toNanos());
    if (known == null && !chart.zone.equals(ZoneOffset.UTC) && forecasts.size() >= MOST_CHARTS) {
      throw new Problem(
          Problem.Code.UNAVAILABLE,
          "this node keeps " + MOST_CHARTS + " forecasts already; leave out zone, or try later");
    }
    CoalescedRead<Forecast> reading =
        known == null
            ? new CoalescedRead<>(
                () -> chart.read(whole.topics()), forecaster, PACE, System::nanoTime)
            : known.reading;
    forecasts.put(chart, new Wanted(reading, now));
    return reading;
  }
}
