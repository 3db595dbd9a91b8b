package io.delayq.api.internal.export;

import static java.util.Objects.requireNonNullElse;

import io.delayq.api.internal.json.Fields;
import io.delayq.api.internal.json.JobReader;
import io.delayq.api.internal.json.JobWriter;
import io.delayq.api.internal.json.JsonInput;
import io.delayq.api.internal.json.JsonOutput;
import io.delayq.input.InvalidInputException;
import io.delayq.internal.codec.EndedAttempt;
import io.delayq.internal.codec.Envelope;
import io.delayq.internal.codec.Progress;
import io.delayq.internal.rules.JobView;
import io.delayq.internal.rules.Lanes;
import io.delayq.internal.text.Ids;
import io.delayq.internal.text.Names;
import io.delayq.internal.text.Texts;
import io.delayq.job.Body;
import io.delayq.job.JobState;
import io.delayq.job.NewJob;
import io.delayq.store.JobKey;
import io.delayq.store.Status;
import io.delayq.store.StoredJob;
import java.math.BigInteger;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A job in an export: as the API shows it, unmasked, and with what the API keeps to itself. */
final class ExportedJob {
  private static final long SEQUENCES_IN_A_MILLI = 1000L << 10;
  private static final Pattern DIGITS = Pattern.compile("\\d{1,19}");

  private static final Fields<ExportedJob> JOB =
      new Fields<ExportedJob>()
          .with("topic", (draft, json) -> draft.topic = Names.requireName("topic", json.string()))
          .including(JobReader.JOB, draft -> draft.request)
          .with("state", (draft, json) -> draft.state = json.choice(JobState.values()))
          .with("webhookId", (draft, json) -> draft.incarnation = uuid(json))
          .with("sequence", (draft, json) -> draft.sequence = sequence(json))
          .with("bodyType", (draft, json) -> draft.bodyType = json.choice(Body.Type.values()))
          .with("dueAt", (draft, json) -> draft.dueAt = json.instant())
          .with("createdAt", (draft, json) -> draft.createdAt = json.instant())
          .with("finishedAt", (draft, json) -> draft.finishedAt = json.instant())
          .with("attempts", (draft, json) -> draft.attempts = json.count())
          .with("failures", (draft, json) -> draft.failures = json.count())
          .with("leasesLostInARow", (draft, json) -> draft.lostInARow = json.count())
          .with("lastError", (draft, json) -> draft.lastError = ExportedAttempt.text(json))
          .with("history", (draft, json) -> draft.history = json.list(ExportedAttempt::read))
          .with("firstCallAt", (draft, json) -> draft.firstCallAt = json.instant())
          .including(ExportedTies.FIELDS, draft -> draft.ties)
          // These two follow from the history and the tally.
          .with("result", (draft, json) -> json.skip())
          .with("batch", (draft, json) -> json.skip());

  private final JobReader request = JobReader.withoutATopic();
  private final ExportedTies ties = new ExportedTies();

  private @Nullable String topic;
  private @Nullable JobState state;
  private @Nullable UUID incarnation;
  private @Nullable Long sequence;
  private Body.@Nullable Type bodyType;
  private @Nullable Instant dueAt;
  private @Nullable Instant createdAt;
  private @Nullable Instant finishedAt;
  private @Nullable Instant firstCallAt;
  private int attempts;
  private int failures;
  private int lostInARow;
  private @Nullable String lastError;
  private List<EndedAttempt> history = List.of();

  private ExportedJob() {}

  static JsonOutput.Content write(JobView job) {
    return json -> {
      JobWriter.exported(job).writeTo(json);
      json.text("webhookId", job.incarnation().toString());
      if (job.group().isPresent() || job.debounce().isPresent()) {
        // As text, since it has more digits than many readers of JSON keep.
        json.text("sequence", Long.toString(job.envelope().sequence()));
      }
      if (job.debounce().isPresent()) {
        json.instant("firstCallAt", Instant.ofEpochMilli(job.envelope().when().firstCallAt()));
      }
      json.word("bodyType", job.envelope().bodyType());
      json.number("failures", job.progress().failures());
      json.number("leasesLostInARow", job.progress().lostInARow());
      ExportedTies.write(json, job.envelope().links(), job.progress().ties());
    };
  }

  static StoredJob read(JsonInput json) {
    return JOB.read(json, new ExportedJob(), ExportedJob::finish);
  }

  private StoredJob finish() {
    NewJob job = request.finishOn(Fields.required("topic", topic));
    Body body = Body.sharing(requireNonNullElse(bodyType, job.body().type()), job.body().shared());
    long created = Fields.required("createdAt", createdAt).toEpochMilli();
    Envelope envelope = envelopeOf(job.body(body), created);
    JobState given = Fields.required("state", state);
    Instant due = Fields.required("dueAt", dueAt);
    Status status =
        new Status(
            Lanes.of(given, envelope),
            (given.isFinished() ? Fields.required("finishedAt", finishedAt) : due).toEpochMilli(),
            Fields.required("runAt", job.runAt().orElse(null)).toEpochMilli(),
            due.toEpochMilli(),
            attempts,
            0,
            Progress.restored(attempts, failures, lostInARow, lastError, history)
                .tied(none -> ties.ofItsProgress())
                .encode());
    return new StoredJob(
        new JobKey(job.topic(), Ids.encode(Fields.required("id", job.id().orElse(null)))),
        status,
        created,
        envelope.encode(),
        body.shared());
  }

  private Envelope envelopeOf(NewJob job, long created) {
    boolean debounced = job.debounce().isPresent();
    long accepted = debounced || job.group().isPresent() ? sequenceOr(created) : 0;
    long firstCall = firstCallAt == null ? created : firstCallAt.toEpochMilli();
    Envelope envelope =
        Envelope.of(job, Fields.required("webhookId", incarnation))
            .accepted(accepted, debounced ? firstCall : 0)
            .linked(ties::addedTo);
    return ties.ofItsProgress().bodyErased() ? envelope.withoutContent() : envelope;
  }

  /** Without one, it is that of a job which a node accepted at that time. */
  private long sequenceOr(long createdMillis) {
    if (sequence != null) {
      return sequence;
    }
    if (createdMillis > Long.MAX_VALUE / SEQUENCES_IN_A_MILLI) {
      throw new InvalidInputException(
          "sequence", "is required with a createdAt after the year 2254");
    }
    return createdMillis * SEQUENCES_IN_A_MILLI;
  }

  private static long sequence(JsonInput json) {
    String text = json.string();
    if (!DIGITS.matcher(text).matches() || new BigInteger(text).bitLength() >= Long.SIZE) {
      throw json.refusal(Texts.quote(text) + " must be a whole number from 0 to " + Long.MAX_VALUE);
    }
    return Long.parseLong(text);
  }

  private static UUID uuid(JsonInput json) {
    String text = json.string();
    try {
      return UUID.fromString(text);
    } catch (IllegalArgumentException malformed) {
      throw json.refusal(Texts.quote(text) + " must be a UUID");
    }
  }
}
