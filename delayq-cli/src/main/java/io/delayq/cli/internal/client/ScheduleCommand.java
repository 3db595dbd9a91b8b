package io.delayq.cli.internal.client;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.delayq.cli.internal.shell.Json;
import io.delayq.cli.internal.shell.Table;
import io.delayq.input.InvalidInputException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** A command that changes or runs one schedule. */
abstract class ScheduleCommand extends CallCommand {
  @Parameters(paramLabel = "NAME", description = "The schedule's name.")
  String name = "";

  @Override
  void print(JsonNode schedule) {
    SchedulesCommand.print(schedule, output);
  }

  final Request change(JsonNode fields) {
    return Request.patch(Request.schedule(name), fields, "job");
  }

  @Command(
      name = "save-schedule",
      description = "Creates a schedule, or replaces it whole.",
      footer = {
        "  delayq save-schedule nightly-report --topic reports --cron '30 2 * * *' \\",
        "      --zone Europe/Berlin --url http://localhost:8080/report"
      })
  static final class Save extends ScheduleCommand {
    @Mixin ScheduleFlags fields = new ScheduleFlags();

    @Override
    Request request() {
      return Request.put(Request.schedule(name), fields.toJson(), "job");
    }
  }

  @Command(
      name = "change-schedule",
      description = "Changes the fields that you name. A flag of its job replaces the whole job.",
      footer = {"  delayq change-schedule nightly-report --cron '0 4 * * *'"})
  static final class Change extends ScheduleCommand {
    @Mixin ScheduleFlags fields = new ScheduleFlags();

    @Override
    Request request() {
      ObjectNode given = fields.toJson();
      if (given.isEmpty()) {
        throw new InvalidInputException(
            "a field", "is required; see delayq change-schedule --help");
      }
      return change(given);
    }
  }

  @Command(
      name = "pause-schedule",
      description = "Stops a schedule from making jobs, even if it is saved again.",
      footer = {"  delayq pause-schedule nightly-report"})
  static final class Pause extends ScheduleCommand {
    @Override
    Request request() {
      return change(Json.object().put("paused", true));
    }

    @Override
    void print(JsonNode schedule) {
      output.line("Paused " + name);
    }
  }

  @Command(
      name = "resume-schedule",
      description = "Lets a paused schedule make jobs again.",
      footer = {"  delayq resume-schedule nightly-report"})
  static final class Resume extends ScheduleCommand {
    @Override
    Request request() {
      return change(Json.object().put("paused", false));
    }

    @Override
    void print(JsonNode schedule) {
      output.line("Resumed " + name + "; next: " + SchedulesCommand.next(schedule));
    }
  }

  @Command(
      name = "run-schedule",
      description = "Makes a schedule's job now. Its next times stay as they are.",
      footer = {
        "  delayq run-schedule nightly-report",
        "  delayq run-schedule nightly-report --key deploy-42"
      })
  static final class RunNow extends ScheduleCommand {
    @Option(
        names = "--key",
        paramLabel = "KEY",
        description = "Names the run: while its job is kept, the same key makes no other.")
    @Nullable String key;

    private boolean isNew;

    @Override
    Request request() {
      return Request.post(Request.schedule(name) + "/run", "state").with("key", key);
    }

    @Override
    JsonNode call(ApiClient api) {
      ApiClient.Reply reply = api.send(request());
      isNew = reply.isCreated();
      return reply.json();
    }

    @Override
    void print(JsonNode job) {
      String id = Table.cell(job, "id");
      String topic = Table.cell(job, "topic");
      output.line(
          isNew ? "Added " + id + " to " + topic : "Kept the existing " + id + " in " + topic);
    }
  }
}
