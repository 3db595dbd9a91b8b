package io.delayq.cli.internal.client;

import static java.util.stream.Collectors.toMap;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import io.delayq.cli.internal.shell.CommandFailure;
import io.delayq.cli.internal.shell.Table;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** A command that shows a reading of the whole store, which the server's callers share. */
abstract class ReadingCommand extends CallCommand {
  /** The server waits 0.7 seconds for a first reading, and then answers without one. */
  private static final int MOST_CALLS = 40;

  @Override
  final JsonNode call(ApiClient api) {
    for (int calls = 0; calls < MOST_CALLS; calls++) {
      JsonNode reading = super.call(api);
      if (reading.has("countedAt")) {
        return reading;
      }
    }
    throw new CommandFailure("the server is still counting; try again later");
  }

  @Command(
      name = "overview",
      description = "Shows all topics' counts, and the risks that the store runs.",
      footer = {"  delayq overview"})
  static final class Overview extends ReadingCommand {
    @Override
    Request request() {
      return Request.get("/v1/overview", Request.ANY_OBJECT);
    }

    @Override
    void print(JsonNode overview) {
      TopicsCommand.printAll(overview.path("topics"), output);
      output.line("");
      output.line("Counted at " + Table.cell(overview, "countedAt"));
      overview.path("risks").forEach(risk -> output.line("Risk: " + risk.asText()));
    }
  }

  @Command(
      name = "forecast",
      description =
          "Counts the delayed jobs, and those that schedules will make, by when they fall due.",
      footer = {"  delayq forecast", "  delayq forecast --span month --zone Europe/Berlin"})
  static final class Forecast extends ReadingCommand {
    private enum Span {
      HOUR,
      DAY,
      MONTH
    }

    @Option(
        names = "--span",
        paramLabel = "SPAN",
        description = "An hour by minutes, a day (the default) by half hours, or a month by days.")
    String span = "day";

    @Option(
        names = "--zone",
        paramLabel = "ZONE",
        description = "The zone of a month's days. Default: UTC")
    @Nullable String zone;

    @Override
    Request request() {
      return Request.get("/v1/forecast", Request.ANY_OBJECT)
          .with("span", Arguments.word("--span", span, Span.class))
          .with("zone", zone);
    }

    @Override
    void print(JsonNode forecast) {
      Map<String, JsonNode> delayed = countsByTopic(forecast.path("topics"));
      Map<String, JsonNode> scheduled = countsByTopic(forecast.path("scheduled"));
      Set<String> topics = new TreeSet<>(delayed.keySet());
      topics.addAll(scheduled.keySet());
      Table table = new Table("FROM", "TOPIC", "JOBS", "SCHEDULED");
      for (int step = 0; step < forecast.path("starts").size(); step++) {
        String from = forecast.path("starts").path(step).asText();
        for (String topic : topics) {
          long jobs = countOf(delayed, topic, step);
          long toCome = countOf(scheduled, topic, step);
          if (jobs + toCome > 0) {
            table.row(from, topic, Long.toString(jobs), Long.toString(toCome));
          }
        }
      }
      table.printTo(output);
      if (!forecast.path("scheduledExact").asBoolean()) {
        output.warn(
            "a schedule has more instants than were counted, so its later ones are missing");
      }
    }

    private static Map<String, JsonNode> countsByTopic(JsonNode topics) {
      return topics
          .valueStream()
          .collect(toMap(topic -> Table.cell(topic, "name"), topic -> topic.path("counts")));
    }

    private static long countOf(Map<String, JsonNode> counts, String topic, int step) {
      return counts.getOrDefault(topic, MissingNode.getInstance()).path(step).asLong();
    }
  }
}
