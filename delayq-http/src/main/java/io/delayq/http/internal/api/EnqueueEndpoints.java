package io.delayq.http.internal.api;

import io.delayq.DelayQ;
import io.delayq.http.internal.json.Fields;
import io.delayq.http.internal.json.JobReader;
import io.delayq.http.internal.json.JobWriter;
import io.delayq.http.internal.json.JsonInput;
import io.delayq.http.internal.json.JsonOutput;
import io.delayq.job.Enqueued;
import io.delayq.job.Job;
import io.delayq.job.NewJob;
import io.vertx.core.Future;
import java.util.List;

/** The ways in for new jobs. They hold no thread while the store commits. */
final class EnqueueEndpoints {
  private final DelayQ delayq;
  private final Workers workers;

  EnqueueEndpoints(DelayQ delayq, Workers workers) {
    this.delayq = delayq;
    this.workers = workers;
  }

  Future<Reply> one(Call call) {
    NewJob blank = NewJob.on(call.topic());
    return workers
        .reading(
            call,
            () -> delayq.enqueueAsync(call.json(json -> call.traced(JobReader.read(json, blank)))))
        .map(EnqueueEndpoints::reply);
  }

  Future<Reply> batch(Call call) {
    NewJob blank = NewJob.on(call.topic());
    return workers
        .reading(
            call, () -> delayq.enqueueAllAsync(call.json(json -> readBatch(json, call, blank))))
        .map(all -> Reply.json(200, json -> json.objects("jobs", all, EnqueueEndpoints::receipt)));
  }

  Future<Reply> classic(Call call) {
    return workers
        .reading(call, () -> delayq.enqueueAsync(call.traced(Classic.job(call))))
        .map(enqueued -> Classic.acceptance(enqueued.job()));
  }

  static Reply reply(Enqueued enqueued) {
    Job job = enqueued.job();
    return enqueued.created()
        ? Reply.json(201, JobWriter.whole(job))
            .withHeader("Location", "/v1/topics/" + job.topic() + "/jobs/" + job.id())
        : Reply.json(200, JobWriter.whole(job));
  }

  private static List<NewJob> readBatch(JsonInput json, Call call, NewJob blank) {
    return Fields.readList(json, "jobs", job -> call.traced(JobReader.read(job, blank)));
  }

  private static JsonOutput.Content receipt(Enqueued enqueued) {
    return json -> {
      json.text("id", enqueued.job().id());
      json.flag("created", enqueued.created());
    };
  }
}
