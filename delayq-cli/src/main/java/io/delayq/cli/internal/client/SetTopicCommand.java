package io.delayq.cli.internal.client;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.delayq.cli.internal.settings.Typos;
import io.delayq.cli.internal.shell.Json;
import io.delayq.cli.internal.shell.Table;
import io.delayq.input.InvalidInputException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "set-topic",
    description = "Changes a topic's settings. Those that you leave out stay.",
    footer = {
      "  delayq set-topic orders --concurrency 3 --rate 20/s --max-attempts 5",
      "  delayq set-topic mail --erase-body --breaker --clear timeout,retry"
    })
final class SetTopicCommand extends CallCommand {
  /** All but {@code paused}, which is an operator's to set and to lift. */
  static final List<String> SETTINGS =
      List.of(
          "concurrency",
          "rate",
          "retention",
          "deadRetention",
          "timeout",
          "retry",
          "breaker",
          "groups",
          "window",
          "onDead",
          "eraseBody");

  @Parameters(paramLabel = "TOPIC", description = "The topic to change.")
  String topic = "";

  @Mixin LimitFlags limits = new LimitFlags();

  @Option(
      names = "--retention",
      paramLabel = "DURATION",
      description = "How long done and cancelled jobs are kept.")
  @Nullable String retention;

  @Option(
      names = "--dead-retention",
      paramLabel = "DURATION",
      description = "How long dead jobs are kept.")
  @Nullable String deadRetention;

  @Option(
      names = "--timeout",
      paramLabel = "DURATION",
      description = "The limit for one attempt, unless a job has its own.")
  @Nullable String timeout;

  @Mixin RetryFlags retry = new RetryFlags();

  @Option(names = "--erase-body", description = "Drop a job's body and headers when it is done.")
  boolean eraseBody;

  @Option(names = "--breaker", description = "Let the jobs for a host that is down wait.")
  boolean breaker;

  @Option(
      names = "--breaker-failures",
      paramLabel = "N",
      description = "A host is down once so many jobs in a row fail.")
  @Nullable String failures;

  @Option(
      names = "--breaker-probe",
      paramLabel = "DURATION",
      description = "How often to try it meanwhile.")
  @Nullable String probe;

  @Option(
      names = "--breaker-give-up",
      paramLabel = "DURATION",
      description = "A job that has waited so long for its host is dead.")
  @Nullable String giveUp;

  @Option(
      names = "--clear",
      paramLabel = "SETTING",
      split = ",",
      description = "Settings to clear, as delayq topics TOPIC names them.")
  List<String> cleared = new ArrayList<>();

  @Override
  Request request() {
    ObjectNode change = given();
    for (String written : cleared) {
      String setting =
          SETTINGS.stream()
              .filter(written.replace("-", "")::equalsIgnoreCase)
              .findAny()
              .orElseThrow(
                  () ->
                      new InvalidInputException(
                          "--clear", "has the " + Typos.unknown("setting", written, SETTINGS)));
      if (change.hasNonNull(setting)) {
        throw new InvalidInputException("--clear", "names " + setting + ", which a flag sets");
      }
      change.putNull(setting);
    }
    if (change.isEmpty()) {
      throw new InvalidInputException("a setting", "is required; see delayq set-topic --help");
    }
    return Request.patch(Request.topic(topic), change, "counts");
  }

  @Override
  void print(JsonNode changed) {
    Table.ofFields(changed, field -> !field.equals("name") && !SETTINGS.contains(field))
        .printTo(output);
  }

  private ObjectNode given() {
    ObjectNode given =
        Json.object()
            .put("retention", Arguments.duration("--retention", retention))
            .put("deadRetention", Arguments.duration("--dead-retention", deadRetention))
            .put("timeout", Arguments.duration("--timeout", timeout))
            .removeNulls();
    retry.addTo(given);
    if (eraseBody) {
      given.put("eraseBody", true);
    }
    ObjectNode rules =
        Json.object()
            .put("failures", Arguments.count("--breaker-failures", failures))
            .put("probe", Arguments.duration("--breaker-probe", probe))
            .put("giveUp", Arguments.duration("--breaker-give-up", giveUp))
            .removeNulls();
    if (breaker || !rules.isEmpty()) {
      given.set("breaker", rules);
    }
    return given.setAll(limits.toJson());
  }
}
