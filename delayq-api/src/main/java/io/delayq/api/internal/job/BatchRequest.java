package io.delayq.api.internal.job;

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

  private final NewJob blank;
  private final List<JsonOutput.Content> warnings = new ArrayList<>();
  private @Nullable List<NewJob> jobs;
  private @Nullable NewJob then;
  private JsonOutput.Content warningsOfThen = json -> {};

  BatchRequest(Call call) {
    this.call = call;

    this.blank = NewJob.on(call.topic());
  }

  /** Reads the request and stores it. Gives the fields of the reply, which are cheap to make. */
  CompletionStage<JsonOutput.Content> enqueue() {
    call.json(json -> FIELDS.read(json, this, draft -> draft));
    if (jobs == null) {
      throw new InvalidInputException("jobs", "is required, as a list");
    }
    List<NewJob> given = jobs;
    NewJob follower = then;
    return follower == null
        ? call.delayq().enqueueAllAsync(given).thenApply(all -> receipts(given, all))
        : call.delayq()
            .enqueueAllAsync(given, follower)
            .thenApply(
                batch -> receipts(given, batch.jobs()).and(follower(follower, batch.then())));
  }

  private NewJob readJob(JsonInput json) {
    NewJob job = call.traced(JobReader.read(json, blank, call.delayq().now()));
    warnings.add(call.warnings().take());
    return job;
  }

  private void readThen(JsonInput json) {
    then = FollowerReader.read(json, "then").after(blank.topic());
    warningsOfThen = call.warnings().take();
  }

  private JsonOutput.Content receipts(List<NewJob> given, List<Enqueued> all) {
    return json ->
        json.objects(
            "jobs",
            IntStream.range(0, all.size()).boxed().toList(),
            i -> receipt(given.get(i), all.get(i)).and(warnings.get(i)));
  }

  private JsonOutput.Content follower(NewJob given, Enqueued follower) {
    JsonOutput.Content topic = json -> json.text("topic", given.topic());
    return json -> json.object("then", topic.and(receipt(given, follower)).and(warningsOfThen));
  }

  private static JsonOutput.Content receipt(NewJob given, Enqueued enqueued) {
    return json -> {
      if (enqueued.isOutOfScope()) {
        given.id().ifPresent(id -> json.text("id", id));
        json.flag("outOfScope", true);
      } else {
        json.text("id", enqueued.job().id());
      }
      json.flag("created", enqueued.created());
    };
  }
}
