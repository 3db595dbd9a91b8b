package io.delayq.cli.internal.client;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.delayq.cli.internal.settings.ValueType;
import io.delayq.cli.internal.shell.Json;
import io.delayq.input.InvalidInputException;
import io.delayq.internal.text.Durations;
import io.delayq.internal.text.Instants;
import io.delayq.internal.text.Texts;
import io.delayq.job.Body;
import io.delayq.job.Delivery;
import io.delayq.job.Priority;
import io.delayq.retry.Backoff;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** A flag for each field of a job. Here only their form is checked; the server judges the job. */
final class JobFlags {
  @Option(
      names = "--id",
      paramLabel = "ID",
      description = "Adding a taken id again changes nothing. Default: a new one")
  @Nullable String id;

  @Option(
      names = "--group",
      paramLabel = "GROUP",
      description = "Whose job it is, such as a customer. Groups take turns.")
  @Nullable String group;

  @Option(
      names = "--delay",
      paramLabel = "DURATION",
      description = "Run after this long, such as 90s or 1h30m. Default: now")
  @Nullable String delay;

  @Option(
      names = "--run-at",
      paramLabel = "TIME",
      description = "Run then: a date and time with an offset or a zone, or an epoch number.")
  @Nullable String runAt;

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

  @Option(
      names = "--spread",
      paramLabel = "DURATION",
      description = "Run later by less than this, by an offset that the id decides.")
  @Nullable String spread;

  @Option(
      names = "--window",
      paramLabel = "WINDOW",
      description = "Start attempts only then: '" + WindowText.EXAMPLE + "'.")
  @Nullable String window;

  @Option(
      names = "--url",
      paramLabel = "URL",
      description = "What to call. Without it the job waits for a worker.")
  @Nullable String url;

  @Option(
      names = {"-X", "--method"},
      paramLabel = "METHOD",
      description = "POST (the default), GET, PUT, PATCH or DELETE.")
  @Nullable String method;

  @Option(
      names = {"-H", "--header"},
      paramLabel = "'NAME: VALUE'",
      description = "A header. Repeatable.")
  List<String> headers = new ArrayList<>();

  @Option(names = "--body", paramLabel = "TEXT", description = "The body, as text or JSON.")
  @Nullable String body;

  @Option(
      names = "--body-file",
      paramLabel = "FILE",
      description = "The body, byte for byte; - is standard input.")
  @Nullable Path bodyFile;

  @Option(names = "--body-base64", paramLabel = "BASE64", description = "A binary body.")
  @Nullable String bodyBase64;

  @Option(
      names = "--passrule",
      paramLabel = "KEY=VALUE",
      description = "What the JSON reply must hold. Repeatable.")
  List<String> passrule = new ArrayList<>();

  @Option(
      names = "--signing-key",
      paramLabel = "NAME",
      description = "The key to sign the request with.")
  @Nullable String signingKey;

  @Option(names = "--timeout", paramLabel = "DURATION", description = "The limit for one attempt.")
  @Nullable String timeout;

  @Option(
      names = "--priority",
      paramLabel = "PRIORITY",
      description = "high, normal (the default) or low.")
  @Nullable String priority;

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

  @Option(
      names = "--then",
      paramLabel = "JSON",
      description = "A job to add when this one is done, or all of a --file are finished.")
  @Nullable String then;

  @Option(
      names = "--on-dead",
      paramLabel = "JSON",
      description = "A job to add when this one dies.")
  @Nullable String onDead;

  /** The API takes null as absent. */
  ObjectNode toJson() {
    requireAtMostOne("--delay and --run-at", delay, runAt);
    requireAtMostOne("--body, --body-file and --body-base64", body, bodyFile, bodyBase64);
    ObjectNode job =
        Json.object()
            .put("id", id == null ? null : Arguments.id(id))
            .put("delay", duration("--delay", delay))
            .put("runAt", instant("--run-at", runAt))
            .put("expiresAt", instant("--expires-at", expiresAt))
            .put("url", url == null ? null : Arguments.requireDecoded("--url", url))
            .put("method", word("--method", method, Delivery.Method.class))
            .put("body", body == null ? null : Arguments.requireDecoded("--body", body))
            .put("bodyBase64", bodyBase64)
            .put("signingKey", signingKey)
            .put("timeout", duration("--timeout", timeout))
            .put("priority", word("--priority", priority, Priority.class));
    addNewerFields(job);
    Arguments.pairs("--header", headers, ':').forEach(job.putObject("headers")::put);
    Arguments.pairs("--passrule", passrule, '=').forEach(job.putObject("passrule")::put);
    ObjectNode retry = retry();
    // Even an empty policy would take the place of the topic's.
    if (!retry.valueStream().allMatch(JsonNode::isNull)) {
      job.set("retry", retry);
    }
    if (bodyFile != null) {
      byte[] bytes = Arguments.bytesOf("--body-file", bodyFile, Body.MAX_BYTES);
      Texts.decodeUtf8(bytes)
          .ifPresentOrElse(
              text -> job.put("body", text),
              () -> job.put("bodyBase64", Base64.getEncoder().encodeToString(bytes)));
    }
    return job;
  }

  /** A server of an earlier release would refuse even a null for these. */
  private void addNewerFields(ObjectNode job) {
    if (group != null) {
      job.put("group", Arguments.group(group));
    }
    if (debounce) {
      job.putObject("debounce").put("maxWait", duration("--max-wait", maxWait));
    } else if (maxWait != null) {
      throw new InvalidInputException("--max-wait", "needs --debounce");
    }
    if (spread != null) {
      job.put("spread", duration("--spread", spread));
    }
    if (window != null) {
      job.set("window", WindowText.read("--window", window));
    }
    if (then != null) {
      job.putRawValue("then", Arguments.follower("--then", then));
    }
    if (onDead != null) {
      job.putRawValue("onDead", Arguments.follower("--on-dead", onDead));
    }
  }

  private ObjectNode retry() {
    ObjectNode retry =
        Json.object()
            .put("backoff", word("--backoff", backoff, Backoff.class))
            .put("initial", duration("--backoff-initial", backoffInitial))
            .put("max", duration("--backoff-max", backoffMax))
            .put("jitter", jitter);
    if (maxAttempts != null) {
      retry.put("maxAttempts", ValueType.POSITIVE.parse("--max-attempts", maxAttempts));
    }
    retryDelays.forEach(
        wait -> retry.withArrayProperty("delays").add(duration("--retry-delays", wait)));
    return retry;
  }

  private static void requireAtMostOne(String flags, @Nullable Object... values) {
    if (Stream.of(values).filter(Objects::nonNull).count() > 1) {
      throw new InvalidInputException(flags, "cannot be combined; give one of them");
    }
  }

  private static @Nullable String duration(String flag, @Nullable String text) {
    return Arguments.checked(flag, text, Durations::parse);
  }

  private static @Nullable String instant(String flag, @Nullable String text) {
    return Arguments.checked(flag, text, Instants::parse);
  }

  private static <E extends Enum<E>> @Nullable String word(
      String flag, @Nullable String text, Class<E> type) {
    return text == null ? null : ValueType.choice(type).parse(flag, text).name();
  }
}
