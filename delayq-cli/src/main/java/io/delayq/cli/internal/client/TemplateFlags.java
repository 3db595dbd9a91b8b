package io.delayq.cli.internal.client;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.delayq.cli.internal.shell.Json;
import io.delayq.internal.text.Texts;
import io.delayq.job.Body;
import io.delayq.job.Delivery;
import io.delayq.job.Priority;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The flags for what a job does, without its id and its time. */
final class TemplateFlags {
  @Option(
      names = "--group",
      paramLabel = "GROUP",
      description = "Whose job it is, such as a customer. Groups take turns.")
  @Nullable String group;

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

  @Mixin RetryFlags retry = new RetryFlags();

  @Option(
      names = "--then",
      paramLabel = "JSON",
      description = "A job to add when this one is done, or all of a file's are finished.")
  @Nullable String then;

  @Option(
      names = "--on-dead",
      paramLabel = "JSON",
      description = "A job to add when this one dies.")
  @Nullable String onDead;

  /** The API takes null as absent. */
  ObjectNode toJson() {
    Arguments.requireAtMostOne("--body, --body-file and --body-base64", body, bodyFile, bodyBase64);
    ObjectNode job =
        Json.object()
            .put("url", url == null ? null : Arguments.requireDecoded("--url", url))
            .put("method", Arguments.word("--method", method, Delivery.Method.class))
            .put("body", body == null ? null : Arguments.requireDecoded("--body", body))
            .put("bodyBase64", bodyBase64)
            .put("signingKey", signingKey)
            .put("timeout", Arguments.duration("--timeout", timeout))
            .put("priority", Arguments.word("--priority", priority, Priority.class));
    addNewerFields(job);
    Arguments.pairs("--header", headers, ':').forEach(job.putObject("headers")::put);
    Arguments.pairs("--passrule", passrule, '=').forEach(job.putObject("passrule")::put);
    retry.addTo(job);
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
    if (spread != null) {
      job.put("spread", Arguments.duration("--spread", spread));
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
}
