package io.delayq.cli.internal.client;

import io.delayq.cli.internal.shell.TextLines;
import java.util.Optional;

/** A file with one job on each line, as the API takes it. */
record JsonLinesFile(TextLines lines, LineIds ids) implements JobFile {
  @Override
  public Optional<JobLine> next() {
    return lines.next().map(text -> JobLine.read(lines.number(), text, ids));
  }

  @Override
  public void skipTo(long line) {
    lines.skipTo(line);
  }

  @Override
  public String name() {
    return lines.name();
  }

  @Override
  public long number() {
    return lines.number();
  }

  @Override
  public String problemCode() {
    return "malformed_json";
  }

  @Override
  public void close() {
    lines.close();
  }
}
