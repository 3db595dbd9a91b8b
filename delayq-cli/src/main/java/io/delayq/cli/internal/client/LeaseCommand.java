package io.delayq.cli.internal.client;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.delayq.cli.internal.shell.Json;
import io.delayq.cli.internal.shell.Table;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** A command that reports on a claimed job, and is named as its route is. */
abstract class LeaseCommand extends CallCommand {
  @Parameters(index = "0", paramLabel = "TOPIC", description = "The job's topic.")
  String topic = "";

  @Parameters(index = "1", paramLabel = "ID", description = "The job's id.")
  String id = "";

  @Option(
      names = "--lease-token",
      paramLabel = "TOKEN",
      required = true,
      description = "The leaseToken that claim gave.")
  String leaseToken = "";

  final Request report(ObjectNode fields, String expectedField) {
    return Request.post(
        Request.job(topic, id) + "/" + spec().name(),
        fields.put("leaseToken", leaseToken),
        expectedField);
  }

  @Command(
      name = "extend",
      description = "Extends the lease of a claimed job.",
      footer = {"  delayq extend mail letter-7 --lease-token \"$LEASE\" --lease 2m"})
  static final class Extend extends LeaseCommand {
    @Option(names = "--lease", paramLabel = "DURATION", description = "How long, from now.")
    @Nullable String lease;

    @Override
    Request request() {
      return report(
          Json.object().put("lease", Arguments.duration("--lease", lease)), "leaseExpiresAt");
    }

    @Override
    void print(JsonNode reply) {
      output.line("Holding " + id + " until " + Table.cell(reply, "leaseExpiresAt"));
    }
  }

  @Command(
      name = "complete",
      description = "Reports a claimed job as done.",
      footer = {"  delayq complete mail letter-7 --lease-token \"$LEASE\" --result sent"})
  static final class Complete extends LeaseCommand {
    @Option(names = "--result", paramLabel = "TEXT", description = "What to keep as its result.")
    @Nullable String result;

    @Override
    Request request() {
      return report(
          Json.object()
              .put("result", Arguments.checked("--result", result, Arguments::requireDecoded)),
          Request.NO_CONTENT);
    }

    @Override
    void print(JsonNode none) {
      output.line("Completed " + id);
    }
  }

  @Command(
      name = "fail",
      description = "Reports that an attempt at a claimed job failed.",
      footer = {"  delayq fail mail letter-7 --lease-token \"$LEASE\" --error 'mailbox full'"})
  static final class Fail extends LeaseCommand {
    @Option(names = "--error", paramLabel = "TEXT", description = "Why.")
    @Nullable String error;

    @Option(
        names = "--retry-in",
        paramLabel = "DURATION",
        description = "In place of its retry policy's wait.")
    @Nullable String retryIn;

    @Option(names = "--permanent", description = "Make it dead at once.")
    boolean permanent;

    @Override
    Request request() {
      return report(
          Json.object()
              .put("error", error)
              .put("retryIn", Arguments.duration("--retry-in", retryIn))
              .put("permanent", permanent),
          Request.NO_CONTENT);
    }

    @Override
    void print(JsonNode none) {
      output.line("Recorded a failed attempt at " + id);
    }
  }

  @Command(
      name = "release",
      description = "Gives a claimed job back, using no attempt.",
      footer = {"  delayq release mail letter-7 --lease-token \"$LEASE\" --delay 1m"})
  static final class Release extends LeaseCommand {
    @Option(names = "--delay", paramLabel = "DURATION", description = "Until it is due again.")
    @Nullable String delay;

    @Override
    Request request() {
      return report(
          Json.object().put("delay", Arguments.duration("--delay", delay)), Request.NO_CONTENT);
    }

    @Override
    void print(JsonNode none) {
      output.line("Released " + id);
    }
  }
}
