package io.delayq.cli.internal.client;

import com.fasterxml.jackson.databind.JsonNode;
import io.delayq.cli.internal.shell.Table;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    name = "audit",
    description = "Lists who changed settings, schedules, keys and tokens, or erased jobs.",
    footer = {"  delayq audit", "  delayq audit --all --json | jq -c '.entries[]'"})
final class AuditCommand extends ClientCommand {
  @Mixin Pages pages = new Pages();

  private final Table table = new Table("AT", "BY", "ACTION", "TOPIC", "TARGET", "COUNT");

  @Override
  void run(ApiClient api) {
    if (pages.print(api, Request.get("/v1/audit", "entries"), output, this::print) == 0
        && !output.isJson()) {
      output.warn("the audit has no entries");
    }
  }

  private void print(JsonNode entries) {
    entries.forEach(entry -> table.row(entry, "at", "by", "action", "topic", "target", "count"));
    table.printTo(output);
  }
}
