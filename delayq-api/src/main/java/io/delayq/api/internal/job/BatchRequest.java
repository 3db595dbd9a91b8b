package io.delayq.api.internal.job;

import io.delayq.DelayQ;
import io.delayq.api.internal.json.Fields;
import io.delayq.api.internal.json.FollowerReader;
import io.delayq.api.internal.json.JobReader;
import io.delayq.api.internal.json.JsonInput;
import io.delayq.api.internal.json.JsonOutput;
import io.delayq.api.internal.routing.Call;
import io.delayq.input.InvalidInputException;
import io.delayq.job.Enqueued;
import io.delayq.job.NewJob;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletionStage;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The jobs of a batch, its follower if it has one, and the warnings that each has drawn. */
final class BatchRequest {
  private static final Fields<BatchRequest> FIELDS =
      new Fields<BatchRequest>()
          .with("jobs", (draft, json) -> draft.jobs = json.list(draft::readJob))
          .with("then", BatchRequest::readThen);

  private final Call call;
  private final DelayQ delayq;
  private final NewJob blank;
  private final List<JsonOutput.Content> warnings = new ArrayList<>();
  private @Nullable List<NewJob> jobs;
  private @Nullable NewJob then;
  private JsonOutput.Content warningsOfThen = json -> {};

  BatchRequest(Call call, DelayQ delayq) {
    this.call = call;
    this.delayq = delayq;
    this.blank = NewJob.on(call.topic());
  }

  /** Reads the request and stores it. Gives the fields of the reply, which are cheap to make. */
  CompletionStage<JsonOutput.Content> enqueue() {
    call.json(json -> FIELDS.read(json, this, draft -> draft));
    if (jobs == null) {
      throw new InvalidInputException("jobs", "is required, as a list");
    }
    return then == null
        ? delayq.enqueueAllAsync(jobs).thenApply(this::receipts)
        : delayq
            .enqueueAllAsync(jobs, then)
            .thenApply(batch -> receipts(batch.jobs()).and(follower(batch.then())));
  }

  private NewJob readJob(JsonInput json) {
    NewJob job = call.traced(JobReader.read(json, blank, delayq.now()));
    warnings.add(call.warnings().take());
    return job;
  }

  private void readThen(JsonInput json) {
    then = FollowerReader.read(json, "then").after(blank.topic());
    warningsOfThen = call.warnings().take();
  }

  private JsonOutput.Content receipts(List<Enqueued> all) {
    return json ->
        json.objects(
            "jobs",
            IntStream.range(0, all.size()).boxed().toList(),
            i -> receipt(all.get(i)).and(warnings.get(i)));
  }

  private JsonOutput.Content follower(Enqueued follower) {
    JsonOutput.Content topic = json -> json.text("topic", follower.job().topic());
    return json -> json.object("then", topic.and(receipt(follower)).and(warningsOfThen));
  }

  private static JsonOutput.Content receipt(Enqueued enqueued) {
    return json -> {
      json.text("id", enqueued.job().id());
      json.flag("created", enqueued.created());
    };
  }
}
