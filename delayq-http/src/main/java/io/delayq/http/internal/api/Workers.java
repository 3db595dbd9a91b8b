package io.delayq.http.internal.api;

import io.vertx.core.Future;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.Supplier;

/** The few threads that do what an event loop must not: wait for the store, or parse at length. */
final class Workers implements AutoCloseable {
  /** With the bulk ones, fewer than a store has connections: callers cannot starve the engine. */
  static final int THREADS = 6;

  static final int MAX_WAITING = 512;
  static final int BULK_THREADS = 2;
  static final int MAX_BULK_WAITING = 16;

  private static final int MAX_BYTES_ON_EVENT_LOOP = 64 * 1024;

  private final ThreadLine brief = new ThreadLine("delayq-api", "requests", THREADS, MAX_WAITING);
  private final ThreadLine bulk =
      new ThreadLine("delayq-api-bulk", "redrives and purges", BULK_THREADS, MAX_BULK_WAITING);

  private final ThreadLine apart =
      new ThreadLine("delayq-api-scrape", "scrapes", 1, MAX_BULK_WAITING);

  /** An endpoint that may block. */
  Route.Endpoint blocking(Function<Call, Reply> endpoint) {
    return call ->
        call.resume(
            submit(
                () -> {
                  call.memory().requireNoOverdraft();
                  return endpoint.apply(call);
                }));
  }

  /** An endpoint that blocks briefly, and must answer while the store holds up all the others. */
  Route.Endpoint apart(Function<Call, Reply> endpoint) {
    return call -> call.resume(apart.submit(() -> endpoint.apply(call)));
  }

  /** An endpoint that may block for minutes, and so must not stand in the others' way. */
  Route.Endpoint bulk(Function<Call, Reply> endpoint) {
    return call -> {
      CompletableFuture<Reply> reply = bulk.submit(() -> endpoint.apply(call));
      // A purge must not start long after its caller gave up on it.
      call.ifUnanswered(() -> reply.completeExceptionally(Problem.hungUp()));
      return call.resume(reply);
    };
  }

  /** Starts work that does not block but reads the body: here, unless the body is large. */
  <T> Future<T> reading(Call call, Supplier<CompletableFuture<T>> work) {
    return call.body().length <= MAX_BYTES_ON_EVENT_LOOP
        ? call.resume(work.get())
        : call.resume(submit(() -> call.resume(work.get()))).compose(started -> started);
  }

  /** Does work that may block. */
  <T> CompletableFuture<T> submit(Supplier<T> work) {
    return brief.submit(work);
  }

  @Override
  public void close() {
    brief.close();
    bulk.close();
    apart.close();
  }
}
