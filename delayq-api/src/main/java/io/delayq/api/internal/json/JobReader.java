package io.delayq.api.internal.json;

import static java.util.Objects.requireNonNullElse;

import io.delayq.input.InvalidInputException;
import io.delayq.internal.text.HeaderMask;
import io.delayq.internal.text.Misreadings;
import io.delayq.internal.text.Texts;
import io.delayq.job.Body;
import io.delayq.job.Delivery;
import io.delayq.job.NewJob;
import io.delayq.job.Priority;
import io.delayq.store.Bytes;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Reads a job from a request. The domain judges each value; here they are put together. */
public final class JobReader {

  public static final Fields<JobReader> JOB =
      new Fields<JobReader>()
          .with("id", (draft, json) -> draft.set(NewJob::id, json.newId()))
          .with("delay", (draft, json) -> draft.time(NewJob::after, json.duration()))
          .with("runAt", (draft, json) -> draft.time(NewJob::at, json.instant()))
          .with("expiresAt", (draft, json) -> draft.set(NewJob::expiresAt, json.instant()))
          .with("group", (draft, json) -> draft.set(NewJob::group, json.newId()))
          .with("url", (draft, json) -> draft.delivery = delivery(json))
          .with("method", (draft, json) -> draft.method = json.choice(Delivery.Method.values()))
          .with("headers", (draft, json) -> draft.set(NewJob::headers, headers(json)))
          .with("body", (draft, json) -> draft.body(body(json)))
          .with(
              "bodyBase64",
              (draft, json) -> draft.body(Body.sharing(Body.Type.BINARY, base64(json))))
          .with("passrule", (draft, json) -> draft.passrule = passrule(json))
          .with("signingKey", (draft, json) -> draft.signingKey = json.string())
          .with("timeout", (draft, json) -> draft.set(NewJob::timeout, json.duration()))
          .with(
              "priority",
              (draft, json) -> draft.set(NewJob::priority, json.choice(Priority.values())))
          .with("retry", (draft, json) -> draft.set(NewJob::retry, RetryJson.read(json)))
          .with("debounce", (draft, json) -> draft.set(NewJob::debounce, DebounceJson.read(json)))
          .with("spread", (draft, json) -> draft.set(NewJob::spread, json.duration()))
          .with("window", (draft, json) -> draft.set(NewJob::window, WindowJson.read(json)))
          .with(
              "then", (draft, json) -> draft.then = FollowerReader.read(json, "then", draft.depth))
          .with(
              "onDead",
              (draft, json) -> draft.onDead = FollowerReader.read(json, "onDead", draft.depth));

  private static final Fields<JobReader> TIME = JOB.only("delay", "runAt");
  private static final Fields<JobReader> HTTP_POST_TASK =
      JOB.only("url", "headers", "body", "passrule");

  private final int depth;
  private final List<UnaryOperator<NewJob>> changes = new ArrayList<>();
  private NewJob job;
  private boolean timed;
  private @Nullable Delivery delivery;
  private Delivery.@Nullable Method method;
  private Map<String, String> passrule = Map.of();
  private @Nullable String signingKey;
  private @Nullable FollowerReader then;
  private @Nullable FollowerReader onDead;

  private JobReader(NewJob start) {
    this(start, 0);
  }

  private JobReader(NewJob start, int depth) {
    this.job = start;
    this.depth = depth;
  }

  /** For a job whose topic may come last, and is given to {@link #finishOn}. */
  public static JobReader withoutATopic() {
    return withoutATopic(0);
  }

  /** The same, for one that so many jobs come before. */
  static JobReader withoutATopic(int depth) {
    return new JobReader(NewJob.on("unknown"), depth);
  }

  /** Adds the object's fields to {@code start}. */
  public static NewJob read(JsonInput json, NewJob start) {
    return JOB.read(json, new JobReader(start), JobReader::finish);
  }

  /** The same, for a job that is to be stored at about this time. */
  public static NewJob read(JsonInput json, NewJob start, Instant now) {
    return JOB.read(
        json,
        new JobReader(start),
        draft -> {
          NewJob job = draft.finish();
          Instant earliest = job.runAt().filter(now::isBefore).orElse(now.plus(job.delay()));
          job.expiresAt().flatMap(at -> Misreadings.ofExpiry(at, earliest)).ifPresent(json::warn);
          return job;
        });
  }

