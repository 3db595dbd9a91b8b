package io.delayq.cli.internal.client;

import com.fasterxml.jackson.databind.JsonNode;
import io.delayq.cli.internal.shell.Output;
import io.delayq.cli.internal.shell.Table;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
    name = "schedules",
    description = "Lists the schedules, or shows one with its job and next times.",
    footer = {"  delayq schedules", "  delayq schedules nightly-report"})
final class SchedulesCommand extends ClientCommand {
  @Parameters(arity = "0..1", paramLabel = "NAME", description = "The one schedule to show.")
  @Nullable String name;

  @Override
  void run(ApiClient api) {
    if (name == null) {
      JsonNode reply = api.call(Request.get("/v1/schedules", "schedules"));
      output.document(reply);
      printAll(reply.path("schedules"));
    } else {
      JsonNode schedule = api.call(Request.get(Request.schedule(name), "job"));
      output.document(schedule);
      print(schedule, output);
    }
  }

  static void print(JsonNode schedule, Output output) {
    Table.ofFields(schedule, "job"::equals).printTo(output);
    output.line("");
    Table.ofFields(schedule.path("job"), JobText.REQUEST::contains).printTo(output);
    JobText.printRequest(schedule.path("job"), output);
  }

  /** Its next instant, or why there is none. */
  static String next(JsonNode schedule) {
    return schedule.path("paused").asBoolean()
        ? "paused"
        : schedule.path("next").path(0).asText("ended");
  }

  private void printAll(JsonNode schedules) {
    Table table = new Table("NAME", "TOPIC", "WHEN", "ZONE", "NEXT", "LAST JOB", "LAST ERROR");
    for (JsonNode schedule : schedules) {
      table.row(
          Table.cell(schedule, "name"),
          Table.cell(schedule, "topic"),
          when(schedule),
          Table.cell(schedule, "zone"),
          next(schedule),
          Table.cell(schedule.path("lastJob"), "state"),
          Table.shortCell(schedule.path("lastJob"), "lastError"));
    }
    table.printTo(output);
  }

  private static String when(JsonNode schedule) {
    if (schedule.has("every")) {
      return "every " + Table.cell(schedule, "every");
    }
    String dialect = schedule.has("dialect") ? " (" + Table.cell(schedule, "dialect") + ")" : "";
    return Table.cell(schedule, "cron") + dialect;
  }
}
