package io.delayq.api.internal.status;

import io.delayq.DelayQ;
import io.delayq.api.internal.http.Reply;
import io.delayq.api.internal.routing.Call;
import io.delayq.api.internal.routing.ThreadPools;
import java.util.concurrent.CompletionStage;
import java.util.function.Function;

/** Answers a scrape with the metrics that its caller may see. */
public record MetricsEndpoint(Function<DelayQ, String> metrics, ThreadPools pools) {
  private static final String PROMETHEUS = "text/plain; version=0.0.4; charset=utf-8";

  public CompletionStage<Reply> scrape(Call call) {
    // Some groups' counts are read for their caller alone, which must not hold up others' scrapes.
    boolean waitsForTheStore = call.delayq().scope().groups().isPresent();
    return (waitsForTheStore ? pools.blocking(this::reply) : pools.scrape(this::reply))
        .answer(call);
  }

  private Reply reply(Call call) {
    return Reply.text(PROMETHEUS, metrics.apply(call.delayq()));
  }
}
