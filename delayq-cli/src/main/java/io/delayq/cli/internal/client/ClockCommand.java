package io.delayq.cli.internal.client;

import com.fasterxml.jackson.databind.JsonNode;
import io.delayq.cli.internal.shell.Json;
import io.delayq.cli.internal.shell.Table;
import io.delayq.internal.text.Durations;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
    name = "advance-clock",
    description = "Moves the clock of a server that has --test-clock forward.",
    footer = {"  delayq advance-clock 30m"})
final class ClockCommand extends ClientCommand {
  @Parameters(paramLabel = "DURATION", description = "How much time to skip.")
  String skipped = "";

  @Override
  void run(ApiClient api) {
    String move =
        Json.write(
            Json.object().put("advance", Arguments.checked("DURATION", skipped, Durations::parse)));
    try {
      JsonNode clock = api.call(Request.post("/v1/clock", move, "now"));
      output.document(clock);
      output.line("It is now " + Table.cell(clock, "now"));
      output.warnings("", clock);
    } catch (FailedCall failed) {
      if (!failed.has("route_not_found")) {
        throw failed;
      }
      output.fail(
          failed.problem(),
          "the server has no test clock; start it with --store memory: --test-clock");
    }
  }
}
