package io.delayq.cli.internal.client;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.delayq.cli.internal.shell.Json;
import io.delayq.cli.internal.shell.Output;
import io.delayq.cli.internal.shell.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/**
 * Finds what differs between a file and a server. The server judges each entry, and stores none.
 */
final class SetupPlan {
  private static final JsonNode NONE = MissingNode.getInstance();

  private final ApiClient api;
  private final Output output;
  private final List<SetupChange> changes = new ArrayList<>();
  private final List<ObjectNode> refusals = new ArrayList<>();
  private int unchanged;

  SetupPlan(ApiClient api, Output output) {
    this.api = api;
    this.output = output;
  }

  /** Topics come first, so that a new schedule's first job meets its topic's limits. */
  void compare(SetupFile file, boolean prune) {
    file.topics().forEach((name, fields) -> check("topic", name, () -> topic(name, fields)));
    if (prune) {
      for (String name : names("topics")) {
        if (!file.topics().containsKey(name)) {
          topic(name, Json.object()).ifPresent(changes::add);
        }
      }
    }
    Set<String> stored = names("schedules");
    file.schedules()
        .forEach(
            (name, fields) ->
                check("schedule", name, () -> schedule(name, fields, stored.contains(name))));
    for (String name : stored) {
      if (prune && !file.schedules().containsKey(name)) {
        Request removal = Request.delete(Request.schedule(name), Request.NO_CONTENT);
        changes.add(new SetupChange("schedule", name, removal, storedSchedule(name), NONE));
      }
    }
  }

  List<SetupChange> changes() {
    return changes;
  }

  /** The server's problems, each with the {@code kind} and {@code name} of its entry. */
  List<ObjectNode> refusals() {
    return refusals;
  }

  /** How many of the file's entries match already. */
  int unchanged() {
    return unchanged;
  }

  private void check(String kind, String name, Supplier<Optional<SetupChange>> comparison) {
    try {
      comparison.get().ifPresentOrElse(changes::add, () -> unchanged++);
    } catch (FailedCall failed) {
      if (!failed.isAboutTheContent() && failed.problem().path("status").asInt() != 403) {
        throw failed;
      }
      refusals.add(failed.problem().put("kind", kind).put("name", name));
    }
  }

  private Optional<SetupChange> topic(String name, ObjectNode fields) {
    ObjectNode settings = Json.object();
    SetTopicCommand.SETTINGS.forEach(settings::putNull);
    Request change = Request.patch(Request.topic(name), settings.setAll(fields), "counts");
    JsonNode after = api.check(change.asDryRun());
    output.warnings("topic " + name + ": ", after);
    if (!after.path("changed").asBoolean()) {
      return Optional.empty();
    }
    JsonNode before = api.check(Request.get(Request.topic(name), "counts"));
    return Optional.of(new SetupChange("topic", name, change, before, after));
  }

  private Optional<SetupChange> schedule(String name, ObjectNode fields, boolean exists) {
    JsonNode before = exists ? storedSchedule(name) : NONE;
    Request change = Request.put(Request.schedule(name), fields, "job");
    JsonNode after = api.check(change.asDryRun());
    // A save keeps an operator's pause by itself, but would lift one that an earlier save made.
    if (!fields.has("paused")
        && before.path("paused").asBoolean()
        && !after.path("paused").asBoolean()) {
      return schedule(name, fields.deepCopy().put("paused", true), true);
    }
    output.warnings("schedule " + name + ": ", after);
    return after.path("changed").asBoolean()
        ? Optional.of(new SetupChange("schedule", name, change, before, after))
        : Optional.empty();
  }

  private JsonNode storedSchedule(String name) {
    return api.check(Request.get(Request.schedule(name), "job"));
  }

  private Set<String> names(String list) {
    return api.check(Request.get("/v1/" + list, list))
        .path(list)
        .valueStream()
        .map(each -> Table.cell(each, "name"))
        .collect(Collectors.toCollection(TreeSet::new));
  }
}
