package io.delayq.api.internal.status;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.delayq.DelayQ;
import io.delayq.access.Scope;
import io.delayq.api.internal.http.Problem;
import io.delayq.api.internal.http.Reply;
import io.delayq.api.internal.json.JsonOutput;
import io.delayq.api.internal.metrics.Step;
import io.delayq.api.internal.routing.Call;
import io.delayq.internal.text.Release;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletionStage;
import java.util.function.Function;

/** What this node knows without asking the store, so that it answers while the store hangs. */
public record NodeEndpoints(Function<Scope, List<Step>> recent) {
  private static final double NANOS_PER_MILLI = 1e6;

  public CompletionStage<Reply> alive(Call call) {
    return status("alive");
  }

  public CompletionStage<Reply> ready(Call call) {
    requireReady(call.delayq());
    return status("ready");
  }

  public CompletionStage<Reply> describe(Call call) {
    return completedFuture(Reply.json(200, json -> writeNode(json, call.delayq())));
  }

  static void requireReady(DelayQ delayq) {
    if (!delayq.isReady()) {
      throw new Problem(
          Problem.Code.UNAVAILABLE,
          "this node cannot reach its store, cannot write to it, or is shutting down");
    }
  }

  private static CompletionStage<Reply> status(String word) {
    return completedFuture(Reply.json(200, json -> json.text("status", word)));
  }

  private void writeNode(JsonOutput json, DelayQ delayq) {
    json.text("name", delayq.name());
    json.text("version", Release.VERSION);
    json.text("store", delayq.storeDescription());
    json.flag("ready", delayq.isReady());
    json.instant("now", delayq.now());
    json.object("recent", steps -> writeRecent(steps, delayq.scope()));
  }

  private void writeRecent(JsonOutput json, Scope scope) {
    json.number("stepSeconds", Step.LENGTH.toSeconds());
    json.objects("steps", recent.apply(scope), NodeEndpoints::write);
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
