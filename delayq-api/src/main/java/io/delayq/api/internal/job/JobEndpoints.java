package io.delayq.api.internal.job;

import io.delayq.DelayQ;
import io.delayq.api.internal.http.Problem;
import io.delayq.api.internal.http.Problem.Code;
import io.delayq.api.internal.http.Reply;
import io.delayq.api.internal.json.Fields;
import io.delayq.api.internal.json.JobReader;
import io.delayq.api.internal.json.JobWriter;
import io.delayq.api.internal.json.Words;
import io.delayq.api.internal.routing.Call;
import io.delayq.input.InvalidInputException;
import io.delayq.internal.text.Texts;
import io.delayq.job.Edit;
import io.delayq.job.Job;
import io.delayq.job.JobPage;
import io.delayq.job.NewJob;

/** Listing and changing the jobs that exist. Each of these waits for the store. */
public record JobEndpoints(DelayQ delayq) {

  public Reply list(Call call) {
    JobPage page = delayq.list(JobQueries.of(call));
    return Reply.json(
        200,
        json -> {
          json.objects("jobs", page.jobs(), JobWriter::summary);
          json.text("next", page.next().orElse(null));
        });
  }

  public Reply replace(Call call) {
    NewJob blank = NewJob.on(call.topic()).id(call.id());
    NewJob job = call.json(json -> JobReader.read(json, blank, delayq.now()));
    if (!job.id().equals(blank.id())) {
      throw new InvalidInputException(
          "id",
          Texts.quote(job.id().orElseThrow())
              + " must be left out, or be "
              + Texts.quote(call.id())
              + " as in the path");
    }
    return EnqueueEndpoints.reply(call, delayq.replace(call.traced(job)));
  }

  public Reply move(Call call) {
    NewJob when = call.json(json -> JobReader.readTime(json, NewJob.on(call.topic())));
    Edit edit =
        when.runAt().isPresent()
            ? delayq.move(call.topic(), call.id(), when.runAt().get())
            : delayq.move(call.topic(), call.id(), when.delay());
    Job job = applied(call, edit, Code.JOB_NOT_WAITING, "only a delayed or ready job can be moved");
    return call.reply(200, JobWriter.whole(job));
  }

  public Reply cancel(Call call) {
    call.json(Fields::readNone);
    Edit edit = delayq.cancel(call.topic(), call.id());
    Job job = applied(call, edit, Code.JOB_FINISHED, "it is too late to cancel it");
    return Reply.json(
        200,
        json -> {
          JobWriter.whole(job).writeTo(json);
          json.flag("wasRunning", edit.wasRunning());
        });
  }

  public Reply retry(Call call) {
    call.json(Fields::readNone);
    Edit edit = delayq.retry(call.topic(), call.id());
    Job job = applied(call, edit, Code.JOB_RUNNING, "wait for the attempt to end, or cancel it");
    return Reply.json(200, JobWriter.whole(job));
  }

  public Reply delete(Call call) {
    delayq.delete(call.topic(), call.id());
    return Reply.noContent();
  }

  private static Job applied(Call call, Edit edit, Code conflict, String advice) {
    Job job = edit.job().orElseThrow(() -> notFound(call));
    if (!edit.applied()) {
      throw new Problem(
          conflict,
          "job " + Texts.quote(job.id()) + " is " + Words.of(job.state()) + "; " + advice);
    }
    return job;
  }

  static Problem notFound(Call call) {
    return new Problem(
        Code.JOB_NOT_FOUND,
        "topic " + Texts.quote(call.topic()) + " has no job " + Texts.quote(call.id()));
  }
}
