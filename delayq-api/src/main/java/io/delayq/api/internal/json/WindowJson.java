package io.delayq.api.internal.json;

import static java.util.Objects.requireNonNullElse;

import io.delayq.internal.text.Texts;
import io.delayq.job.Window;
import java.time.LocalTime;
import java.time.ZoneId;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A window in JSON. What is written can be read again. */
final class WindowJson {
  private static final Pattern TIME =
      Pattern.compile("([01]?\\d|2[0-3]):([0-5]\\d)(?::([0-5]\\d))?");
  private static final Pattern END_OF_THE_DAY = Pattern.compile("24:00(?::00)?");

  private static final Fields<WindowJson> FIELDS =
      new Fields<WindowJson>()
          .with("days", (draft, json) -> draft.days = json.stringOrInteger())
          .with("from", (draft, json) -> draft.from = timeOfDay(json))
          .with("to", (draft, json) -> draft.to = timeOfDay(json))
          .with("zone", (draft, json) -> draft.zone = json.zone());

  private @Nullable String days;
  private LocalTime from = LocalTime.MIDNIGHT;
  private LocalTime to = LocalTime.MIDNIGHT;
  private @Nullable ZoneId zone;

  private WindowJson() {}

  static Window read(JsonInput json) {
    return FIELDS.read(json, new WindowJson(), WindowJson::finish);
  }

  static JsonOutput.Content write(Window window) {
    return json -> {
      json.text("days", window.days());
      json.text("from", window.from().toString());
      json.text("to", window.to().toString());
      json.text("zone", window.zone().getId());
    };
  }

  private Window finish() {
    Window window = Window.in(Fields.required("zone", zone)).from(from).to(to);
    return days == null ? window : window.days(days);
  }

  private static LocalTime timeOfDay(JsonInput json) {
    String text = json.scalar().strip();
    if (END_OF_THE_DAY.matcher(text).matches()) {
      return LocalTime.MIDNIGHT;
    }
    Matcher time = TIME.matcher(text);
    if (!time.matches()) {
      throw json.refusal(
          Texts.quote(text)
              + " must be a time of day from 00:00 to 24:00, such as 9:00, 18:30 or 18:30:15");
    }
    return LocalTime.of(
        Integer.parseInt(time.group(1)),
        Integer.parseInt(time.group(2)),
        Integer.parseInt(requireNonNullElse(time.group(3), "0")));
  }
}
