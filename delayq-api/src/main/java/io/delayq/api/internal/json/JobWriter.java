package io.delayq.api.internal.json;

import io.delayq.internal.rules.JobView;
import io.delayq.internal.text.HeaderMask;
import io.delayq.job.Attempt;
import io.delayq.job.BatchCounts;
import io.delayq.job.Body;
import io.delayq.job.Job;
import io.delayq.job.JobRef;
import io.delayq.pull.LeasedJob;
import java.util.Map;

/** Writes a job for a reply. Fields without a value are left out. */
public final class JobWriter {
  private JobWriter() {}

  public static JsonOutput.Content whole(Job job) {
    JsonOutput.Content shown =
        whole(job, HeaderMask.masked(job.headers()), bodyOf(job), Disclosure.MASKED);
    return job.isCutShort() ? shown.and(json -> json.flag("cutShort", true)) : shown;
  }

  /** For the worker that is to run it, which needs its credentials, but not its followers'. */
  public static JsonOutput.Content leased(LeasedJob job) {
    return json -> {
      whole(job, job.headers(), job.body(), Disclosure.MASKED).writeTo(json);
      json.text("leaseToken", job.leaseToken());
      json.instant("leaseExpiresAt", job.leaseExpiresAt());
    };
  }

  /** With all credentials, and the stored body: a batch's follower may show one that it lacks. */
  public static JsonOutput.Content exported(JobView job) {
    Body stored = job.envelope().bodyType() == Body.Type.NONE ? Body.none() : job.body();
    return whole(job, job.headers(), stored, Disclosure.EXACT);
  }

  /** A job that was erased as it finished has no body left to show. */
  public static Body bodyOf(Job job) {
    return job instanceof JobView view && !view.hasItsBody() ? Body.none() : job.body();
  }

  private static JsonOutput.Content whole(
      Job job, Map<String, String> headers, Body body, Disclosure followers) {
    return json -> {
      summary(job, headers).writeTo(json);
      job.result().ifPresent(result -> json.text("result", result));
      TemplateWriter.writeBody(json, body);
      TemplateWriter.writeFollowers(json, job.then(), job.onDead(), followers);
      json.objects("history", job.history(), JobWriter::attempt);
    };
  }

  /** Without what may be large: the body, the result, the followers and the history. */
  public static JsonOutput.Content summary(Job job) {
    return summary(job, HeaderMask.masked(job.headers()));
  }

  private static JsonOutput.Content summary(Job job, Map<String, String> headers) {
    return json -> {
      json.text("id", job.id());
      json.text("topic", job.topic());
      job.group().ifPresent(group -> json.text("group", group));
      json.word("state", job.state());
      job.waitingFor().ifPresent(reason -> json.word("waitingFor", reason));
      job.blockedBy().ifPresent(id -> json.text("blockedBy", id));
      job.heldBy().ifPresent(holder -> json.text("heldBy", holder));
      job.startedAt().ifPresent(at -> json.instant("startedAt", at));
      json.instant("runAt", job.runAt());
      json.instant("dueAt", job.dueAt());
      job.expiresAt().ifPresent(at -> json.instant("expiresAt", at));
      job.delivery().ifPresent(delivery -> TemplateWriter.writeDelivery(json, delivery));
      TemplateWriter.writeUnlessEmpty(json, "headers", headers);
      TemplateWriter.writePolicies(json, job.timeout(), job.priority(), job.retry());
      job.debounce().ifPresent(debounce -> json.object("debounce", DebounceJson.write(debounce)));
      TemplateWriter.writeTiming(json, job.spread(), job.window());
      json.number("attempts", job.attempts());
      json.instant("createdAt", job.createdAt());
      job.finishedAt().ifPresent(at -> json.instant("finishedAt", at));
      job.lastError().ifPresent(error -> json.text("lastError", error));
      job.changedBy().ifPresent(name -> json.text("changedBy", name));
      if (job.isBodyErased()) {
        json.flag("bodyErased", true);
      }
      job.follows().ifPresent(other -> json.object("follows", reference(other)));
      job.followedBy().ifPresent(other -> json.object("followedBy", reference(other)));
      job.batch().ifPresent(batch -> json.object("batch", counts(batch)));
    };
  }

  /** Names another job. */
  public static JsonOutput.Content reference(JobRef other) {
    return json -> {
      json.text("topic", other.topic());
      json.text("id", other.id());
    };
  }

  private static JsonOutput.Content counts(BatchCounts batch) {
    return json -> {
      json.number("total", batch.total());
      json.number("done", batch.done());
      json.number("dead", batch.dead());
      json.number("cancelled", batch.cancelled());
    };
  }

  private static JsonOutput.Content attempt(Attempt attempt) {
    return json -> {
      json.number("attempt", attempt.number());
      json.word("outcome", attempt.ending());
      attempt.startedAt().ifPresent(at -> json.instant("startedAt", at));
      attempt.duration().ifPresent(duration -> json.duration("duration", duration));
      attempt.node().ifPresent(node -> json.text("node", node));
      attempt.httpStatus().ifPresent(status -> json.number("httpStatus", status));
      attempt.reply().ifPresent(reply -> json.text("reply", reply));
      attempt.error().ifPresent(error -> json.text("error", error));
    };
  }
}
