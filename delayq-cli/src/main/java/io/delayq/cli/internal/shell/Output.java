package io.delayq.cli.internal.shell;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import io.delayq.internal.text.Texts;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** What a command prints: text for people, or else one JSON document. */
public final class Output {
  /** They reorder the text around them. */
  private static final Pattern BIDI_CONTROLS =
      Pattern.compile("[\\x{202A}-\\x{202E}\\x{2066}-\\x{2069}]");

  @Option(names = "--json", description = "Print JSON, for scripts.")
  boolean json;

  @Spec(Spec.Target.MIXEE)
  @Nullable CommandSpec command;

  private boolean failed;
  private @Nullable ProgressLine progress;

  /** Text with nothing in it that a terminal would obey. */
  static String escapeControls(String text) {
    return BIDI_CONTROLS
        .matcher(Texts.oneLine(text))
        .replaceAll(control -> "\\\\u" + Integer.toHexString(control.group().charAt(0)));
  }

  public static String counted(long count, String kind) {
    return String.format(Locale.ROOT, "%,d %s%s", count, kind, count == 1 ? "" : "s");
  }

  public boolean isJson() {
    return json;
  }

  public PrintWriter out() {
    return requireNonNull(command).commandLine().getOut();
  }

  public PrintWriter err() {
    return requireNonNull(command).commandLine().getErr();
  }

  /** A line for people, which {@code --json} leaves out. */
  public void line(String text) {
    if (!json) {
      out().append(escapeControls(text)).append('\n');
    }
  }

  /** The document for {@code --json}. */
  public void document(JsonNode document) {
    documentPart(Json.write(document) + "\n");
  }

  /** A piece of a document that is too long to hold. */
  public void documentPart(String text) {
    if (json) {
      out().append(text);
    }
  }

  /** An aside, on standard error. */
  public void warn(String line) {
    if (progress != null) {
      progress.erase();
    }
    out().flush();
    err().append("delayq: ").append(escapeControls(line)).append('\n').flush();
  }

  /** Passes on the warnings in a server's reply, each after these words. */
  public void warnings(String about, JsonNode reply) {
    reply.path("warnings").forEach(warning -> warn("warning: " + about + warning.asText()));
  }

  /** Makes the command end with status 1. */
  public void error(String line) {
    failed = true;
    warn(line);
  }

  public void fail(JsonNode problem, String line) {
    document(problem);
    error(line);
  }

  public ProgressLine progress() {
    progress = new ProgressLine(err());
    return progress;
  }

  /** Whether nobody reads any more, as after {@code | head}. */
  public boolean isClosed() {
    // System.out keeps its failures from a writer that wraps it.
    return out().checkError() || System.out.checkError();
  }

  /** Whether all went well. A reader may leave, but a file must get everything. */
  public boolean finish() {
    if (isClosed() && Files.isRegularFile(Path.of("/dev/stdout"))) {
      error("the output could not be written whole; is the disk full?");
    }
    return !failed;
  }
}
