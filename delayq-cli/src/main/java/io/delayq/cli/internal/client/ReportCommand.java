package io.delayq.cli.internal.client;

import com.fasterxml.jackson.databind.JsonNode;
import io.delayq.cli.internal.shell.Table;
import io.delayq.internal.text.Texts;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** A command that shows a short list as a table. */
abstract class ReportCommand extends CallCommand {
  private final String list;
  private final String[] columns;

  ReportCommand(String list, String... columns) {
    this.list = list;
    this.columns = columns.clone();
  }

  @Override
  Request request() {
    return Request.get("/v1/" + list, list);
  }

  @Override
  void print(JsonNode reply) {
    Table.ofList(reply.path(list), columns).printTo(output);
  }

  @Command(
      name = "find",
      description = "Finds the job with an id in every topic that has one.",
      footer = {"  delayq find order-42"})
  static final class Find extends ReportCommand {
    @Parameters(paramLabel = "ID", description = "The whole id.")
    String id = "";

    Find() {
      super("jobs", "topic", "state", "runAt", "finishedAt", "attempts", "changedBy");
    }

    @Override
    Request request() {
      return super.request().with("id", Arguments.id(id));
    }

    @Override
    void print(JsonNode reply) {
      if (reply.path("jobs").isEmpty()) {
        output.error("no topic has a job " + Texts.quote(id));
      } else {
        super.print(reply);
      }
    }
  }

  @Command(
      name = "tokens",
      description = "Lists the stored tokens, without their secrets.",
      footer = {"  delayq tokens"})
  static final class StoredTokens extends ReportCommand {
    StoredTokens() {
      super("tokens", "name", "role", "topics", "groups", "keys", "bodies", "expiresAt");
    }
  }

  @Command(
      name = "nodes",
      description = "Lists the nodes that share the store.",
      footer = {"  delayq nodes"})
  static final class Nodes extends ReportCommand {
    Nodes() {
      super("nodes", "name", "version", "startedAt", "seenAt", "delivers", "topics");
    }
  }
}
