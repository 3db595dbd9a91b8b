package io.delayq.api.internal.status;

import io.delayq.api.internal.http.Reply;
import io.delayq.api.internal.json.JsonOutput;
import io.delayq.api.internal.json.TopicJson;
import io.delayq.api.internal.json.Words;
import io.delayq.api.internal.routing.Call;
import io.delayq.api.internal.routing.ThreadPools;
import io.delayq.api.internal.status.SharedReadings.Overview;
import io.delayq.api.internal.status.SharedReadings.Span;
import io.delayq.internal.text.Instants;
import io.delayq.internal.text.ZoneNames;
import io.delayq.topic.Forecast;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletionStage;
import java.util.function.Function;

/** What the dashboard shows of all of a caller's topics. */
public record OverviewEndpoints(SharedReadings readings, ThreadPools pools) {
  public CompletionStage<Reply> overview(Call call) {
    NodeEndpoints.requireReady(call.delayq());
    return answer(call, readings.overview(call.delayq(), pools), OverviewEndpoints::writeOverview);
  }

  public CompletionStage<Reply> forecast(Call call) {
    Span span = Words.choice("span", call.query().required("span"), Span.values());
    ZoneId zone =
        call.query()
            .optional("zone")
            .map(text -> ZoneNames.parse("zone", text))
            .orElse(ZoneOffset.UTC);
    NodeEndpoints.requireReady(call.delayq());
    return answer(
        call, readings.forecast(call.delayq(), span, zone), read -> writeForecast(read, span));
  }

  private static <T> CompletionStage<Reply> answer(
      Call call, CompletionStage<Optional<T>> reading, Function<T, JsonOutput.Content> writer) {
    return call.resume(reading)
        .thenApply(read -> Reply.json(200, read.map(writer).orElse(json -> {})));
  }

  private static JsonOutput.Content writeOverview(Overview overview) {
    return json -> {
      json.instant("countedAt", overview.countedAt());
      json.objects("topics", overview.topics(), TopicJson::summary);
      json.texts("risks", overview.risks());
    };
  }

  private static JsonOutput.Content writeForecast(Forecast forecast, Span span) {
    return json -> {
      json.instant("countedAt", forecast.countedAt());
      json.instant("start", forecast.start());
      json.number("stepSeconds", span.stepSeconds);
      json.objects("topics", List.copyOf(forecast.counts().entrySet()), OverviewEndpoints::write);
      json.texts("starts", forecast.starts().stream().map(Instants::format).toList());
      json.objects(
          "scheduled", List.copyOf(forecast.scheduled().entrySet()), OverviewEndpoints::write);
      json.flag("scheduledExact", forecast.scheduledExact());
    };
  }

  private static JsonOutput.Content write(Map.Entry<String, List<Long>> topic) {
    return json -> {
      json.text("name", topic.getKey());
      json.numbers("counts", topic.getValue());
    };
  }
}
