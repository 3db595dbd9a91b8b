package io.delayq.api.internal.status;

import static java.util.Objects.requireNonNull;

import io.delayq.DelayQ;
import io.delayq.api.internal.http.Reply;
import io.delayq.api.internal.json.JsonOutput;
import io.delayq.api.internal.json.TopicJson;
import io.delayq.api.internal.json.Words;
import io.delayq.api.internal.metrics.CoalescedRead;
import io.delayq.api.internal.routing.Call;
import io.delayq.topic.Forecast;
import io.delayq.topic.Topic;
import java.time.Duration;
import java.time.Instant;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Executor;

/** What the dashboard shows of the whole store, from readings that all callers share. */
public final class OverviewEndpoints {
  private static final CoalescedRead.Pace PACE =
      new CoalescedRead.Pace(Duration.ofMillis(700), cost -> cost.multipliedBy(9));

  private enum Span {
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

  private final DelayQ delayq;
  private final CoalescedRead<JsonOutput.Content> overview;
  private final Map<Span, CoalescedRead<JsonOutput.Content>> forecasts = new EnumMap<>(Span.class);

  public OverviewEndpoints(DelayQ delayq) {
    this.delayq = delayq;
    this.overview =
        new CoalescedRead<>(
            this::readOverview, CoalescedRead.thread("delayq-overview"), PACE, System::nanoTime);
    Executor forecaster = CoalescedRead.thread("delayq-forecast");
    for (Span span : Span.values()) {
      forecasts.put(
          span, new CoalescedRead<>(() -> readForecast(span), forecaster, PACE, System::nanoTime));
    }
  }

  public CompletionStage<Reply> overview(Call call) {
    return answer(call, overview);
  }

  public CompletionStage<Reply> forecast(Call call) {
    Span span = Words.choice("span", call.query().required("span"), Span.values());
    return answer(call, requireNonNull(forecasts.get(span)));
  }

  private CompletionStage<Reply> answer(Call call, CoalescedRead<JsonOutput.Content> reading) {
    NodeEndpoints.requireReady(delayq);
    return call.resume(reading.get())
        .thenApply(content -> Reply.json(200, content.orElse(json -> {})));
  }

  private JsonOutput.Content readOverview() {
    Instant countedAt = delayq.now();
    List<Topic> topics = delayq.topics().list();
    List<String> risks = delayq.storeRisks();
    return json -> {
      json.instant("countedAt", countedAt);
      json.objects("topics", topics, TopicJson::summary);
      json.texts("risks", risks);
    };
  }

  private JsonOutput.Content readForecast(Span span) {
    Forecast forecast = delayq.topics().forecast(Duration.ofSeconds(span.stepSeconds), span.steps);
    return json -> {
      json.instant("countedAt", forecast.countedAt());
      json.instant("start", forecast.start());
      json.number("stepSeconds", span.stepSeconds);
      json.objects("topics", List.copyOf(forecast.counts().entrySet()), OverviewEndpoints::write);
    };
  }

  private static JsonOutput.Content write(Map.Entry<String, List<Long>> topic) {
    return json -> {
      json.text("name", topic.getKey());
      json.numbers("counts", topic.getValue());
    };
  }
}
