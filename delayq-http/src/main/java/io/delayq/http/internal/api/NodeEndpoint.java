package io.delayq.http.internal.api;

import io.delayq.DelayQ;
import io.delayq.http.internal.json.JsonOutput;
import io.delayq.http.internal.metrics.Step;
import io.vertx.core.Future;
import java.time.Duration;

/** What this node knows without asking the store, so that it answers while the store hangs. */
final class NodeEndpoint {
  private static final double NANOS_PER_MILLI = 1e6;

  private final DelayQ delayq;
  private final ApiOptions options;

  NodeEndpoint(DelayQ delayq, ApiOptions options) {
    this.delayq = delayq;
    this.options = options;
  }

  Future<Reply> get(Call call) {
    return Future.succeededFuture(Reply.json(200, this::writeNode));
  }

  private void writeNode(JsonOutput json) {
    json.text("name", delayq.name());
    json.text("version", options.version);
    json.text("store", delayq.storeDescription());
    json.flag("ready", delayq.isReady());
    json.instant("now", delayq.now());
    json.object("recent", this::writeRecent);
  }

  private void writeRecent(JsonOutput json) {
    json.number("stepSeconds", Step.LENGTH.toSeconds());
    json.objects("steps", options.recent.get(), NodeEndpoint::write);
  }

  private static JsonOutput.Content write(Step step) {
    return json -> {
      json.number("enqueued", step.enqueued());
      json.number("done", step.done());
      json.number("failed", step.failed());
      step.medianLateness().ifPresent(late -> json.fraction("medianLatenessMs", millis(late)));
      step.p99Lateness().ifPresent(late -> json.fraction("p99LatenessMs", millis(late)));
    };
  }

  private static double millis(Duration duration) {
    return (double) duration.toNanos() / NANOS_PER_MILLI;
  }
}
