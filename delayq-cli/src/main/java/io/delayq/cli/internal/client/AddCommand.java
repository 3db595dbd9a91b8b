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
import java.util.function.Consumer;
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
      names = "--from-line",
      paramLabel = "N",
      description = "With --file: pass over the lines before this.")
  @Nullable String fromLine;

  @Option(
      names = "--id-prefix",
      paramLabel = "TEXT",
      description = "With --file: a line without an id gets this and its number.")
  @Nullable String idPrefix;

  @Override
  void run(ApiClient api) {
    if (file == null) {
      addOne(api);
    } else {
      addAll(file, api);
    }
  }

  private void addOne(ApiClient api) {
    if (fromLine != null || idPrefix != null) {
      throw new InvalidInputException(
          fromLine != null ? "--from-line" : "--id-prefix", "needs --file");
    }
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

  private void addAll(Path path, ApiClient api) {
    List<OptionSpec> ofOneJob = requireNonNull(spec().mixins().get("job")).options();
    for (OptionSpec flag : spec().commandLine().getParseResult().matchedOptions()) {
      if ((ofOneJob.contains(flag) && !flag.longestName().equals("--then"))
          || flag.longestName().equals("--replace")) {
        throw new InvalidInputException(
            flag.longestName(),
            "cannot be combined with --file, whose lines each hold a whole job");
      }
    }
    LineIds ids = idPrefix == null ? LineIds.fresh() : new LineIds(idPrefix);
    if (job.then != null && fromLine != null) {
      throw new InvalidInputException(
          "--from-line", "cannot be combined with --then, which follows the whole file");
    }
    int first = fromLine == null ? 1 : ValueType.POSITIVE.parse("--from-line", fromLine);
    Consumer<TextLines> upload =
        job.then == null
            ? new Upload(api, output, Request.topic(topic), ids, first)::run
            : new FollowedUpload(
                    api, output, Request.topic(topic), ids, Arguments.follower("--then", job.then))
                ::run;
    try (TextLines lines = TextLines.open(path.toString())) {
      upload.accept(lines);
    }
  }
}
