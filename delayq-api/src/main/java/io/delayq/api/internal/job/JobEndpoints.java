package io.delayq.api.internal.job;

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
import io.delayq.job.JobEdits;
import io.delayq.job.JobPage;
import io.delayq.job.NewJob;
import java.util.List;

/** Listing and changing the jobs that exist. Each of these waits for the store. */
public final class JobEndpoints {

  private JobEndpoints() {}

  public static Reply list(Call call) {
    JobPage page = call.delayq().list(JobQueries.of(call));
    return Reply.json(
        200,
        json -> {
          json.objects("jobs", page.jobs(), JobWriter::summary);
          json.text("next", page.next().orElse(null));
        });
  }

  public static Reply findAll(Call call) {
    List<Job> jobs = call.delayq().findAll(call.query().required("id"));
    return Reply.json(200, json -> json.objects("jobs", jobs, JobWriter::summary));
  }

  public static Reply replace(Call call) {
    NewJob blank = NewJob.on(call.topic()).id(call.id());
    NewJob job = call.json(json -> JobReader.read(json, blank, call.delayq().now()));
    if (!job.id().equals(blank.id())) {
      throw new InvalidInputException(
          "id",
          Texts.quote(job.id().orElseThrow())
              + " must be left out, or be "
              + Texts.quote(call.id())
              + " as in the path");
    }
    return EnqueueEndpoints.reply(call, call.delayq().replace(call.traced(job)));
  }

  public static Reply move(Call call) {
    NewJob when = call.json(json -> JobReader.readTime(json, NewJob.on(call.topic())));
    JobEdits edits = IfState.editsOf(call);
    Edit edit =
        when.runAt().isPresent()
            ? edits.move(call.topic(), call.id(), when.runAt().get())
            : edits.move(call.topic(), call.id(), when.delay());
    Job job = applied(call, edit, Code.JOB_NOT_WAITING, "only a delayed or ready job can be moved");
    return call.reply(200, JobWriter.whole(job));
  }

  public static Reply cancel(Call call) {
    call.json(Fields::readNone);
    Edit edit = IfState.editsOf(call).cancel(call.topic(), call.id());
    Job job = applied(call, edit, Code.JOB_FINISHED, "it is too late to cancel it");
    return Reply.json(
        200,
        json -> {
          JobWriter.whole(job).writeTo(json);
          json.flag("wasRunning", edit.wasRunning());
        });
  }

  public static Reply retry(Call call) {
    call.json(Fields::readNone);
    Edit edit = IfState.editsOf(call).retry(call.topic(), call.id());
    Job job =
        edit.job().filter(Job::isBodyErased).isPresent()
            ? applied(
                call, edit, Code.BODY_ERASED, "its body has been erased, so replace it instead")
            : applied(call, edit, Code.JOB_RUNNING, adviceOnARetry(edit));
    return Reply.json(200, JobWriter.whole(job));
  }

  private static String adviceOnARetry(Edit refused) {
    return refused.job().filter(job -> job.state().isFinished()).isPresent()
        ? "this node cannot read it, so use one that has its encryption-key and its release"
        : "wait for the attempt to end, or cancel it";
  }

  public static Reply delete(Call call) {
    IfState.editsOf(call)
        .delete(call.topic(), call.id())
        .job()
        .ifPresent(kept -> IfState.requireMet(call, kept));
    return Reply.noContent();
  }

  private static Job applied(Call call, Edit edit, Code conflict, String advice) {
    Job job = edit.job().orElseThrow(() -> notFound(call));
    if (!edit.applied()) {
      IfState.requireMet(call, job);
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
