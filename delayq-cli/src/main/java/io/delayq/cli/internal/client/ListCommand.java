package io.delayq.cli.internal.client;

import com.fasterxml.jackson.databind.JsonNode;
import io.delayq.cli.internal.settings.ValueType;
import io.delayq.cli.internal.shell.Table;
import io.delayq.job.JobState;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "list",
    description = "Lists a topic's jobs: waiting ones soonest first, finished ones newest first.",
    footer = {
      "  delayq list orders",
      "  delayq list orders --state dead --host shop.example",
      "  delayq list orders --all --json | jq -r '.jobs[].id'"
    })
final class ListCommand extends ClientCommand {

  @Parameters(paramLabel = "TOPIC", description = "The topic to list.")
  String topic = "";

  @Option(
      names = "--state",
      paramLabel = "STATE",
      completionCandidates = States.class,
      description = "Only this state: ${COMPLETION-CANDIDATES}.")
  @Nullable String state;

  @Mixin Filters.WithRetrying filters = new Filters.WithRetrying();

  @Mixin Pages pages = new Pages();

  private final Table plain =
      new Table("ID", "STATE", "DUE OR FINISHED", "ATTEMPTS", "URL", "LAST ERROR");
  private final Table grouped =
      new Table("ID", "GROUP", "STATE", "DUE OR FINISHED", "ATTEMPTS", "URL", "LAST ERROR");
  private boolean showsGroups;

  @Override
  void run(ApiClient api) {
    Request jobs =
        filters
            .narrow(Request.get(Request.topic(topic) + "/jobs", "jobs"))
            .with(
                "state",
                state == null ? null : ValueType.choice(JobState.class).parse("--state", state));
    if (pages.print(api, jobs, output, this::print) == 0 && !output.isJson()) {
      output.warn("topic " + topic + " has no such jobs");
    }
  }

  /** From the first page that has a job of a group, there is a column for it. */
  private void print(JsonNode jobs) {
    showsGroups |= jobs.valueStream().anyMatch(job -> job.has("group"));
    Table table = showsGroups ? grouped : plain;
    for (JsonNode job : jobs) {
      List<String> cells =
          new ArrayList<>(
              List.of(
                  Table.cell(job, "id"),
                  Table.cell(job, "state"),
                  when(job),
                  Table.cell(job, "attempts"),
                  Table.shortCell(job, "url"),
                  Table.shortCell(job, "lastError")));
      if (showsGroups) {
        cells.add(1, Table.cell(job, "group"));
      }
      table.row(cells.toArray(String[]::new));
    }
    table.printTo(output);
  }

  private static String when(JsonNode job) {
    if (job.has("finishedAt")) {
      return Table.cell(job, "finishedAt");
    }
    return JobText.awaitsItsBatch(job) ? "after its batch" : Table.cell(job, "dueAt");
  }

  /** For the help, and for a shell to complete. */
  static final class States implements Iterable<String> {
    @Override
    public Iterator<String> iterator() {
      return Stream.of(JobState.values())
          .map(each -> each.name().toLowerCase(Locale.ROOT))
          .iterator();
    }
  }
}
