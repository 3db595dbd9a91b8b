package io.delayq.app;

import ch.qos.logback.classic.spi.IThrowableProxy;
import ch.qos.logback.classic.spi.StackTraceElementProxy;
import io.delayq.internal.text.Texts;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Stack traces as Java prints them, except that a message stays on its exception's line. */
final class StackTraces {
  private StackTraces() {}

  static List<String> lines(@Nullable IThrowableProxy failure) {
    List<String> lines = new ArrayList<>();
    add(lines, failure, "", "");
    return lines;
  }

  private static void add(
      List<String> lines, @Nullable IThrowableProxy failure, String indent, String caption) {
    if (failure == null) {
      return;
    }
    String message = failure.getMessage() == null ? "" : ": " + failure.getMessage();
    lines.add(indent + caption + Texts.oneLine(failure.getClassName() + message));
    StackTraceElementProxy[] frames = failure.getStackTraceElementProxyArray();
    for (int i = 0; i < frames.length - failure.getCommonFrames(); i++) {
      lines.add(indent + "\t" + Texts.oneLine(frames[i].getSTEAsString()));
    }
    if (failure.getCommonFrames() > 0) {
      lines.add(indent + "\t... " + failure.getCommonFrames() + " more");
    }
    for (IThrowableProxy suppressed : failure.getSuppressed()) {
      add(lines, suppressed, indent + "\t", "Suppressed: ");
    }
    add(lines, failure.getCause(), indent, "Caused by: ");
  }
}
