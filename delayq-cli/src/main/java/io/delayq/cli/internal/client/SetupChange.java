package io.delayq.cli.internal.client;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.delayq.cli.internal.shell.Json;
import io.delayq.cli.internal.shell.Output;
import io.delayq.cli.internal.shell.Table;
import io.delayq.internal.text.Texts;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/**
 * One call that brings a topic or a schedule in line with a file.
 *
 * @param before the API's reply for it now, or the missing node
 * @param after the same, once the call is made
 */
record SetupChange(String kind, String name, Request request, JsonNode before, JsonNode after) {
  /** What replies have that no file sets. */
  private static final Set<String> REPORTED =
      Set.of(
          "name",
          "changed",
          "warnings",
          "next",
          "lastJob",
          "counts",
          "countsExact",
          "retrying",
          "retryingExact",
          "oldestReadyAt",
          "awaitsWorkerSince");

  String action() {
    return before.isMissingNode() ? "create" : after.isMissingNode() ? "remove" : "change";
  }

  ObjectNode toJson() {
    ObjectNode change = Json.object().put("kind", kind).put("name", name).put("action", action());
    return change.set("fields", differences());
  }

  void print(boolean made, Output output) {
    output.line(
        (made ? StringUtils.capitalize(action()) + "d " : "Would " + action() + " ")
            + kind
            + " "
            + name);
    if (after.isMissingNode()) {
      return;
    }
    ObjectNode differences = differences();
    for (Map.Entry<String, JsonNode> field : differences.properties()) {
      String from = before.isMissingNode() ? "" : shown(field.getValue().path("from")) + " -> ";
      output.line("  " + field.getKey() + ": " + from + shown(field.getValue().path("to")));
    }
    if (differences.isEmpty()) {
      output.line("  a value that replies do not show, such as a credential");
    }
  }

  private ObjectNode differences() {
    Map<String, String> from = Table.fields(before, REPORTED::contains);
    Map<String, String> to = Table.fields(after, REPORTED::contains);
    ObjectNode differences = Json.object();
    Stream.concat(to.keySet().stream(), from.keySet().stream())
        .filter(field -> !Objects.equals(from.get(field), to.get(field)))
        .forEach(
            field ->
                differences.putObject(field).put("from", from.get(field)).put("to", to.get(field)));
    return differences;
  }

  private static String shown(JsonNode value) {
    return Texts.bounded(value.asText("(none)"), 200);
  }
}
