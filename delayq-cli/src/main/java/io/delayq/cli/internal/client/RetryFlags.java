package io.delayq.cli.internal.client;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.delayq.cli.internal.shell.Json;
import io.delayq.retry.Backoff;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags for a retry policy. */
final class RetryFlags {
  @Option(
      names = "--max-attempts",
      paramLabel = "N",
      description = "Give up after this many failures.")
  @Nullable String maxAttempts;

  @Option(
      names = "--backoff",
      paramLabel = "KIND",
      description = "How waits grow: exponential, linear or fixed.")
  @Nullable String backoff;

  @Option(
      names = "--backoff-initial",
      paramLabel = "DURATION",
      description = "The wait after the first failure.")
  @Nullable String backoffInitial;

  @Option(names = "--backoff-max", paramLabel = "DURATION", description = "The longest wait.")
  @Nullable String backoffMax;

  @Option(
      names = "--jitter",
      paramLabel = "FRACTION",
      description = "How much each wait may vary, from 0 to 1.")
  @Nullable Double jitter;

  @Option(
      names = "--retry-delays",
      paramLabel = "DURATION",
      split = ",",
      description = "The waits, in place of a backoff: 1m,10m,1h.")
  List<String> retryDelays = new ArrayList<>();

  void addTo(ObjectNode owner) {
    ObjectNode retry =
        Json.object()
            .put("backoff", Arguments.word("--backoff", backoff, Backoff.class))
            .put("initial", Arguments.duration("--backoff-initial", backoffInitial))
            .put("max", Arguments.duration("--backoff-max", backoffMax))
            .put("jitter", jitter)
            .put("maxAttempts", Arguments.count("--max-attempts", maxAttempts));
    retryDelays.forEach(
        wait -> retry.withArrayProperty("delays").add(Arguments.duration("--retry-delays", wait)));
    // Even an empty policy would take the place of another.
    if (!retry.valueStream().allMatch(JsonNode::isNull)) {
      owner.set("retry", retry);
    }
  }
}
