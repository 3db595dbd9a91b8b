package io.delayq.cli.internal.client;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.delayq.cli.internal.shell.Json;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** A flag for each field of a schedule. The server judges them. */
final class ScheduleFlags {
  @Option(names = "--topic", paramLabel = "TOPIC", description = "The topic of its jobs.")
  @Nullable String topic;

  @Option(names = "--cron", paramLabel = "EXPRESSION", description = "When: '30 2 * * *'.")
  @Nullable String cron;

  @Option(
      names = "--dialect",
      paramLabel = "DIALECT",
      description = "How --cron is read: unix (the default), spring, quartz or aws.")
  @Nullable String dialect;

  @Option(names = "--zone", paramLabel = "ZONE", description = "The zone of --cron. Default: UTC")
  @Nullable String zone;

  @Option(names = "--every", paramLabel = "DURATION", description = "In place of --cron.")
  @Nullable String every;

  @Option(
      names = "--misfire",
      paramLabel = "RULE",
      description = "Which missed instants get a job: once (the default), skip or all.")
  @Nullable String misfire;

  @Option(
      names = "--overlap",
      paramLabel = "RULE",
      description = "While the last job is unfinished: allow (the default) or skip.")
  @Nullable String overlap;

  @Mixin TemplateFlags job = new TemplateFlags();

  /** Those that were given. */
  ObjectNode toJson() {
    Arguments.requireAtMostOne("--cron and --every", cron, every);
    ObjectNode schedule =
        Json.object()
            .put("topic", topic)
            .put("cron", cron)
            .put("dialect", dialect)
            .put("zone", zone)
            .put("every", Arguments.duration("--every", every))
            .put("misfire", misfire)
            .put("overlap", overlap)
            .removeNulls();
    ObjectNode template =
        job.toJson().removeIf(value -> value.isNull() || (value.isObject() && value.isEmpty()));
    return template.isEmpty() ? schedule : schedule.set("job", template);
  }
}
