package io.delayq.app;

import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.LayoutBase;
import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import io.delayq.internal.text.Instants;
import io.delayq.internal.text.Texts;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.time.Instant;

/**
 * Writes each event so that no text within it can pass for another event. Logback files name this
 * class, users' own among them.
 */
public final class LogLayout extends LayoutBase<ILoggingEvent> {
  private static final JsonFactory JSON = new JsonFactory();

  // Logback makes its layouts before the settings are read, and anew whenever it reloads its file.
  private static volatile LogFormat format = LogFormat.TEXT;

  /** Sets the format of this process's log. */
  static void use(LogFormat chosen) {
    format = chosen;
  }

  @Override
  public String doLayout(ILoggingEvent event) {
    return (format == LogFormat.JSON ? json(event) : text(event)) + System.lineSeparator();
  }

  static String text(ILoggingEvent event) {
    String logger = event.getLoggerName();
    String line =
        "%s %-5s %s: %s"
            .formatted(
                time(event),
                event.getLevel(),
                logger.substring(logger.lastIndexOf('.') + 1),
                event.getFormattedMessage());
    StringBuilder text = new StringBuilder(Texts.oneLine(line));
    for (String traced : StackTraces.lines(event.getThrowableProxy())) {
      text.append(System.lineSeparator()).append('\t').append(traced);
    }
    return text.toString();
  }

  static String json(ILoggingEvent event) {
    StringWriter line = new StringWriter();
    try (JsonGenerator json = JSON.createGenerator(line)) {
      json.writeStartObject();
      json.writeStringField("time", time(event));
      json.writeStringField("level", event.getLevel().toString());
      json.writeStringField("logger", event.getLoggerName());
      json.writeStringField("message", String.valueOf(event.getFormattedMessage()));
      if (event.getThrowableProxy() != null) {
        json.writeStringField(
            "exception", String.join("\n", StackTraces.lines(event.getThrowableProxy())));
      }
      json.writeEndObject();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    // JSON lets Unicode's other line breaks stand in a string, and some readers split at them.
    return Texts.oneLine(line.toString());
  }

  private static String time(ILoggingEvent event) {
    return Instants.format(Instant.ofEpochMilli(event.getTimeStamp()));
  }
}
