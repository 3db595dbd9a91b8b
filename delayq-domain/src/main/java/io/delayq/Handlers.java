package io.delayq;

import static java.util.Objects.requireNonNull;

import io.delayq.handler.AsyncHandler;
import io.delayq.handler.Handler;
import io.delayq.handler.Outcome;
import io.delayq.input.InvalidInputException;
import io.delayq.internal.run.WorkerSpec;
import io.delayq.internal.text.Bounds;
import io.delayq.internal.text.Names;
import io.delayq.internal.text.Texts;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;

/**
 * What a node is to run, for {@link DelayQ#startHandlers}. Each method refuses a bad value at once.
 */
public final class Handlers {
  private static final int MOST_SLOTS = 100_000;
  private static final CompletionStage<Outcome> DONE =
      CompletableFuture.completedStage(Outcome.done());

  private final List<WorkerSpec> workers = new ArrayList<>();

  /** None so far. */
  public Handlers() {}

  /** As {@link DelayQBuilder#handle}. */
  public Handlers handle(String topic, int concurrency, Handler handler) {
    requireNonNull(handler);
    return handleAsync(
        topic,
        concurrency,
        job -> {
          handler.handle(job);
          return DONE;
        });
  }

  /** As {@link DelayQBuilder#handleAsync}. */
  public Handlers handleAsync(String topic, int concurrency, AsyncHandler handler) {
    Names.requireName("topic", topic);
    Bounds.requireBetween("concurrency", concurrency, 1, MOST_SLOTS);
    return add(new WorkerSpec(topic, concurrency, concurrency, requireNonNull(handler)));
  }

  /** As {@link DelayQBuilder#deliver}. */
  public Handlers deliver(AsyncHandler handler, int maxDeliveries, int maxPerHost) {
    Bounds.requireBetween("maxDeliveries", maxDeliveries, 1, MOST_SLOTS);
    Bounds.requireBetween("maxPerHost", maxPerHost, 1, MOST_SLOTS);
    return add(new WorkerSpec(null, maxDeliveries, maxPerHost, requireNonNull(handler)));
  }

  List<WorkerSpec> workers() {
    return List.copyOf(workers);
  }

  private Handlers add(WorkerSpec worker) {
    String topic = worker.topic();
    if (workers.stream().anyMatch(other -> Objects.equals(other.topic(), topic))) {
      throw topic == null
          ? new InvalidInputException(
              "deliver", "has been called already; deliveries have one handler")
          : new InvalidInputException(
              "topic", Texts.quote(topic) + " has a handler already; give each topic one");
    }
    workers.add(worker);
    return this;
  }
}
