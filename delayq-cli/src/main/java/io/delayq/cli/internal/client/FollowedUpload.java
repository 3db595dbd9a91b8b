package io.delayq.cli.internal.client;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.util.RawValue;
import io.delayq.cli.internal.shell.CommandFailure;
import io.delayq.cli.internal.shell.Json;
import io.delayq.cli.internal.shell.Output;
import io.delayq.cli.internal.shell.Table;
import io.delayq.input.InvalidInputException;
import io.delayq.internal.text.Texts;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Stores a file's jobs as one batch with a follower. All are checked before any is stored. */
record FollowedUpload(ApiClient api, Output output, String topicPath, LineIds ids, RawValue then) {
  private static final int MOST_BYTES = 16 << 20;

  void run(JobFile file) {
    List<JobLine> lines = read(file);
    ObjectNode batch = Json.object().putRawValue("then", then);
    ArrayNode jobs = batch.putArray("jobs");
    lines.forEach(line -> jobs.addRawValue(new RawValue(line.json())));
    try {
      report(
          lines,
          api.sendWithRetries(Request.post(topicPath + "/batch", Json.write(batch), "then"))
              .json());
    } catch (FailedCall failed) {
      String resume =
          ". To finish it without duplicates, run this again with --id-prefix "
              + ids.prefixToType();
      output.fail(
          failed.problem().put("idPrefix", ids.prefix()),
          failed.line() + (failed.mayHaveTakenEffect() ? resume : ""));
    }
  }

  private List<JobLine> read(JobFile file) {
    List<JobLine> lines = new ArrayList<>();
    long bytes = 0;
    try {
      for (Optional<JobLine> job = file.next(); job.isPresent(); job = file.next()) {
        lines.add(job.get());
        bytes += Texts.utf8Length(job.get().json());
        if (lines.size() > Upload.BATCH_JOBS || bytes > MOST_BYTES) {
          throw new InvalidInputException(
              "--then", "follows one batch, of at most 1,000 jobs and 16 MiB");
        }
      }
    } catch (InvalidInputException broken) {
      throw new CommandFailure(
          file.complaint(file.number(), broken.getMessage()) + ". Stored no job");
    }
    return lines;
  }

  private void report(List<JobLine> lines, JsonNode reply) {
    JsonNode follower = reply.path("then");
    output.document(reply);
    LineWarnings warnings = new LineWarnings(output);
    for (int i = 0; i < lines.size(); i++) {
      warnings.passOn(lines.get(i), reply.path("jobs").path(i));
    }
    warnings.sumUp();
    output.line(
        "Stored "
            + Output.counted(lines.size() - warnings.outOfScope(), "job")
            + ", followed by "
            + Table.cell(follower, "id")
            + " in "
            + Table.cell(follower, "topic"));
    output.warnings("--then: ", follower);
    if (follower.path("outOfScope").asBoolean()) {
      output.error("the follower was not stored: " + LineWarnings.TAKEN);
    } else if (!follower.path("created").asBoolean()) {
      output.warn("the follower was there already, and is unchanged");
    }
  }
}
