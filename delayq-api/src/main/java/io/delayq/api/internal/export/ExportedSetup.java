package io.delayq.api.internal.export;

import io.delayq.api.internal.json.Disclosure;
import io.delayq.api.internal.json.Fields;
import io.delayq.api.internal.json.JsonInput;
import io.delayq.api.internal.json.JsonOutput;
import io.delayq.api.internal.json.ScheduleReader;
import io.delayq.api.internal.json.ScheduleWriter;
import io.delayq.api.internal.json.TemplateWriter;
import io.delayq.api.internal.json.TopicJson;
import io.delayq.internal.codec.KeyCodec;
import io.delayq.internal.codec.ScheduleCodec;
import io.delayq.internal.codec.TopicCodec;
import io.delayq.internal.schedule.ScheduleMarks;
import io.delayq.internal.schedule.ScheduleRow;
import io.delayq.internal.text.Ids;
import io.delayq.internal.text.Names;
import io.delayq.internal.text.Times;
import io.delayq.internal.transfer.Entry;
import io.delayq.internal.transfer.Entry.Kind;
import io.delayq.schedule.Schedule;
import io.delayq.signing.SigningKey;
import io.delayq.store.Bytes;
import io.delayq.store.StoredJob;
import java.time.Instant;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Topics' settings, keys and schedules in an export, each as the request that would set it. */
final class ExportedSetup {
  private static final Fields<ExportedSetup> NAMED =
      new Fields<ExportedSetup>()
          .with("name", (draft, json) -> draft.name = Names.requireName("name", json.string()));

  private static final Fields<ExportedSetup> TOPIC =
      NAMED.including(TopicJson.SETTINGS, draft -> draft.settings);

  private static final Fields<ExportedSetup> KEY =
      NAMED.with("secrets", (draft, json) -> draft.secrets = json.list(JsonInput::string));

  private static final Fields<ExportedSetup> SCHEDULE =
      NAMED
          .with("createdAt", (draft, json) -> draft.createdAt = json.instant())
          .with("lastAt", (draft, json) -> draft.lastAt = json.instant())
          .with("pauseHeld", (draft, json) -> draft.pauseHeld = json.flag())
          .with(
              "lastRun",
              (draft, json) -> draft.lastRun = Ids.encode(Ids.require("lastRun", json.string())))
          .with("nextAt", (draft, json) -> draft.nextAt = json.instant())
          .with(
              "definition",
              (draft, json) -> draft.definition = json.isString() ? null : json.verbatim());

  private final TopicJson settings = new TopicJson();
  private @Nullable String name;
  private List<String> secrets = List.of();
  private @Nullable Instant createdAt;
  private Instant lastAt = Instant.EPOCH;
  private @Nullable Instant nextAt;
  private boolean pauseHeld;
  private @Nullable String lastRun;
  private byte @Nullable [] definition;

  private ExportedSetup() {}

  static JsonOutput.Content write(Entry.Value value) {
    return json -> {
      json.text("name", value.name());
      if (value.kind() == Kind.TOPIC) {
        TopicJson.writeSettings(json, TopicCodec.decode(value.bytes()), Disclosure.EXACT);
      } else {
        json.texts(
            "secrets",
            KeyCodec.decode(value.bytes()).secrets().stream()
                .map(secret -> "whsec_" + Base64.getEncoder().encodeToString(secret.bytes()))
                .toList());
      }
    };
  }

  static JsonOutput.Content writeSchedule(StoredJob row) {
    Schedule schedule = ScheduleCodec.decode(row.key().id(), row.envelope(), row.body());
    ScheduleMarks marks = ScheduleMarks.decode(row.status().progress());
    JsonOutput.Content job = TemplateWriter.template(schedule.job(), Disclosure.EXACT);
    return json -> {
      json.text("name", schedule.name());
      json.instant("createdAt", Instant.ofEpochMilli(row.createdAt()));
      if (row.status().runAt() > 0) {
        json.instant("lastAt", Instant.ofEpochMilli(row.status().runAt()));
      }
      if (!schedule.isPaused()) {
        json.instant("nextAt", Instant.ofEpochMilli(row.status().dueAt()));
      }
      if (marks.held()) {
        json.flag("pauseHeld", true);
      }
      Optional.ofNullable(marks.lastRun()).ifPresent(id -> json.text("lastRun", id));
      json.object(
          "definition", definition -> ScheduleWriter.writeDefinition(definition, schedule, job));
    };
  }

  static Entry readTopic(JsonInput json) {
    return TOPIC.read(
        json,
        new ExportedSetup(),
        draft ->
            draft.value(
                Kind.TOPIC,
                TopicCodec.encode(
                    draft.settings.appliedToTheDefaults(Fields.required("name", draft.name)))));
  }

  static Entry readKey(JsonInput json) {
    return KEY.read(
        json,
        new ExportedSetup(),
        draft ->
            draft.value(
                Kind.KEY, KeyCodec.encode(SigningKey.parse(draft.secrets.toArray(String[]::new)))));
  }

  static Entry readSchedule(JsonInput json) {
    return SCHEDULE.read(json, new ExportedSetup(), ExportedSetup::schedule);
  }

  private Entry value(Kind kind, Bytes bytes) {
    return new Entry.Value(kind, Fields.required("name", name), bytes);
  }

  private Entry schedule() {
    Schedule schedule =
        ScheduleReader.read(
            Fields.required("name", name), Fields.required("definition", definition));
    return new Entry.Row(
        ScheduleRow.of(
                schedule,
                Fields.required("createdAt", createdAt).toEpochMilli(),
                schedule.isPaused() ? Times.LAST : Fields.required("nextAt", nextAt).toEpochMilli(),
                lastAt.toEpochMilli(),
                0)
            .with(new ScheduleMarks(pauseHeld, lastRun))
            .stored());
  }
}
