package io.delayq.api.internal.export;

import io.delayq.api.internal.json.Fields;
import io.delayq.api.internal.json.JobReader;
import io.delayq.api.internal.json.JsonInput;
import io.delayq.api.internal.json.JsonOutput;
import io.delayq.input.InvalidInputException;
import io.delayq.internal.group.GroupId;
import io.delayq.internal.loop.Fullness;
import io.delayq.internal.text.Ids;
import io.delayq.internal.text.Names;
import io.delayq.internal.transfer.Entry;
import io.delayq.internal.transfer.Entry.Kind;
import io.delayq.store.Bytes;
import io.delayq.store.JobKey;
import io.delayq.store.Lane;
import io.delayq.store.Status;
import io.delayq.store.StoredJob;
import io.delayq.store.TopicLane;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** An entry as it was stored, for one that JSON cannot say exactly: a damaged one, for instance. */
final class ExportedBytes {
  private static final Fields<ExportedBytes> STORED =
      new Fields<ExportedBytes>()
          .with("kind", (draft, json) -> draft.kind = json.choice(Kind.values()))
          .with("topic", (draft, json) -> draft.topic = Names.requireName("topic", json.string()))
          .with("id", (draft, json) -> draft.id = json.string())
          .with("lane", (draft, json) -> draft.lane = lane(json))
          .with("sortAt", (draft, json) -> draft.sortAt = json.instant().toEpochMilli())
          .with("runAt", (draft, json) -> draft.runAt = json.instant().toEpochMilli())
          .with("dueAt", (draft, json) -> draft.dueAt = json.instant().toEpochMilli())
          .with("createdAt", (draft, json) -> draft.createdAt = json.instant().toEpochMilli())
          .with("attempts", (draft, json) -> draft.attempts = json.count())
          .with("progress", (draft, json) -> draft.progress = JobReader.base64(json))
          .with("content", (draft, json) -> draft.content = JobReader.base64(json))
          .with("body", (draft, json) -> draft.body = JobReader.base64(json));

  private @Nullable Kind kind;
  private @Nullable String topic;
  private @Nullable String id;
  private @Nullable Lane lane;
  private long sortAt;
  private long runAt;
  private long dueAt;
  private long createdAt;
  private int attempts;
  private Bytes progress = Bytes.EMPTY;
  private @Nullable Bytes content;
  private Bytes body = Bytes.EMPTY;

  private ExportedBytes() {}

  static JsonOutput.Content write(Entry entry) {
    return json -> {
      json.word("kind", entry.kind());
      if (entry instanceof Entry.Value value) {
        json.text("id", value.name());
        json.base64("content", value.bytes());
      } else if (entry instanceof Entry.OfGroup settings) {
        json.text("topic", settings.group().topic());
        json.text("id", settings.group().name());
        json.base64("content", settings.bytes());
      } else {
        writeRow(json, (Entry.Row) entry);
      }
    };
  }

  static Entry read(JsonInput json) {
    return STORED.read(json, new ExportedBytes(), ExportedBytes::finish);
  }

  private static void writeRow(JsonOutput json, Entry.Row row) {
    StoredJob job = row.job();
    if (row.kind() == Kind.JOB) {
      json.text("topic", job.key().topic());
    }
    json.text("id", Ids.decode(job.key().id()));
    json.number("lane", job.status().lane().code());
    json.instant("sortAt", Instant.ofEpochMilli(job.status().sortAt()));
    json.instant("runAt", Instant.ofEpochMilli(job.status().runAt()));
    json.instant("dueAt", Instant.ofEpochMilli(job.status().dueAt()));
    json.instant("createdAt", Instant.ofEpochMilli(job.createdAt()));
    json.number("attempts", job.status().attempts());
    json.base64("progress", job.status().progress());
    json.base64("content", job.envelope());
    json.base64("body", job.body());
  }

  private Entry finish() {
    Kind given = Fields.required("kind", kind);
    if (given == Kind.GROUP) {
      return new Entry.OfGroup(
          new GroupId(
              Fields.required("topic", topic), Ids.require("id", Fields.required("id", id))),
          Fields.required("content", content));
    }
    String name = storedId(given, Fields.required("id", id));
    Bytes bytes = Fields.required("content", content);
    if (given == Kind.TOPIC || given == Kind.KEY) {
      return new Entry.Value(given, name, bytes);
    }
    JobKey key =
        new JobKey(
            given.lane().map(TopicLane::topic).orElseGet(() -> Fields.required("topic", topic)),
            name);
    if (given.lane().filter(own -> own.lane() != lane).isPresent()) {
      throw new InvalidInputException("lane", "is not the one for this kind");
    }
    Status status =
        new Status(Fields.required("lane", lane), sortAt, runAt, dueAt, attempts, 0, progress);
    return new Entry.Row(new StoredJob(key, status, createdAt, bytes, body));
  }

  private static String storedId(Kind kind, String id) {
    String mark = Fullness.BEFORE_NEW_JOBS;
    return switch (kind) {
      case JOB -> Ids.encode(Ids.require("id", id));
      case RERUN -> mark + Names.requireName("id", id.replaceFirst("^" + mark, ""));
      default -> Names.requireName("id", id);
    };
  }

  private static Lane lane(JsonInput json) {
    return Lane.ofCode(json.integer())
        .filter(known -> !known.isLeased())
        .orElseThrow(() -> json.refusal("is not one in which a job waits or has finished"));
  }
}
