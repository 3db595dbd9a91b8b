package io.delayq.http.internal;

import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.delayq.DelayQ;
import io.delayq.api.internal.ApiOptions;
import io.delayq.api.internal.metrics.Metrics;
import io.delayq.internal.text.Release;
import io.delayq.job.NewJob;
import io.delayq.store.StoreException;
import io.delayq.testing.InMemoryStore;
import io.delayq.testing.ManualClock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OverviewTest extends ApiFixture {
  @Test
  void theNodeTellsWhatItIsAndWhatItDidOfLate() {
    ManualClock clock = new ManualClock();
    try (Metrics metrics = new Metrics(clock::nanoTime);
        DelayQ node =
            DelayQ.builder(new InMemoryStore(clock))
                .name("n1")
                .driver(clock)
                .listener(metrics.listener())
                .handle("orders", 1, job -> {})
                .start()) {
      server.close();
      server = ApiServer.start(vertx, node, ANY_PORT, new ApiOptions().recent(metrics::recent));
      node.enqueueAll(List.of(NewJob.on("orders"), NewJob.on("mail")));
      clock.advance(ofSeconds(5));

      JsonNode told = get("/v1/node").json(200);

      assertThat(
              Stream.of("name", "version", "store", "ready").map(field -> told.get(field).asText()))
          .containsExactly("n1", Release.VERSION, "memory", "true");
      assertThat(Instant.parse(told.get("now").asText())).isEqualTo(clock.instant());
      assertThat(told.at("/recent/stepSeconds").asInt()).isEqualTo(5);
      assertThat(told.at("/recent/steps")).hasSize(60);
      assertThat(told.at("/recent/steps/0"))
          .hasToString("{\"enqueued\":0,\"done\":0,\"failed\":0}");
      assertThat(told.at("/recent/steps/59").toString())
          .startsWith("{\"enqueued\":2,\"done\":1,\"failed\":0,\"medianLatenessMs\":")
          .contains("p99LatenessMs");
    }
  }

  @Test
  void theOverviewHasTheTopicsAndTheRisks() {
    post(JOBS, "{}").json(201);

    JsonNode overview = reading("/v1/overview");

    assertThat(overview.get("topics")).isEqualTo(get("/v1/topics").json(200).get("topics"));
    assertThat(Instant.parse(overview.at("/topics/0/awaitsWorkerSince").asText())).isEqualTo(NOW);
    assertThat(overview.at("/risks/0").asText()).contains("in memory");
  }

  @ParameterizedTest
  @CsvSource({"hour, 09:00, 60, 60, 45", "day, 09:00, 1800, 48, 1", "month, 00:00, 86400, 30, 0"})
  void aForecastHasTheStepsOfItsSpan(String span, String start, int seconds, int steps, int due) {
    post(JOBS, "{'runAt':'2027-01-31T09:45:00Z'}").json(201);
    List<Integer> counts = new ArrayList<>(Collections.nCopies(steps, 0));
    counts.set(due, 1);

    JsonNode forecast = reading("/v1/forecast?span=" + span);

    assertThat(forecast.get("start").asText()).isEqualTo("2027-01-31T" + start + ":00.000Z");
    assertThat(forecast.get("stepSeconds").asInt()).isEqualTo(seconds);
    assertThat(forecast.at("/topics/0/name").asText()).isEqualTo("orders");
    assertThat(forecast.at("/topics/0/counts")).map(JsonNode::asInt).isEqualTo(counts);
  }

  @Test
  void aMonthHasTheDaysOfAZoneAndTheInstantsOfSchedules() {
    post(JOBS, "{'runAt':'2027-01-31T18:30:00Z'}").json(201);
    send("PUT", "/v1/schedules/twice", "{'cron':'0 12,13 * * *','topic':'reports'}").json(201);

    JsonNode forecast = reading("/v1/forecast?span=month&zone=Asia/Kolkata");

    assertThat(forecast.at("/starts/1").asText()).isEqualTo("2027-01-31T18:30:00.000Z");
    assertThat(forecast.at("/topics/0/counts/1").asInt()).isOne();
    assertThat(forecast.at("/scheduled/0/name").asText()).isEqualTo("reports");
    assertThat(forecast.at("/scheduled/0/counts")).map(JsonNode::asInt).containsOnly(2);
    assertThat(reading("/v1/forecast?span=month").at("/topics/0/counts/0").asInt()).isOne();
  }

  @Test
  void aNodeCountsForOnlySoManyZonesAndAlwaysForUtc() {
    for (int minutes = 10; minutes < 42; minutes++) {
      get("/v1/forecast?span=month&zone=+01:" + minutes).json(200);
    }

    assertThat(get("/v1/forecast?span=month&zone=+02:00").problem(503, "unavailable"))
        .contains("32 forecasts");
    get("/v1/forecast?span=month&zone=+01:10").json(200);
    get("/v1/forecast?span=month").json(200);
  }

  @Test
  void aForecastNeedsAKnownSpanAndZone() {
    assertThat(get("/v1/forecast?span=month&zone=Mars").invalid()).startsWith("zone");
    assertThat(get("/v1/forecast").problem(400, "invalid_input")).contains("span is required");
    assertThat(get("/v1/forecast?span=year").problem(400, "invalid_input"))
        .contains("hour, day, month");
  }

  @Test
  void whileTheFirstReadingHangsTheOverviewIsEmpty() {
    post(JOBS, "{}").json(201);
    link.stall("countAll", "orders");

    assertThat(get("/v1/overview").json(200)).isEmpty();

    link.mend();
    assertThat(reading("/v1/overview").get("topics")).hasSize(1);
  }

  @Test
  void inAnOutageOnlyTheNodeAnswers() {
    reading("/v1/overview");
    link.failWith(new StoreException("down"));
    eventually().until(() -> !delayq.isReady());

    get("/v1/overview").problem(503, "unavailable");
    get("/v1/forecast?span=day").problem(503, "unavailable");
    assertThat(get("/v1/node").json(200).get("ready").asBoolean(true)).isFalse();
  }

  /** On a busy machine, a reading can outlast the call that began it. */
  private JsonNode reading(String target) {
    return eventually().until(() -> get(target).json(200), json -> json.has("countedAt"));
  }
}
