package io.delayq.api.internal.json;

import io.delayq.job.Body;
import io.delayq.job.Delivery;
import io.delayq.job.NewJob;
import io.delayq.job.Priority;
import io.delayq.job.Window;
import io.delayq.retry.RetryPolicy;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;

/** Writes a job that is yet to be made, and the fields that a stored one shares with it. */
public final class TemplateWriter {
  private TemplateWriter() {}

  /** What a schedule gives to each of its jobs. */
  public static JsonOutput.Content template(NewJob job, Disclosure shown) {
    return json -> {
      job.group().ifPresent(group -> json.text("group", group));
      job.delivery().ifPresent(delivery -> writeDelivery(json, delivery));
      writeUnlessEmpty(json, "headers", shown.of(job.headers()));
      writePolicies(json, job.timeout(), job.priority(), job.retry());
      writeTiming(json, job.spread(), job.window());
      writeBody(json, shown.of(job.body()));
      writeFollowers(json, job.then(), job.onDead(), shown);
    };
  }

  static JsonOutput.Content follower(NewJob job, Disclosure shown) {
    return json -> {
      json.text("topic", job.topic());
      job.id().ifPresent(id -> json.text("id", id));
      if (!job.delay().isZero()) {
        json.duration("delay", job.delay());
      }
      template(job, shown).writeTo(json);
    };
  }

  static void writeFollowers(
      JsonOutput json, Optional<NewJob> then, Optional<NewJob> onDead, Disclosure shown) {
    then.ifPresent(next -> json.object("then", follower(next, shown)));
    onDead.ifPresent(next -> json.object("onDead", follower(next, shown)));
  }

  static void writeTiming(JsonOutput json, Optional<Duration> spread, Optional<Window> window) {
    spread.ifPresent(bound -> json.duration("spread", bound));
    window.ifPresent(hours -> json.object("window", WindowJson.write(hours)));
  }

  static void writePolicies(
      JsonOutput json, Optional<Duration> timeout, Priority priority, Optional<RetryPolicy> retry) {
    timeout.ifPresent(limit -> json.duration("timeout", limit));
    json.word("priority", priority);
    retry.ifPresent(policy -> json.object("retry", RetryJson.write(policy)));
  }

  static void writeDelivery(JsonOutput json, Delivery delivery) {
    json.text("url", delivery.url().toString());
    json.text("method", delivery.method().name());
    writeUnlessEmpty(json, "passrule", delivery.passrule());
    delivery.signingKey().ifPresent(name -> json.text("signingKey", name));
  }

  static void writeUnlessEmpty(JsonOutput json, String name, Map<String, String> entries) {
    if (!entries.isEmpty()) {
      json.object(name, members -> entries.forEach(members::text));
    }
  }

  static void writeBody(JsonOutput json, Body body) {
    if (body.type() == Body.Type.NONE) {
      return;
    }
    if (isWrittenAsText(body)) {
      json.utf8("body", body.shared().array());
    } else {
      json.base64("bodyBase64", body.shared());
    }
  }

  static boolean isWrittenAsText(Body body) {
    return body.type() != Body.Type.BINARY && Utf8.isValid(body.shared().array());
  }
}
