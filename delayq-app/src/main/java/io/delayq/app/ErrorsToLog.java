package io.delayq.app;

import java.io.Writer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Stands in for standard error: all that is written between two flushes is logged as one error. */
final class ErrorsToLog extends Writer {
  private static final Logger LOG = LoggerFactory.getLogger(Main.class);

  private final StringBuilder pending = new StringBuilder();

  @Override
  public synchronized void write(char[] text, int offset, int length) {
    pending.append(text, offset, length);
  }

  @Override
  public synchronized void flush() {
    String text = pending.toString().strip();
    pending.setLength(0);
    if (!text.isEmpty()) {
      LOG.error("{}", text);
    }
  }

  @Override
  public void close() {
    flush();
  }
}
