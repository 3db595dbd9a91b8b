package io.delayq.cli.internal.client;

import com.fasterxml.jackson.databind.JsonNode;
import io.delayq.cli.internal.settings.Typos;
import io.delayq.cli.internal.shell.Json;
import io.delayq.cli.internal.shell.Output;
import io.delayq.cli.internal.shell.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** A command that sets whether topics are paused. */
abstract class PauseCommand extends ClientCommand {
  @Parameters(arity = "1..*", paramLabel = "TOPIC", description = "The topics.")
  List<String> topics = new ArrayList<>();

  @Override
  final void run(ApiClient api) {
    JsonNode change = Json.object().put("paused", pauses());
    List<JsonNode> changed =
        new BulkChange(
                "topics", topics, topic -> Request.patch(Request.topic(topic), change, "paused"))
            .make(api, output, this::report);
    if (!changed.isEmpty()) {
      try {
        warnOfWrongNames(changed, api);
      } catch (FailedCall failed) {
        // The change itself was made, and its report is out.
        output.warn("warning: the names could not be checked: " + failed.reason());
      }
    }
  }

  /** Any name is a topic, and one may be paused before it is used, so none can be refused. */
  private void warnOfWrongNames(List<JsonNode> changed, ApiClient api) {
    JsonNode schedules = api.call(Request.get("/v1/schedules", "schedules")).path("schedules");
    for (JsonNode topic : changed) {
      String name = topic.path("name").asText();
      Optional<JsonNode> schedule = withField(schedules, "name", name);
      if (schedule.isPresent()) {
        output.warn(
            "warning: %s is the name of a schedule, which was not %sd: only the topic %s was. The schedule makes jobs in topic %s, and has its own field paused, which delayq %s-schedule sets"
                .formatted(
                    name,
                    spec().name(),
                    name,
                    schedule.get().path("topic").asText(),
                    spec().name()));
      } else if (!hasJobs(topic) && withField(schedules, "topic", name).isEmpty()) {
        output.warn(
            "warning: topic %s is unused: it has no jobs and no schedule%s"
                .formatted(name, Typos.nearest(name, topicsWithJobs(api))));
      }
    }
  }

  private static Optional<JsonNode> withField(JsonNode list, String field, String value) {
    return list.valueStream().filter(each -> each.path(field).asText().equals(value)).findAny();
  }

  private static List<String> topicsWithJobs(ApiClient api) {
    return api.call(Request.get("/v1/topics", "topics"))
        .path("topics")
        .valueStream()
        .filter(PauseCommand::hasJobs)
        .map(topic -> topic.path("name").asText())
        .toList();
  }

  private static boolean hasJobs(JsonNode topic) {
    return topic.path("counts").valueStream().anyMatch(count -> count.asLong() > 0);
  }

  private boolean pauses() {
    return this instanceof Pause;
  }

  private String report(JsonNode topic) {
    return report(pauses(), topic);
  }

  /** Of a topic or a group. */
  static String report(boolean paused, JsonNode changed) {
    JsonNode counts = changed.path("counts");
    long waiting = counts.path("delayed").asLong() + counts.path("ready").asLong();
    return (paused ? "Paused " : "Resumed ")
        + Table.cell(changed, "name")
        + ", with "
        + (changed.path("countsExact").asBoolean() ? "" : "at least ")
        + Output.counted(waiting, "waiting job");
  }

  @Command(
      name = "pause",
      description = "Stops topics' jobs from starting. New jobs are still accepted.",
      footer = {"  delayq pause orders mail"})
  static final class Pause extends PauseCommand {}

  @Command(
      name = "resume",
      description = "Lets paused topics' jobs start again.",
      footer = {"  delayq resume orders mail"})
  static final class Resume extends PauseCommand {}
}
