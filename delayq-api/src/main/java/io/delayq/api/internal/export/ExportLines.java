package io.delayq.api.internal.export;

import static io.delayq.api.internal.json.JsonOutput.renderAscii;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.delayq.api.internal.json.Fields;
import io.delayq.api.internal.json.JsonInput;
import io.delayq.api.internal.json.JsonOutput;
import io.delayq.api.internal.json.UnreadableJsonException;
import io.delayq.api.internal.json.Words;
import io.delayq.input.InvalidInputException;
import io.delayq.internal.codec.UnreadableException;
import io.delayq.internal.rules.JobView;
import io.delayq.internal.text.Texts;
import io.delayq.internal.transfer.Entry;
import io.delayq.store.StoredJob;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.regex.Pattern;

/** The lines of an export, in the API's own JSON. docs/moving.md describes them. */
public final class ExportLines {
  private static final String FORMAT = "delayq-export";
  private static final int VERSION = 1;
  private static final Pattern SECRET = Pattern.compile("whsec_[\\w+/=]+");

  private static final Fields<List<Line>> LINE =
      new Fields<List<Line>>()
          .with("job", item(json -> new Entry.Row(ExportedJob.read(json))))
          .with("schedule", item(ExportedSetup::readSchedule))
          .with("topic", item(ExportedSetup::readTopic))
          .with("group", item(ExportedGroup::read))
          .with("key", item(ExportedSetup::readKey))
          .with("stored", item(ExportedBytes::read))
          .with("end", (found, json) -> found.add(new End(json.count())));

  /** Any line but the first. */
  public sealed interface Line {}

  /** A line that holds an entry. */
  public record Item(Entry entry) implements Line {}

  /** The last line, which counts the entries. */
  public record End(long entries) implements Line {}

  private ExportLines() {}

  /** The first line. Like all that are written it is ASCII, and has no line end. */
  public static byte[] start(Instant now) {
    return renderAscii(
        json -> {
          json.text("format", FORMAT);
          json.number("version", VERSION);
          json.instant("exportedAt", now);
        });
  }

  /** A line that {@link #read} turns into exactly this entry. */
  public static byte[] of(Entry entry, Instant now) {
    return readable(entry, now)
        .orElseGet(() -> renderAscii(json -> json.object("stored", ExportedBytes.write(entry))));
  }

  /** The last line. */
  public static byte[] end(long entries) {
    return renderAscii(json -> json.number("end", entries));
  }

  /** Refuses a first line that is not that of an export which this release can read. */
  public static void checkStart(String line) {
    Map<String, String> fields = new HashMap<>();
    try {
      JsonInput.read(
          line.getBytes(UTF_8),
          json ->
              json.object(
                  name ->
                      fields.put(
                          name,
                          json.isString() ? json.string() : new String(json.verbatim(), UTF_8)),
                  () -> fields));
    } catch (UnreadableJsonException | InvalidInputException notAnObject) {
      fields.clear();
    }
    if (!FORMAT.equals(fields.get("format"))) {
      throw new InvalidInputException(
          "the line",
          "is not the start of an export; for a file of new jobs use delayq add --file");
    }
    String version = fields.getOrDefault("version", "");
    if (!version.equals(String.valueOf(VERSION))) {
      throw new InvalidInputException(
          "version",
          "is "
              + Texts.quote(version)
              + ", and this release reads "
              + VERSION
              + "; upgrade DelayQ");
    }
  }

  /**
   * Reads any line but the first.
   *
   * @throws InvalidInputException if it is broken
   */
  public static Line read(String line) {
    try {
      return read(line.getBytes(UTF_8));
    } catch (UnreadableJsonException | InvalidInputException broken) {
      String cause =
          SECRET
              .matcher(String.valueOf(broken.getMessage()))
              .replaceAll("whsec_...")
              .replaceFirst("^(the )?request ", "the line ")
              .replace("line 1, column", "column");
      String[] subjectAndRest = cause.split(" ", 2);
      throw new InvalidInputException(subjectAndRest[0], subjectAndRest[1]);
    }
  }

  private static Line read(byte[] line) {
    List<Line> found =
        JsonInput.read(line, json -> LINE.read(json, new ArrayList<>(), lines -> lines));
    if (found.size() != 1) {
      throw new InvalidInputException(
          JsonInput.REQUEST, "must hold one job, schedule, topic, group or key");
    }
    return found.get(0);
  }

  /** Reading it back here is what makes every export whole, whatever the store held. */
  private static Optional<byte[]> readable(Entry entry, Instant now) {
    if (EnumSet.of(Entry.Kind.RERUN, Entry.Kind.TOKEN, Entry.Kind.AUDIT).contains(entry.kind())) {
      return Optional.empty();
    }
    try {
      byte[] line = renderAscii(json -> json.object(Words.of(entry.kind()), contentOf(entry, now)));
      return read(line).equals(new Item(entry)) ? Optional.of(line) : Optional.empty();
    } catch (UnreadableException | InvalidInputException | UnreadableJsonException cannotBeSaid) {
      return Optional.empty();
    }
  }

  private static JsonOutput.Content contentOf(Entry entry, Instant now) {
    if (entry instanceof Entry.Value value) {
      return ExportedSetup.write(value);
    }
    if (entry instanceof Entry.OfGroup group) {
      return ExportedGroup.write(group);
    }
    StoredJob row = ((Entry.Row) entry).job();
    return entry.kind() == Entry.Kind.SCHEDULE
        ? ExportedSetup.writeSchedule(row)
        : ExportedJob.write(JobView.of(row, now.toEpochMilli()));
  }

  private static BiConsumer<List<Line>, JsonInput> item(Function<JsonInput, Entry> reader) {
    return (found, json) -> found.add(new Item(reader.apply(json)));
  }
}
