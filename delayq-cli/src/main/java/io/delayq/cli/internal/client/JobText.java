package io.delayq.cli.internal.client;

import com.fasterxml.jackson.databind.JsonNode;
import io.delayq.cli.internal.shell.Output;
import io.delayq.cli.internal.shell.Table;
import io.delayq.internal.text.Instants;
import io.delayq.internal.text.Times;
import java.time.Instant;
import java.util.Set;

/** A job at full length, for people. */
final class JobText {
  /** The fields that {@link #printRequest} shows. */
  static final Set<String> REQUEST = Set.of("url", "method", "headers", "body", "bodyBase64");

  private static final Set<String> OUTCOME = Set.of("history", "result");
  private static final String INDENT = "  ";

  private JobText() {}

  static void print(JsonNode job, Output output) {
    Set<String> unknown = awaitsItsBatch(job) ? Set.of("runAt", "dueAt") : Set.of();
    Table.ofFields(
            job,
            field -> REQUEST.contains(field) || OUTCOME.contains(field) || unknown.contains(field))
        .printTo(output);
    printRequest(job, output);
    printAttempts(job.path("history"), job.has("result") ? "Result" : "Last reply", output);
  }

  /** Whether it follows a batch that has not ended, so that its due time is only a stand-in. */
  static boolean awaitsItsBatch(JsonNode job) {
    return job.has("batch")
        && Table.cell(job, "runAt").equals(Instants.format(Instant.ofEpochMilli(Times.LAST)));
  }

  static void printRequest(JsonNode job, Output output) {
    if (job.has("url") || job.has("headers")) {
      heading(job.has("url") ? "Request" : "Headers", output);
    }
    if (job.has("url")) {
      output.line(INDENT + Table.cell(job, "method") + " " + Table.cell(job, "url"));
    }
    job.path("headers")
        .properties()
        .forEach(
            header -> output.line(INDENT + header.getKey() + ": " + header.getValue().asText()));
    printBlock("Body", job.path("body"), output);
    printBlock("Body, in Base64", job.path("bodyBase64"), output);
  }

  private static void printAttempts(JsonNode history, String replyTitle, Output output) {
    if (history.isEmpty()) {
      return;
    }
    Table table = new Table("ATTEMPT", "OUTCOME", "STARTED", "TOOK", "NODE", "STATUS", "ERROR");
    for (JsonNode attempt : history) {
      table.row(
          attempt, "attempt", "outcome", "startedAt", "duration", "node", "httpStatus", "error");
    }
    output.line("");
    table.printTo(output);
    printBlock(replyTitle, history.path(history.size() - 1).path("reply"), output);
  }

  /** Indented, so that the text cannot pass for a part of the report. */
  private static void printBlock(String title, JsonNode text, Output output) {
    if (!text.asText().isEmpty()) {
      heading(title, output);
      text.asText().lines().forEach(line -> output.line(INDENT + line.replace("\t", INDENT)));
    }
  }

  private static void heading(String title, Output output) {
    output.line("");
    output.line(title);
  }
}
