package io.delayq.cli.internal.client;

import com.fasterxml.jackson.databind.JsonNode;
import io.delayq.cli.internal.shell.Table;
import io.delayq.input.InvalidInputException;
import io.delayq.job.JobState;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** A command that changes jobs one by one. */
abstract class EditCommand extends ClientCommand {
  @Parameters(index = "0", paramLabel = "TOPIC", description = "The jobs' topic.")
  String topic = "";

  @Parameters(index = "1..*", arity = "1..*", paramLabel = "ID", description = "The jobs' ids.")
  List<String> ids = new ArrayList<>();

  @Option(
      names = "--if-state",
      paramLabel = "STATE",
      completionCandidates = ListCommand.States.class,
      description = "Leave a job alone that is in another state than this.")
  @Nullable String ifState;

  abstract Request request(String jobPath);

  abstract String report(JsonNode job);

  @Override
  final void run(ApiClient api) {
    String state = Arguments.word("--if-state", ifState, JobState.class);
    new BulkChange("jobs", ids, id -> request(Request.job(topic, id)).with("ifState", state))
        .make(api, output, this::report);
  }

  @Command(
      name = "cancel",
      description = "Cancels jobs that are waiting or running.",
      footer = {"  delayq cancel orders order-42 order-43"})
  static final class Cancel extends EditCommand {
    @Override
    Request request(String jobPath) {
      return Request.post(jobPath + "/cancel", "state");
    }

    @Override
    String report(JsonNode job) {
      return "Cancelled "
          + Table.cell(job, "id")
          + (job.path("wasRunning").asBoolean() ? ", which was running" : "");
    }
  }

  @Command(
      name = "retry",
      description = "Runs jobs now. A finished job starts with fresh attempts.",
      footer = {"  delayq retry orders order-42 order-43"})
  static final class Retry extends EditCommand {
    @Override
    Request request(String jobPath) {
      return Request.post(jobPath + "/retry", "state");
    }

    @Override
    String report(JsonNode job) {
      return "Made " + Table.cell(job, "id") + " due now";
    }
  }

  @Command(
      name = "move",
      description = "Moves waiting jobs to another time.",
      footer = {"  delayq move orders order-42 --delay 2h --if-state delayed"})
  static final class Move extends EditCommand {
    @Mixin TimeFlags time = new TimeFlags();

    @Override
    Request request(String jobPath) {
      if (time.delay == null && time.runAt == null) {
        throw new InvalidInputException("--delay", "or --run-at is required");
      }
      return Request.patch(jobPath, time.toJson(), "state");
    }

    @Override
    String report(JsonNode job) {
      return "Moved " + Table.cell(job, "id") + " to " + Table.cell(job, "dueAt");
    }
  }

  @Command(
      name = "delete",
      description = "Cancels and erases jobs, which frees their ids. It cannot be undone.",
      footer = {"  delayq delete orders order-42 --if-state dead"})
  static final class Delete extends EditCommand {
    @Override
    Request request(String jobPath) {
      return Request.delete(jobPath, Request.NO_CONTENT);
    }

    @Override
    String report(JsonNode job) {
      return Table.cell(job, "name") + " is gone";
    }
  }
}
