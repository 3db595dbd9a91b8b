package io.delayq.cli.internal.client;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.delayq.input.InvalidInputException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** A flag for each field of a job. Here only their form is checked; the server judges the job. */
final class JobFlags {
  @Option(
      names = "--id",
      paramLabel = "ID",
      description = "Adding a taken id again changes nothing. Default: a new one")
  @Nullable String id;

  @Mixin TimeFlags time = new TimeFlags();

  @Option(names = "--expires-at", paramLabel = "TIME", description = "Start no attempt after this.")
  @Nullable String expiresAt;

  @Option(
      names = "--debounce",
      description = "Let later adds of this --id restart its --delay and replace its content.")
  boolean debounce;

  @Option(
      names = "--max-wait",
      paramLabel = "DURATION",
      description = "With --debounce: run this long after the first add at the latest.")
  @Nullable String maxWait;

  @Mixin TemplateFlags template = new TemplateFlags();

  /** The API takes null as absent. */
  ObjectNode toJson() {
    ObjectNode job =
        time.toJson()
            .put("id", id == null ? null : Arguments.id(id))
            .put("expiresAt", time.zone.instant("--expires-at", expiresAt));
    if (debounce) {
      job.putObject("debounce").put("maxWait", Arguments.duration("--max-wait", maxWait));
    } else if (maxWait != null) {
      throw new InvalidInputException("--max-wait", "needs --debounce");
    }
    return job.setAll(template.toJson());
  }
}
