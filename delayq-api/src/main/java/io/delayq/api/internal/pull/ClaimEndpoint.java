package io.delayq.api.internal.pull;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.delayq.api.internal.http.Problem;
import io.delayq.api.internal.http.Reply;
import io.delayq.api.internal.json.JobWriter;
import io.delayq.api.internal.json.LeaseJson;
import io.delayq.api.internal.routing.Call;
import io.delayq.api.internal.routing.OpenWaits;
import io.delayq.api.internal.routing.ThreadPools;
import io.delayq.handler.Outcome;
import io.delayq.pull.ClaimRequest;
import io.delayq.pull.LeasedJob;
import io.delayq.pull.Settlement;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Hands jobs to pull workers. A claim holds no thread while it waits. */
public final class ClaimEndpoint {
  private static final Logger LOG = LoggerFactory.getLogger(ClaimEndpoint.class);

  private final ThreadPools pools;
  private final OpenWaits waits;

  public ClaimEndpoint(ThreadPools pools, OpenWaits waits) {

    this.pools = pools;
    this.waits = waits;
  }

  public CompletionStage<Reply> claim(Call call) {
    return pools
        .reading(
            call, () -> start(call, call.json(json -> LeaseJson.readClaim(json, call.topic()))))
        .exceptionallyCompose(ClaimEndpoint::noJobsIfCancelled)
        .thenApply(
            jobs -> {
              Reply reply = call.reply(200, json -> json.objects("jobs", jobs, JobWriter::leased));
              call.memory().require(reply.body().size());
              return reply;
            });
  }

  private CompletableFuture<List<LeasedJob>> start(Call call, ClaimRequest request) {
    CompletableFuture<List<LeasedJob>> claim = ifItFits(call, request);
    waits.add(claim);
    call.ifUnanswered(
        () -> {
          claim.cancel(false);
          call.resume(claim).thenAccept(jobs -> release(call, jobs));
        });
    return claim;
  }

  /** Decides on the engine's thread, which claims faster than the event loops write replies. */
  private CompletableFuture<List<LeasedJob>> ifItFits(Call call, ClaimRequest request) {
    CompletableFuture<List<LeasedJob>> claimed = call.delayq().leases().claimAsync(request);
    CompletableFuture<List<LeasedJob>> fitting = new CompletableFuture<>();
    fitting.exceptionally(
        unwanted -> {
          claimed.cancel(false);
          return List.of();
        });
    var unused =
        claimed.whenComplete(
            (jobs, failure) -> {
              if (failure != null) {
                fitting.completeExceptionally(failure);
                return;
              }
              if (!call.memory().tryHold(jobs.stream().mapToLong(job -> job.body().size()).sum())) {
                fitting.completeExceptionally(Problem.outOfMemory());
              }
              if (!fitting.complete(jobs)) {
                call.memory().hold(0);
                release(call, jobs);
              }
            });
    return fitting;
  }

  private void release(Call call, List<LeasedJob> jobs) {
    if (jobs.isEmpty()) {
      return;
    }
    String topic = call.topic();
    Outcome unseen = Outcome.snoozed(Duration.ZERO);
    List<Settlement> releases =
        jobs.stream().map(job -> Settlement.of(job.id(), job.leaseToken(), unseen)).toList();
    pools
        .submit(() -> call.delayq().leases().settle(topic, releases))
        .exceptionally(
            failure -> {
              LOG.warn(
                  "{} jobs of topic {} did not reach their worker, and wait out their leases: {}",
                  jobs.size(),
                  topic,
                  Problem.of(failure).detail());
              return List.of();
            });
  }

  private static CompletionStage<List<LeasedJob>> noJobsIfCancelled(Throwable failure) {
    return failure.getCause() instanceof CancellationException
        ? completedFuture(List.of())
        : CompletableFuture.failedFuture(failure);
  }
}
