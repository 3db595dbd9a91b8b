package io.delayq.cli.internal.client;

import com.fasterxml.jackson.databind.JsonNode;
import io.delayq.cli.internal.shell.Output;
import io.delayq.job.JobState;
import java.time.Duration;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** A command that erases many of a topic's jobs. */
abstract class EraseCommand extends CallCommand {
  @Parameters(index = "0", paramLabel = "TOPIC", description = "The topic.")
  String topic = "";

  @Override
  final Duration defaultTimeout() {
    return BULK_TIMEOUT;
  }

  private static String jobs(JsonNode reply) {
    return Output.counted(reply.path("count").asLong(), "job");
  }

  @Command(
      name = "purge",
      description = "Erases a topic's jobs that are in a state. It cannot be undone.",
      footer = {
        "  delayq purge orders --state dead --host shop.example --dry-run",
        "  delayq purge orders --state all"
      })
  static final class Purge extends EraseCommand {
    @Option(
        names = "--state",
        paramLabel = "STATE",
        required = true,
        completionCandidates = ListCommand.States.class,
        description = "${COMPLETION-CANDIDATES}, or all.")
    String state = "";

    @Option(names = "--dry-run", description = "Only count them.")
    boolean dryRun;

    @Mixin Filters filters = new Filters();

    @Override
    Request request() {
      return filters
          .narrow(Request.post(Request.topic(topic) + "/purge", "count"))
          .with(
              "state",
              state.equalsIgnoreCase("all")
                  ? "all"
                  : Arguments.word("--state", state, JobState.class))
          .with("dryRun", dryRun);
    }

    @Override
    void print(JsonNode reply) {
      output.line((dryRun ? "Would erase " : "Erased ") + jobs(reply));
    }
  }

  @Command(
      name = "erase-topic",
      description = "Erases a topic's jobs, groups and settings. It cannot be undone.",
      footer = {"  delayq erase-topic load-test"})
  static final class OfTopic extends EraseCommand {
    @Override
    Request request() {
      return Request.delete(Request.topic(topic), "count");
    }

    @Override
    void print(JsonNode reply) {
      output.line("Erased " + topic + ", with " + jobs(reply));
    }
  }

  @Command(
      name = "erase-group",
      description = "Erases a group's jobs, in every state, and its settings. It cannot be undone.",
      footer = {"  delayq erase-group hooks acme"})
  static final class OfGroup extends EraseCommand {
    @Parameters(index = "1", paramLabel = "GROUP", description = "The group to erase.")
    String group = "";

    @Override
    Request request() {
      return Request.delete(Request.group(topic, group), "count");
    }

    @Override
    void print(JsonNode reply) {
      output.line("Erased " + group + ", with " + jobs(reply));
    }
  }
}
