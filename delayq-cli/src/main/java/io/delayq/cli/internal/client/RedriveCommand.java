package io.delayq.cli.internal.client;

import com.fasterxml.jackson.databind.JsonNode;
import io.delayq.cli.internal.shell.Output;
import io.delayq.internal.text.Durations;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "redrive",
    description = "Retries a topic's dead jobs, or with --retrying those that wait to be retried.",
    footer = {
      "  delayq redrive orders --host shop.example --dry-run",
      "  delayq redrive orders --host shop.example --spread 10m",
      "  delayq redrive orders --retrying"
    })
final class RedriveCommand extends ClientCommand {
  @Parameters(paramLabel = "TOPIC", description = "The topic whose jobs to retry.")
  String topic = "";

  @Option(
      names = "--spread",
      paramLabel = "DURATION",
      description = "Let them fall due evenly over this long. Default: at once")
  @Nullable String spread;

  @Option(names = "--dry-run", description = "Only count them.")
  boolean dryRun;

  @Mixin Filters.WithRetrying filters = new Filters.WithRetrying();

  @Override
  Duration defaultTimeout() {
    return BULK_TIMEOUT;
  }

  @Override
  void run(ApiClient api) {
    String over = spread == null ? null : Durations.format(Durations.parse("--spread", spread));
    JsonNode reply =
        api.call(
            filters
                .narrow(Request.post(Request.topic(topic) + "/redrive", "count"))
                .with("spread", spread)
                .with("dryRun", dryRun));
    output.document(reply);
    output.line(
        (dryRun ? "Would retry " : "Retried ")
            + Output.counted(
                reply.path("count").asLong(), filters.retrying ? "retrying job" : "dead job")
            + (over == null ? "" : ", spread over " + over));
    output.warnings("", reply);
  }
}
