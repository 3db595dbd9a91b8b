package io.delayq.cli.internal.client;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.delayq.cli.internal.shell.Json;
import io.delayq.cli.internal.shell.Output;
import io.delayq.cli.internal.shell.Table;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "apply",
    description = "Makes topics' settings and schedules match a YAML or JSON file.",
    footer = {"  delayq apply queue.yaml --dry-run", "  delayq apply queue.yaml --prune"})
final class ApplyCommand extends ClientCommand {
  @Parameters(
      paramLabel = "FILE",
      description = "Has the maps topics and schedules, by name, in the API's fields.")
  Path file = Path.of("");

  @Option(names = "--dry-run", description = "Only show the difference.")
  boolean dryRun;

  @Option(
      names = "--prune",
      description = "Also remove the schedules, and clear the topics' settings, that it lacks.")
  boolean prune;

  private final ObjectNode report = Json.object();
  private final ArrayNode changes = report.putArray("changes");
  private final ArrayNode errors = report.putArray("errors");

  @Override
  void run(ApiClient api) {
    SetupPlan plan = new SetupPlan(api, output);
    plan.compare(SetupFile.read(file.toString()), prune);
    if (plan.refusals().isEmpty()) {
      carryOut(plan, api);
    } else {
      plan.refusals().forEach(this::refuse);
    }
    output.document(report.put("unchanged", plan.unchanged()));
  }

  private void refuse(ObjectNode problem) {
    errors.add(problem);
    output.error(
        "%s: %s %s: %s. Nothing was changed"
            .formatted(
                file,
                Table.cell(problem, "kind"),
                Table.cell(problem, "name"),
                Table.cell(problem, "detail")));
  }

  private void carryOut(SetupPlan plan, ApiClient api) {
    for (SetupChange change : plan.changes()) {
      try {
        if (!dryRun) {
          api.sendWithRetries(change.request());
        }
      } catch (FailedCall failed) {
        errors.add(failed.problem().put("kind", change.kind()).put("name", change.name()));
        output.error(
            "%s %s: %s. Made %d of %s; run this again for the rest"
                .formatted(
                    change.kind(),
                    change.name(),
                    failed.line(),
                    changes.size(),
                    Output.counted(plan.changes().size(), "change")));
        return;
      }
      changes.add(change.toJson());
      change.print(!dryRun, output);
    }
    output.line(
        changes.isEmpty()
            ? "Nothing to change"
            : (dryRun ? "Would make " : "Made ") + Output.counted(changes.size(), "change"));
  }
}
