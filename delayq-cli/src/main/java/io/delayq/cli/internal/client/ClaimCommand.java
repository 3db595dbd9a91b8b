package io.delayq.cli.internal.client;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.delayq.cli.internal.shell.Json;
import io.delayq.cli.internal.shell.Output;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "claim",
    description = "Leases due jobs that have no URL, as a worker does.",
    footer = {"  delayq claim mail --wait 20s --lease 5m --json | jq -c '.jobs[]'"})
final class ClaimCommand extends CallCommand {
  @Parameters(paramLabel = "TOPIC", description = "The topic to take jobs from.")
  String topic = "";

  @Option(names = "--max", paramLabel = "N", description = "At most this many. Default: 1")
  @Nullable String max;

  @Option(
      names = "--wait",
      paramLabel = "DURATION",
      description = "For a job to fall due, up to 60s. Default: 0s")
  @Nullable String wait;

  @Option(names = "--lease", paramLabel = "DURATION", description = "How long to hold them.")
  @Nullable String lease;

  @Option(names = "--worker", paramLabel = "NAME", description = "What the jobs show as heldBy.")
  @Nullable String worker;

  /** Above the longest wait. */
  @Override
  Duration defaultTimeout() {
    return Duration.ofSeconds(90);
  }

  @Override
  Request request() {
    ObjectNode claim =
        Json.object()
            .put("max", Arguments.count("--max", max))
            .put("wait", Arguments.duration("--wait", wait))
            .put("lease", Arguments.duration("--lease", lease))
            .put("worker", worker);
    return Request.post(Request.topic(topic) + "/claim", claim, "jobs");
  }

  @Override
  void print(JsonNode reply) {
    for (JsonNode job : reply.path("jobs")) {
      JobText.print(job, output);
      output.line("");
    }
    output.line("Claimed " + Output.counted(reply.path("jobs").size(), "job"));
  }
}
