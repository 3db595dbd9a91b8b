package io.delayq.cli.internal.client;

import com.fasterxml.jackson.databind.JsonNode;
import io.delayq.cli.internal.shell.CommandFailure;
import io.delayq.cli.internal.shell.Table;
import io.delayq.internal.text.Instants;
import java.time.Instant;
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
      description = "Counts the delayed jobs by when they fall due.",
      footer = {"  delayq forecast", "  delayq forecast --span month"})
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

    @Override
    Request request() {
      return Request.get("/v1/forecast", Request.ANY_OBJECT)
          .with("span", Arguments.word("--span", span, Span.class));
    }

    @Override
    void print(JsonNode forecast) {
      Instant start = Instant.parse(Table.cell(forecast, "start"));
      JsonNode topics = forecast.path("topics");
      Table table = new Table("FROM", "TOPIC", "JOBS");
      for (int step = 0; step < topics.path(0).path("counts").size(); step++) {
        Instant from = start.plusSeconds(step * forecast.path("stepSeconds").asLong());
        for (JsonNode topic : topics) {
          JsonNode count = topic.path("counts").path(step);
          if (count.asLong() > 0) {
            table.row(Instants.format(from), Table.cell(topic, "name"), count.asText());
          }
        }
      }
      table.printTo(output);
    }
  }
}
