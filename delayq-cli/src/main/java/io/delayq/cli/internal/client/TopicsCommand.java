package io.delayq.cli.internal.client;

import com.fasterxml.jackson.databind.JsonNode;
import io.delayq.cli.internal.shell.Output;
import io.delayq.cli.internal.shell.Table;
import io.delayq.job.JobState;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
    name = "topics",
    description = "Lists the topics with their counts, or shows one with its settings.",
    footer = {"  delayq topics", "  delayq topics orders"})
final class TopicsCommand extends ClientCommand {
  @Parameters(arity = "0..1", paramLabel = "TOPIC", description = "The one topic to show.")
  @Nullable String name;

  @Override
  void run(ApiClient api) {
    if (name == null) {
      JsonNode reply = api.call(Request.get("/v1/topics", "topics"));
      output.document(reply);
      printAll(reply.path("topics"), output);
    } else {
      JsonNode topic = api.call(Request.get(Request.topic(name), "counts"));
      output.document(topic);
      Table.ofFields(topic, field -> false).printTo(output);
    }
  }

  static void printAll(JsonNode topics, Output output) {
    List<String> headings = new ArrayList<>(List.of("TOPIC"));
    Stream.of(JobState.values()).forEach(state -> headings.add(state.name()));
    headings.add("NOTES");
    Table table = new Table(headings.toArray(String[]::new));
    for (JsonNode topic : topics) {
      List<String> cells = new ArrayList<>(List.of(Table.cell(topic, "name")));
      new ListCommand.States().forEach(state -> cells.add(Table.cell(topic.path("counts"), state)));
      cells.add(notes(topic));
      table.row(cells.toArray(String[]::new));
    }
    table.printTo(output);
  }

  private static String notes(JsonNode topic) {
    List<String> notes = new ArrayList<>(SettingsText.of(topic));
    SettingsText.of(topic.path("groups")).forEach(rule -> notes.add("groups: " + rule));
    if (topic.has("breaker")) {
      notes.add("breaker");
    }
    if (topic.path("eraseBody").asBoolean()) {
      notes.add("erases bodies");
    }
    if (topic.has("window")) {
      notes.add("window " + WindowText.of(topic.path("window")));
    }
    if (topic.has("onDead")) {
      notes.add("on dead: " + Table.cell(topic.path("onDead"), "topic"));
    }
    if (topic.path("retrying").asLong() > 0) {
      String bound = topic.path("retryingExact").asBoolean() ? "" : "at least ";
      notes.add(bound + Table.cell(topic, "retrying") + " retrying");
    }
    if (topic.has("awaitsWorkerSince")) {
      notes.add("awaits a worker");
    }
    if (!topic.path("countsExact").asBoolean()) {
      notes.add("large counts are capped");
    }
    return String.join(", ", notes);
  }
}
