package io.delayq.cli.internal.client;

import com.fasterxml.jackson.databind.JsonNode;
import io.delayq.cli.internal.shell.Json;
import io.delayq.cli.internal.shell.Table;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** A command that asks the node that answers about itself. */
abstract class ServerCommand extends CallCommand {
  @Override
  void print(JsonNode reply) {
    Table.ofFields(reply, "recent"::equals).printTo(output);
  }

  @Command(
      name = "status",
      description = "Shows the node that answers, and what it did in the last five minutes.",
      footer = {"  delayq status"})
  static final class Status extends ServerCommand {
    @Override
    Request request() {
      return Request.get("/v1/node", "ready");
    }

    @Override
    void print(JsonNode node) {
      super.print(node);
      JsonNode steps = node.path("recent").path("steps");
      output.line("");
      output.line(
          Stream.of("enqueued", "done", "failed")
              .map(
                  count ->
                      steps.valueStream().mapToLong(step -> step.path(count).asLong()).sum()
                          + " "
                          + count)
              .collect(Collectors.joining(", ", "In the last five minutes: ", "")));
    }
  }

  @Command(
      name = "health",
      description = "Fails unless the node can reach its store and make progress.",
      footer = {"  delayq health", "  delayq health --alive"})
  static final class Health extends ServerCommand {
    @Option(names = "--alive", description = "Ask only whether its process answers.")
    boolean alive;

    @Override
    Request request() {
      return Request.get(alive ? "/healthz" : "/readyz", "status");
    }
  }

  @Command(
      name = "whoami",
      description = "Shows what the token may do.",
      footer = {"  delayq whoami"})
  static final class WhoAmI extends ServerCommand {
    @Override
    Request request() {
      return Request.get("/v1/session", "roles");
    }
  }

  @Command(
      name = "metrics",
      description = "Prints the node's metrics, as Prometheus reads them.",
      footer = {"  delayq metrics | grep ^delayq_"})
  static final class Metrics extends ServerCommand {
    @Override
    Request request() {
      return Request.get("/metrics", "metrics");
    }

    @Override
    void print(JsonNode reply) {
      Table.cell(reply, "metrics").lines().forEach(output::line);
    }
  }

  @Command(
      name = "openapi",
      description = "Prints the OpenAPI document of the server's HTTP API.",
      footer = {"  delayq openapi > openapi.json"})
  static final class OpenApi extends ServerCommand {
    @Override
    Request request() {
      return Request.get("/openapi.json", "openapi");
    }

    @Override
    void print(JsonNode document) {
      output.line(Json.write(document));
    }
  }
}
