package io.delayq.cli.internal.client;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.delayq.cli.internal.shell.Json;
import io.delayq.cli.internal.shell.Table;
import io.delayq.input.InvalidInputException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** A command that replaces or clears one setting of a topic. */
abstract class TopicSettingCommand extends ClientCommand {
  @Parameters(index = "0", paramLabel = "TOPIC", description = "The topic to change.")
  String topic = "";

  @Option(names = "--clear", description = "Have none.")
  boolean clear;

  final JsonNode change(ApiClient api, ObjectNode setting) {
    JsonNode changed = api.call(Request.patch(Request.topic(topic), setting, "counts"));
    output.document(changed);
    output.warnings("", changed);
    return changed;
  }

  final void requireOneOf(String label, @Nullable String value) {
    if (clear == (value != null)) {
      throw new InvalidInputException(
          label, clear ? "cannot be combined with --clear" : "or --clear is required");
    }
  }

  @Command(
      name = "window",
      description = "Sets the hours in which a topic's jobs may start, unless they have their own.",
      footer = {
        "  delayq window mail '" + WindowText.EXAMPLE + "'",
        "  delayq window mail --clear"
      })
  static final class Hours extends TopicSettingCommand {
    @Parameters(
        index = "1",
        arity = "0..1",
        paramLabel = "WINDOW",
        description = "Days, hours or both, and then a zone.")
    @Nullable String window;

    @Override
    void run(ApiClient api) {
      requireOneOf("WINDOW", window);
      JsonNode changed =
          change(
              api,
              Json.object()
                  .set("window", window == null ? null : WindowText.read("WINDOW", window)));
      output.line(
          "Jobs of "
              + topic
              + " start "
              + (changed.has("window") ? WindowText.of(changed.path("window")) : "at any time"));
    }
  }

  @Command(
      name = "on-dead",
      description = "Sets the job to add when one of a topic's dies, unless that has its own.",
      footer = {
        "  delayq on-dead orders '{\"topic\": \"alerts\", \"url\": \"http://localhost:8080/dead\"}'",
        "  delayq on-dead orders --clear"
      })
  static final class OnDead extends TopicSettingCommand {
    @Parameters(
        index = "1",
        arity = "0..1",
        paramLabel = "JSON",
        description = "The follower, as the API takes it.")
    @Nullable String follower;

    @Override
    void run(ApiClient api) {
      requireOneOf("JSON", follower);
      JsonNode changed =
          change(
              api,
              follower == null
                  ? Json.object().putNull("onDead")
                  : Json.object().putRawValue("onDead", Arguments.follower("JSON", follower)));
      output.line(
          "A dead job of "
              + topic
              + " adds "
              + (changed.has("onDead")
                  ? "a job to " + Table.cell(changed.path("onDead"), "topic")
                  : "no job"));
    }
  }
}