  /** Adds the object's one field, {@code delay} or {@code runAt}. */
  public static NewJob readTime(JsonInput json, NewJob start) {
    JobReader draft = new JobReader(start);
    NewJob job = TIME.read(json, draft, JobReader::finish);
    if (!draft.timed) {
      throw new InvalidInputException("delay", "or runAt is required");
    }
    return job;
  }

  /** Adds the fields of a classic {@code HttpPostTask}. */
  public static NewJob readHttpPostTask(JsonInput json, NewJob start) {
    NewJob job = HTTP_POST_TASK.read(json, new JobReader(start), JobReader::finish);
    if (job.delivery().isEmpty()) {
      throw new InvalidInputException("url", "is required for topic " + job.topic());
    }
    return job;
  }

  private <V> void set(BiFunction<NewJob, V, NewJob> field, V value) {
    job = field.apply(job, value);
    changes.add(other -> field.apply(other, value));
  }

  private <V> void time(BiFunction<NewJob, V, NewJob> field, V value) {
    if (timed) {
      throw Words.both("delay", "runAt");
    }
    timed = true;
    set(field, value);
  }

  private void body(Body body) {
    if (job.body().type() != Body.Type.NONE) {
      throw Words.both("body", "bodyBase64");
    }
    set(NewJob::body, body);
  }

  /** The job that has been read, on this topic. */
  public NewJob finishOn(String topic) {
    job = NewJob.on(topic);
    changes.forEach(change -> job = change.apply(job));
    return finish();
  }

  private NewJob finish() {
    NewJob whole = withItsDelivery();
    whole = then == null ? whole : whole.then(then.after(job.topic()));
    return onDead == null ? whole : whole.onDead(onDead.after(job.topic()));
  }

  private NewJob withItsDelivery() {
    if (delivery != null) {
      Delivery call =
          delivery.method(requireNonNullElse(method, delivery.method())).passrule(passrule);
      return job.delivery(signingKey == null ? call : call.signingKey(signingKey));
    }
    // Accepted as it is, such a job would wait for a worker that nobody means to run.
    refuseWithoutUrl("method", method != null);
    refuseWithoutUrl("passrule", !passrule.isEmpty());
    refuseWithoutUrl("signingKey", signingKey != null);
    return job;
  }

  private static void refuseWithoutUrl(String field, boolean given) {
    if (given) {
      throw new InvalidInputException("url", "is required with " + field);
    }
  }

  private static Delivery delivery(JsonInput json) {
    Delivery delivery = Delivery.to(json.string());
    Misreadings.ofUrl(json.string(), delivery.url().host()).ifPresent(json::warn);
    return delivery;
  }

  private static Body body(JsonInput json) {
    return json.isString()
        ? Body.text(json.string())
        : Body.sharing(Body.Type.JSON, Bytes.wrap(json.verbatim()));
  }

  public static Bytes base64(JsonInput json) {
    String text = json.string();
    try {
      // The base64 command breaks its output into lines.
      return Bytes.wrap(Base64.getDecoder().decode(text.replace("\n", "").replace("\r", "")));
    } catch (IllegalArgumentException notBase64) {
      throw json.refusal(Texts.quote(text) + " must be Base64: A-Z a-z 0-9 + / and = as padding");
    }
  }

  private static Map<String, String> headers(JsonInput json) {
    // The usual refusal of a wrong type shows the value, which here may be a credential.
    if (json.isString()) {
      throw json.refusal("is a string; it must be an object of names and values");
    }
    Map<String, String> headers = new LinkedHashMap<>();
    return json.object(
        name -> {
          if (!json.isNull()) {
            headers.put(name, headerValue(name, json));
          }
        },
        () -> headers);
  }

  private static String headerValue(String name, JsonInput json) {
    if (!json.isString()) {
      throw json.refusal("must be a string");
    }
    if (json.string().equals(HeaderMask.MASK)
        && !(json.takesMasks() && HeaderMask.isCredential(name))) {
      throw json.refusal(
          "is the mask that replies show, " + HeaderMask.MASK + "; send the real value");
    }
    return json.string();
  }

  private static Map<String, String> passrule(JsonInput json) {
    Map<String, String> rule = new LinkedHashMap<>();
    return json.object(key -> rule.put(key, json.scalar()), () -> rule);
  }
}
