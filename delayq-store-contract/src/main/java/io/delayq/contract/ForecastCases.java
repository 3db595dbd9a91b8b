package io.delayq.contract;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import io.delayq.handler.Outcome;
import io.delayq.internal.query.TopicCounter;
import io.delayq.internal.text.Times;
import io.delayq.job.JobState;
import io.delayq.job.NewJob;
import io.delayq.pull.ClaimRequest;
import io.delayq.pull.LeasedJob;
import io.delayq.schedule.Schedule;
import io.delayq.store.Lane;
import io.delayq.store.Outlook;
import io.delayq.store.StoredJob;
import io.delayq.store.TopicLane;
import io.delayq.topic.Forecast;
import io.delayq.topic.Topic;
import io.delayq.topic.TopicSettings;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What is coming, and what waits for a worker. */
abstract class ForecastCases extends Cases {
  private static final long MINUTE = 60_000;

  ForecastCases(StoreContract contract) {
    super(contract);
  }

  @BeforeEach
  void standInsideAMinute() {
    clock.jump(ofMillis(MINUTE - now() % MINUTE + 10_000));
  }

  @Test
  void theNodeCarriesTheStoresTimeForward() {
    Instant before = delayq().now();
    clock.advance(ofMillis(250));

    assertThat(delayq().now()).isEqualTo(before.plusMillis(250)).isEqualTo(clock.instant());
  }

  @Test
  void onlyDelayedJobsAreForecastEachInTheStepThatHoldsItsDueTime() {
    insert(
        row("ready", 0),
        row("next", 1),
        row("last-of-first", 49_999),
        row("second", 50_000),
        row("last", 169_999),
        row("beyond", 170_000),
        row(new TopicLane(TOPIC, Lane.DELIVERY_LOW), "delivery", now() + 50_000),
        row(LEASED, "running", now() + 5),
        row(new TopicLane("idle", Lane.WORKER_HIGH), "ready", now()),
        row(new TopicLane("far", Lane.WORKER_HIGH), "beyond", now() + 170_000));
    delayq().schedules().save(Schedule.every("tick", ofSeconds(30), NewJob.on("ticks")));

    Forecast forecast = delayq().topics().forecast(ofMinutes(1), 3);

    assertThat(forecast.countedAt()).isEqualTo(clock.instant());
    assertThat(forecast.start()).isEqualTo(clock.instant().minusSeconds(10));
    assertThat(forecast.counts()).isEqualTo(Map.of(TOPIC, List.of(2L, 2L, 1L)));
    assertThat(forecast.scheduled()).isEqualTo(Map.of("ticks", List.of(1L, 2L, 2L)));
    assertThat(forecast.scheduledExact()).isTrue();
  }

  @Test
  void aPausedScheduleIsNotForecastAndADenseOneOnlySoFar() {
    delayq().schedules().save(Schedule.every("dense", ofSeconds(1), NewJob.on("ticks")));
    delayq().schedules().save(Schedule.every("idle", ofSeconds(1), NewJob.on("idle")).paused(true));

    Forecast forecast = delayq().topics().forecast(Duration.ofDays(1), 30);

    assertThat(forecast.scheduled()).containsOnlyKeys("ticks");
    assertThat(forecast.scheduled().get("ticks")).contains(86_400L).endsWith(0L);
    assertThat(forecast.scheduledExact()).isFalse();
  }

  @Test
  void daysRunFromMidnightToMidnightAlsoWhereTheClocksChange() {
    ZoneId zone = ZoneId.of("Europe/Berlin");
    Instant change = zone.getRules().nextTransition(clock.instant()).getInstant();
    LocalDate day = LocalDate.ofInstant(change, zone);
    long midnight = day.plusDays(1).atStartOfDay(zone).toInstant().toEpochMilli();
    insert(row(WAITING, "before", midnight - 1), row(WAITING, "after", midnight));

    Forecast forecast = delayq().topics().forecastDays(zone, 300);

    int step = forecast.starts().indexOf(day.atStartOfDay(zone).toInstant());
    assertThat(forecast.counts().getOrDefault(TOPIC, List.of()).subList(step, step + 2))
        .containsExactly(1L, 1L);
  }

  @Test
  void jobsThatStartOrEndBetweenTheLookAndTheCountAreCounted() {
    delayq().enqueueAll(List.of(job("a"), job("b"), job("c")));
    Outlook look = store().look();
    LeasedJob first = delayq().leases().claim(ClaimRequest.on(TOPIC).max(2)).get(0);
    delayq().leases().settle(first, Outcome.done());

    Topic topic =
        TopicCounter.count(store(), Map.of(TOPIC, TopicSettings.defaults()), look, true).get(0);

    assertThat(topic.counts())
        .containsEntry(JobState.READY, 1L)
        .containsEntry(JobState.RUNNING, 1L)
        .containsEntry(JobState.DONE, 1L);
  }

  @Test
  void denseAndSparseStepsAreCountedAlike() {
    List<Long> counts = List.of(40L, 100L, 3L, 0L, 20L, 12L, 1L, 31L, 0L, 32L);
    List<StoredJob> rows = new ArrayList<>(List.of(row("ready", 0)));
    for (int step = 0; step < counts.size(); step++) {
      for (int n = 0; n < counts.get(step); n++) {
        rows.add(row(id(rows.size()), step * MINUTE + 1 + n % 3));
      }
    }
    store().insert(rows);

    assertThat(delayq().topics().forecast(ofMinutes(1), counts.size()).counts())
        .isEqualTo(Map.of(TOPIC, counts));
  }

  @Test
  void aForecastMayReachPastTheLastYear() {
    insert(row(WAITING, "last", Times.LAST));

    assertThat(delayq().topics().forecast(ofMillis(Times.LAST), 3).counts())
        .isEqualTo(Map.of(TOPIC, List.of(0L, 1L, 0L)));
  }

  @Test
  void aTopicAwaitsAWorkerWhileJobsWithoutAUrlAreReadyAndNoneIsHeld() {
    delayq().enqueue(job("delivery").url("http://shop.test"));
    delayq().enqueueAll(List.of(job("a").after(ofSeconds(1)), job("b").after(ofSeconds(2))));
    Instant enqueued = clock.instant();
    assertThat(awaitsWorkerSince()).isEmpty();

    clock.jump(ofSeconds(5));
    claim(new TopicLane(TOPIC, Lane.DELIVERY_NORMAL), 1);
    assertThat(awaitsWorkerSince()).contains(enqueued.plusSeconds(1));

    claim(WAITING, 1);
    assertThat(awaitsWorkerSince()).isEmpty();

    clock.jump(LEASE);
    assertThat(awaitsWorkerSince()).contains(enqueued.plusSeconds(2));
  }

  @Test
  void risksAreSentencesThatCanStandInsideAnother() {
    assertThat(delayq().storeRisks())
        .isEqualTo(store().risks())
        .allMatch(risk -> risk.matches("[a-z].*[^.]"));
  }

  private Optional<Instant> awaitsWorkerSince() {
    return delayq().topics().get(TOPIC).awaitsWorkerSince();
  }
}
