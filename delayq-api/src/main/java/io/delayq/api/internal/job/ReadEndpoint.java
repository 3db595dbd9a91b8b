package io.delayq.api.internal.job;

import io.delayq.api.internal.http.Problem;
import io.delayq.api.internal.http.Reply;
import io.delayq.api.internal.json.JobWriter;
import io.delayq.api.internal.routing.Call;
import io.delayq.api.internal.routing.OpenWaits;
import io.delayq.api.internal.routing.ThreadPools;
import io.delayq.job.Job;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;

/** Reads one job, at once or when it has finished. A call holds no thread while it waits. */
public record ReadEndpoint(ThreadPools pools, OpenWaits waits) {
  public CompletionStage<Reply> get(Call call) {
    Optional<String> wait = call.query().optional("wait");
    return wait.isPresent()
        ? await(call, call.duration("wait", wait.get()))
        : pools.blocking(now -> reply(now, call.delayq().find(now.topic(), now.id()))).answer(call);
  }

  private CompletionStage<Reply> await(Call call, Duration wait) {
    CompletableFuture<Optional<Job>> awaited =
        call.delayq().awaitAsync(call.topic(), call.id(), wait);
    waits.add(awaited);
    call.ifUnanswered(() -> awaited.completeExceptionally(Problem.hungUp()));
    CompletionStage<Optional<Job>> held =
        awaited
            .exceptionallyCompose(
                failure ->
                    failure instanceof CancellationException
                        ? call.delayq().awaitAsync(call.topic(), call.id(), Duration.ZERO)
                        : CompletableFuture.failedFuture(failure))
            .thenApply(job -> ifItFits(call, job));
    return call.resume(held).thenApply(job -> reply(call, job));
  }

  /** Decides on the engine's thread, which reads jobs faster than the event loops write replies. */
  private static Optional<Job> ifItFits(Call call, Optional<Job> found) {
    found.ifPresent(job -> call.memory().require(JobWriter.bodyOf(job).size()));
    return found;
  }

  private static Reply reply(Call call, Optional<Job> job) {
    return call.reply(200, JobWriter.whole(job.orElseThrow(() -> JobEndpoints.notFound(call))));
  }
}
