package io.delayq.cli.internal.client;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.util.RawValue;
import io.delayq.cli.internal.shell.Json;
import io.delayq.cli.internal.shell.Output;
import io.delayq.cli.internal.shell.Table;
import io.delayq.cli.internal.shell.TextLines;
import io.delayq.input.InvalidInputException;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
    name = "settle",
    description = "Completes, fails or releases many claimed jobs at once.",
    footer = {
      "  delayq claim mail --max 100 --json \\",
      "      | jq -c '.jobs[] | {id, leaseToken, outcome: \"complete\"}' | delayq settle mail -"
    })
final class SettleCommand extends CallCommand {
  @Parameters(index = "0", paramLabel = "TOPIC", description = "The jobs' topic.")
  String topic = "";

  @Parameters(
      index = "1",
      paramLabel = "FILE",
      description = "JSON Lines, each with id, leaseToken and outcome; - is standard input.")
  Path file = Path.of("");

  @Override
  Request request() {
    ObjectNode body = Json.object();
    ArrayNode entries = body.putArray("jobs");
    for (String line : TextLines.readAll(file.toString(), Upload.BATCH_JOBS)) {
      if (!Json.isObject(line)) {
        throw new InvalidInputException(
            "entry " + (entries.size() + 1), "must be one JSON object on one line");
      }
      entries.addRawValue(new RawValue(line));
    }
    return Request.post(Request.topic(topic) + "/settle", body, "jobs");
  }

  @Override
  void print(JsonNode reply) {
    List<JsonNode> lost =
        reply.path("jobs").valueStream().filter(job -> !job.path("accepted").asBoolean()).toList();
    output.line("Settled " + Output.counted(reply.path("jobs").size() - lost.size(), "job"));
    lost.forEach(job -> output.error("the lease no longer holds " + Table.cell(job, "id")));
  }
}
