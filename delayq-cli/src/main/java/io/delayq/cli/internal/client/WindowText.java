package io.delayq.cli.internal.client;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.delayq.cli.internal.shell.Json;
import io.delayq.cli.internal.shell.Table;
import io.delayq.input.InvalidInputException;
import io.delayq.internal.text.Texts;
import io.delayq.internal.text.ZoneNames;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A window on one line: its days, its hours and its zone. The server judges each of them. */
final class WindowText {
  static final String EXAMPLE = "MON-FRI 9:00-18:00 Europe/Berlin";

  private static final Pattern DAYS_AND_HOURS =
      Pattern.compile("(?:([^:]+)(?: |$))?(?:(\\d+:[\\d:]+) ?- ?(\\d+:[\\d:]+))?");

  private WindowText() {}

  static ObjectNode read(String flag, String text) {
    String plain = text.strip().replaceAll("\\s+", " ");
    int lastWord = plain.lastIndexOf(' ') + 1;
    Matcher parts = DAYS_AND_HOURS.matcher(plain.substring(0, lastWord).strip());
    if (lastWord == 0 || !parts.matches()) {
      throw new InvalidInputException(
          flag,
          Texts.quote(text) + " must be days, hours or both, and then a zone: '" + EXAMPLE + "'");
    }
    String zone = plain.substring(lastWord);
    ZoneNames.parse(flag, zone);
    return Json.object()
        .put("days", parts.group(1))
        .put("from", parts.group(2))
        .put("to", parts.group(3))
        .put("zone", zone);
  }

  static String of(JsonNode window) {
    return "%s %s-%s %s"
        .formatted(
            Table.cell(window, "days"),
            Table.cell(window, "from"),
            Table.cell(window, "to"),
            Table.cell(window, "zone"));
  }
}
