package io.delayq.cli.internal.client;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import io.delayq.cli.internal.settings.ValueType;
import io.delayq.cli.internal.shell.Json;
import io.delayq.cli.internal.shell.Table;
import io.delayq.cli.internal.shell.TextLines;
import io.delayq.input.InvalidInputException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "add",
    description = "Adds a job, or a file of jobs.",
    footer = {
      "  delayq add orders --id order-42 --delay 30m --url http://localhost:8080/close \\",
      "      --body '{\"order\": 42}' -H 'X-Tenant: acme'",
      "  delayq add mail --run-at 2030-01-31T09:00:00Z --body-file letter.txt",
      "  delayq add orders --file jobs.jsonl",
      "  delayq add mail --csv reminders.csv --zone Europe/Berlin --dry-run",
      "  delayq add pages --file pages.jsonl --then '{\"topic\": \"books\"}'"
    })
final class AddCommand extends ClientCommand {
  @Parameters(paramLabel = "TOPIC", description = "Any name: a topic needs no creating.")
  String topic = "";

  @Mixin(name = "job")
  JobFlags job = new JobFlags();

  @Option(names = "--replace", description = "Replace the job that has this --id, in any state.")
  boolean replace;

  @Option(
      names = "--file",
      paramLabel = "FILE",
      description = "JSON Lines, one job a line; - is standard input.")
  @Nullable Path file;

  @Option(
      names = "--csv",
      paramLabel = "FILE",
      description = "A table, one job a row. Its header names fields; other columns make the body.")
  @Nullable Path csv;

  @Option(names = "--dry-run", description = "Have the server check the jobs, and store none.")
  boolean dryRun;

  @Option(
      names = "--from-line",
      paramLabel = "N",
      description = "With a file: pass over the lines before this.")
  @Nullable String fromLine;

  @Option(
      names = "--id-prefix",
      paramLabel = "TEXT",
      description = "With a file: a line without an id gets this and its number.")
  @Nullable String idPrefix;

  @Override
  void run(ApiClient api) {
    Arguments.requireAtMostOne("--file and --csv", file, csv);
    if (file != null || csv != null) {
      addAll(api);
    } else if (fromLine != null || idPrefix != null) {
      throw new InvalidInputException(
          fromLine != null ? "--from-line" : "--id-prefix", "needs --file or --csv");
    } else if (dryRun) {
      checkOne(api);
    } else {
      addOne(api);
    }
  }

  private void checkOne(ApiClient api) {
    JsonNode verdict = api.check(DryRun.check(Request.topic(topic), request().body()));
    output.document(verdict);
    output.line("The job would be accepted. Nothing was stored");
    output.warnings("", verdict);
  }

  private void addOne(ApiClient api) {
    ApiClient.Reply reply = api.send(request());
    JsonNode stored = reply.json();
    output.document(stored);
    output.line(
        (reply.isCreated() ? "Added " : whatBecameOfATakenId())
            + Table.cell(stored, "id")
            + ": "
            + Table.cell(stored, "state")
            + ", due "
            + Table.cell(stored, "dueAt"));
    output.warnings("", stored);
    if (!reply.isCreated() && !replace && !job.debounce) {
      output.warn("the id is taken, so nothing was changed; --replace would replace that job");
    }
  }

  private String whatBecameOfATakenId() {
    return replace ? "Replaced " : job.debounce ? "Debounced " : "Kept the existing ";
  }

  private Request request() {
    if (!replace) {
      return Request.post(Request.topic(topic) + "/jobs", Json.write(job.toJson()), "state");
    }
    if (job.id == null) {
      throw new InvalidInputException("--replace", "needs --id");
    }
    return new Request("PUT", Request.job(topic, job.id), Json.write(job.toJson()), "state");
  }

  private void addAll(ApiClient api) {
    refuseFlagsOfOneJob();
    String then = job.template.then;
    if (then != null && (fromLine != null || dryRun)) {
      throw new InvalidInputException(
          dryRun ? "--dry-run" : "--from-line",
          "cannot be combined with --then, which follows the whole file");
    }
    LineIds ids = idPrefix == null ? LineIds.fresh() : new LineIds(idPrefix);
    int first = fromLine == null ? 1 : ValueType.POSITIVE.parse("--from-line", fromLine);
    String path = Request.topic(topic);
    try (JobFile jobs = open(ids)) {
      if (then != null) {
        new FollowedUpload(api, output, path, ids, Arguments.follower("--then", then)).run(jobs);
      } else if (dryRun) {
        new DryRun(api, output, path).run(jobs, first);
      } else {
        new Upload(api, output, path, ids, first).run(jobs);
      }
    }
  }

  private JobFile open(LineIds ids) {
    if (csv == null) {
      return new JsonLinesFile(TextLines.open(String.valueOf(file)), ids);
    }
    if (csv.toString().equals("-") && csv.equals(job.template.bodyFile)) {
      throw new InvalidInputException("--csv and --body-file", "cannot both be standard input");
    }
    return new CsvFile(
        csv.toString(), job.toJson().without("then"), job.time.zone.id(), ids, output);
  }

  private void refuseFlagsOfOneJob() {
    List<OptionSpec> fields = requireNonNull(spec().mixins().get("job")).options();
    for (OptionSpec flag : spec().commandLine().getParseResult().matchedOptions()) {
      String name = flag.longestName();
      boolean namesOneJob = name.equals("--id") || name.equals("--replace");
      if (csv != null && namesOneJob) {
        throw new InvalidInputException(
            name, "cannot be combined with --csv, whose rows are each a job of their own");
      }
      if (file != null && (namesOneJob || (fields.contains(flag) && !name.equals("--then")))) {
        throw new InvalidInputException(
            name, "cannot be combined with --file, whose lines each hold a whole job");
      }
    }
  }
}
