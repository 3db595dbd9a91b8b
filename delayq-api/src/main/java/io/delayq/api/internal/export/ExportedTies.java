package io.delayq.api.internal.export;

import io.delayq.api.internal.json.Fields;
import io.delayq.api.internal.json.JsonInput;
import io.delayq.api.internal.json.JsonOutput;
import io.delayq.input.InvalidInputException;
import io.delayq.internal.codec.BatchTally;
import io.delayq.internal.codec.Links;
import io.delayq.internal.codec.Ties;
import io.delayq.internal.text.Ids;
import io.delayq.internal.text.Names;
import io.delayq.internal.text.Texts;
import io.delayq.store.JobKey;
import java.time.Duration;
import java.time.Instant;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What ties an exported job to other jobs and to its window, much of which the API does not show.
 */
final class ExportedTies {
  private static final Pattern BATCH = Pattern.compile("\\p{XDigit}{16}");

  static final Fields<ExportedTies> FIELDS =
      new Fields<ExportedTies>()
          .with("follows", (draft, json) -> draft.follows = Part.read(json, Part.JOB, Part::job))
          .with(
              "followedBy",
              (draft, json) -> draft.followedBy = Part.read(json, Part.JOB, Part::job))
          .with(
              "alarmed",
              (draft, json) ->
                  draft.alarmed = json.list(topic -> Names.requireName("alarmed", topic.string())))
          .with(
              "followsGroup",
              (draft, json) -> draft.followsGroup = Ids.require("followsGroup", json.string()))
          .with("changedBy", (draft, json) -> draft.changedBy = ExportedAttempt.text(json))
          .with("bodyErased", (draft, json) -> draft.bodyErased = json.flag())
          .with("raisesAlarm", (draft, json) -> draft.raisesAlarm = json.flag())
          .with(
              "member", (draft, json) -> draft.member = Part.read(json, Part.MEMBER, Part::member))
          .with(
              "awaited",
              (draft, json) -> draft.awaited = Part.read(json, Part.AWAITED, Part::awaited))
          .with("tally", (draft, json) -> draft.tally = tally(json))
          .with("dueButForWindow", (draft, json) -> draft.dueButForWindow = json.instant());

  private @Nullable JobKey follows;
  private @Nullable JobKey followedBy;
  private List<String> alarmed = List.of();
  private @Nullable String followsGroup;
  private @Nullable String changedBy;
  private boolean bodyErased;
  private boolean raisesAlarm;
  private Links.@Nullable Member member;
  private Links.@Nullable Awaited awaited;
  private @Nullable BatchTally tally;
  private @Nullable Instant dueButForWindow;

  /** The fields of the objects that name a job or a batch. */
  private static final class Part {
    static final Fields<Part> JOB =
        new Fields<Part>()
            .with("topic", (draft, json) -> draft.topic = Names.requireName("topic", json.string()))
            .with("id", (draft, json) -> draft.id = Ids.require("id", json.string()));
    static final Fields<Part> MEMBER =
        JOB.with("batch", Part::readBatch)
            .with("index", (draft, json) -> draft.index = json.count());
    static final Fields<Part> AWAITED =
        new Fields<Part>()
            .with("batch", Part::readBatch)
            .with("delay", (draft, json) -> draft.delay = json.duration());

    @Nullable String topic;
    @Nullable String id;
    @Nullable Long batch;
    @Nullable Integer index;
    Duration delay = Duration.ZERO;

    static <T> T read(JsonInput json, Fields<Part> fields, Function<Part, T> finish) {
      return fields.read(json, new Part(), finish);
    }

    void readBatch(JsonInput json) {
      if (!BATCH.matcher(json.string()).matches()) {
        throw json.refusal(Texts.quote(json.string()) + " must be 16 hex digits");
      }
      batch = HexFormat.fromHexDigitsToLong(json.string());
    }

    JobKey job() {
      return new JobKey(Fields.required("topic", topic), Ids.encode(Fields.required("id", id)));
    }

    Links.Member member() {
      return new Links.Member(
          job(), Fields.required("batch", batch), Fields.required("index", index));
    }

    Links.Awaited awaited() {
      return new Links.Awaited(Fields.required("batch", batch), delay);
    }
  }

  /** Writes those that the API does not. */
  static void write(JsonOutput json, Links links, Ties ties) {
    if (!links.alarmed().isEmpty()) {
      json.texts("alarmed", links.alarmed());
    }
    Optional.ofNullable(links.followsGroup()).ifPresent(group -> json.text("followsGroup", group));
    if (ties.raisesAlarm()) {
      json.flag("raisesAlarm", true);
    }
    Optional.ofNullable(links.member()).ifPresent(place -> json.object("member", write(place)));
    Optional.ofNullable(links.awaited()).ifPresent(batch -> json.object("awaited", write(batch)));
    Optional.ofNullable(ties.tally()).ifPresent(tally -> json.text("tally", tally.marks()));
    Optional.ofNullable(ties.dueButForWindow())
        .ifPresent(due -> json.instant("dueButForWindow", due));
  }

  private static JsonOutput.Content write(Links.Member place) {
    return json -> {
      json.text("topic", place.follower().topic());
      json.text("id", Ids.decode(place.follower().id()));
      json.text("batch", HexFormat.of().toHexDigits(place.batch()));
      json.number("index", place.index());
    };
  }

  private static JsonOutput.Content write(Links.Awaited awaited) {
    return json -> {
      json.text("batch", HexFormat.of().toHexDigits(awaited.batch()));
      json.duration("delay", awaited.delay());
    };
  }

  Links addedTo(Links links) {
    return links.following(follows, followsGroup, alarmed).as(member).awaiting(awaited);
  }

  Ties ofItsProgress() {
    return new Ties(null, dueButForWindow, raisesAlarm, followedBy, tally, changedBy, bodyErased);
  }

  private static BatchTally tally(JsonInput json) {
    try {
      return new BatchTally(json.string());
    } catch (InvalidInputException invalid) {
      throw invalid.about("tally");
    }
  }
}
