package io.delayq.api.internal.job;

import io.delayq.DelayQ;
import io.delayq.api.internal.http.Reply;
import io.delayq.api.internal.json.JobReader;
import io.delayq.api.internal.json.JobWriter;
import io.delayq.api.internal.json.JsonInput;
import io.delayq.api.internal.routing.Call;
import io.delayq.api.internal.routing.ThreadPools;
import io.delayq.internal.rules.IdGenerator;
import io.delayq.internal.rules.PreparedJob;
import io.delayq.internal.text.Ids;
import io.delayq.job.Enqueued;
import io.delayq.job.Job;
import io.delayq.job.NewJob;
import java.util.SplittableRandom;
import java.util.concurrent.CompletionStage;

/** The ways in for new jobs. They hold no thread while the store commits. */
public record EnqueueEndpoints(DelayQ delayq, ThreadPools pools) {

  public CompletionStage<Reply> one(Call call) {
    NewJob blank = NewJob.on(call.topic());
    return pools
        .reading(call, () -> delayq.enqueueAsync(call.json(json -> read(json, call, blank))))
        .thenApply(enqueued -> reply(call, enqueued));
  }

  /** Reads a job as {@link #one} does, and stores nothing. */
  public Reply check(Call call) {
    NewJob blank = NewJob.on(call.topic());
    NewJob job = call.json(json -> read(json, call, blank));
    // Preparing it applies the rules that span several fields. Its id is never used.
    var unused =
        new PreparedJob(job, delayq.now().toEpochMilli(), new IdGenerator(new SplittableRandom(0)));
    return call.reply(200, json -> {});
  }

  public CompletionStage<Reply> batch(Call call) {
    return pools
        .reading(call, new BatchRequest(call, delayq)::enqueue)
        .thenApply(receipts -> Reply.json(200, receipts));
  }

  public CompletionStage<Reply> classic(Call call) {
    return pools
        .reading(call, () -> delayq.enqueueAsync(call.traced(Classic.job(call))))
        .thenApply(enqueued -> call.reply(200, Classic.acceptance(enqueued.job())));
  }

  static Reply reply(Call call, Enqueued enqueued) {
    Job job = enqueued.job();
    return enqueued.created()
        ? call.reply(201, JobWriter.whole(job))
            .withHeader("Location", "/v1/topics/" + job.topic() + "/jobs/" + Ids.encode(job.id()))
        : call.reply(200, JobWriter.whole(job));
  }

  private NewJob read(JsonInput json, Call call, NewJob blank) {
    return call.traced(JobReader.read(json, blank, delayq.now()));
  }
}
