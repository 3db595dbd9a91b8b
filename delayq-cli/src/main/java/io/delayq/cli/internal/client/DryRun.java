package io.delayq.cli.internal.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.delayq.cli.internal.shell.Json;
import io.delayq.cli.internal.shell.Output;
import io.delayq.cli.internal.shell.ProgressLine;
import io.delayq.cli.internal.shell.Table;
import io.delayq.input.InvalidInputException;
import io.delayq.internal.text.Texts;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Has the server check each of a file's jobs, and stores none. */
final class DryRun {
  private static final int MOST_SHOWN = 10;
  private static final int MOST_BROKEN = 20;

  private final ApiClient api;
  private final Output output;
  private final String topicPath;
  private final Table sample = new Table("LINE", "ID", "GROUP", "WHEN", "URL", "BODY");
  private final ObjectNode report = Json.object();
  private final ArrayNode errors = report.putArray("errors");
  private final List<String> complaints = new ArrayList<>();
  private final LineWarnings warnings;
  private long accepted;

  DryRun(ApiClient api, Output output, String topicPath) {
    this.api = api;
    this.output = output;
    this.topicPath = topicPath;
    this.warnings = new LineWarnings(output);
  }

  /** The verdict on one job has no field that it must have. */
  static Request check(String topicPath, String job) {
    return Request.post(topicPath + "/check", job, Request.ANY_OBJECT);
  }

  void run(JobFile file, long firstLine) {
    try (ProgressLine progress = output.progress()) {
      file.skipTo(firstLine);
      while (errors.size() < MOST_BROKEN && checkNext(file)) {
        progress.show("Checked", accepted);
      }
    }
    warnings.sumUp();
    output.document(report.put("accepted", accepted));
    if (accepted > 0) {
      sample.printTo(output);
    }
    complaints.forEach(output::error);
    if (errors.size() == MOST_BROKEN) {
      output.warn("the lines after " + file.number() + " were not checked");
    }
    output.line(
        (errors.isEmpty()
                ? "Would add " + Output.counted(accepted, "job")
                : "Found " + Output.counted(errors.size(), "broken line"))
            + ". Nothing was stored");
  }

  /** Whether the file may go on. */
  private boolean checkNext(JobFile file) {
    try {
      Optional<JobLine> line = file.next();
      line.ifPresent(this::checkLine);
      return line.isPresent();
    } catch (InvalidInputException broken) {
      String reason = String.valueOf(broken.getMessage());
      note(file, Json.problem(file.problemCode(), reason), reason);
    } catch (FailedCall failed) {
      if (!failed.isAboutTheContent()) {
        throw failed;
      }
      note(file, failed.problem(), failed.reason());
    }
    return true;
  }

  private void checkLine(JobLine line) {
    warnings.passOn(line, api.check(check(topicPath, line.json())));
    if (++accepted <= MOST_SHOWN) {
      JsonNode job = Json.read(line.json().getBytes(UTF_8));
      JsonNode body = job.path("body");
      sample.row(
          Long.toString(line.number()),
          Table.cell(job, "id"),
          Table.cell(job, "group"),
          job.hasNonNull("delay")
              ? "in " + Table.cell(job, "delay")
              : job.path("runAt").asText("now"),
          Table.shortCell(job, "url"),
          Texts.bounded(body.isContainerNode() ? Json.writeUnescaped(body) : body.asText(""), 200));
    }
  }

  private void note(JobFile file, ObjectNode problem, String reason) {
    errors.add(problem.put("line", file.number()));
    complaints.add(file.complaint(file.number(), reason));
  }
}
