package io.delayq.cli.internal.client;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.delayq.cli.internal.shell.Json;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The flags that say when a job is due. */
final class TimeFlags {
  @Option(
      names = "--delay",
      paramLabel = "DURATION",
      description = "Run after this long, such as 90s or 1h30m.")
  @Nullable String delay;

  @Option(
      names = "--run-at",
      paramLabel = "TIME",
      description = "Run then: a date and time with an offset or a zone, or an epoch number.")
  @Nullable String runAt;

  @Mixin ZoneFlag zone = new ZoneFlag();

  ObjectNode toJson() {
    Arguments.requireAtMostOne("--delay and --run-at", delay, runAt);
    return Json.object()
        .put("delay", Arguments.duration("--delay", delay))
        .put("runAt", zone.instant("--run-at", runAt));
  }
}
