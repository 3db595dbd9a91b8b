package io.delayq.cli.internal.client;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.delayq.cli.internal.settings.ValueType;
import io.delayq.cli.internal.shell.Json;
import io.delayq.topic.Rate;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags for the limits of a topic or a group. Here only their form is checked. */
final class LimitFlags {
  private static final String NONE = "none";

  @Option(
      names = "--concurrency",
      paramLabel = "N",
      description = "How many of its jobs may run at once, or none.")
  @Nullable String concurrency;

  @Option(
      names = "--rate",
      paramLabel = "RATE",
      description = "How many of its jobs may start, such as 10/s, or none.")
  @Nullable String rate;

  /** Those that were given, with null for none. */
  ObjectNode toJson() {
    ObjectNode limits = Json.object();
    if (concurrency != null) {
      limits.put("concurrency", parse("--concurrency", concurrency, ValueType.POSITIVE));
    }
    if (rate != null) {
      limits.put("rate", parse("--rate", rate, ValueType.text("RATE").checkedBy(Rate::parse)));
    }
    return limits;
  }

  private static <T> @Nullable T parse(String flag, String text, ValueType<T> type) {
    return text.equalsIgnoreCase(NONE) ? null : type.parse(flag, text);
  }
}
