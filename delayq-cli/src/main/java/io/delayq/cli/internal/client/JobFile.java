package io.delayq.cli.internal.client;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The jobs of a file, in its order. */
interface JobFile extends AutoCloseable {
  /**
   * The next job, or nothing at the end.
   *
   * @throws InvalidInputException if its line is broken
   */
  Optional<JobLine> next();

  /** Passes over the jobs that start before this line. */
  void skipTo(long line);

  /** The file's name, for messages. */
  String name();

  /** The line that was read last. */
  long number();

  /** What {@code --json} gives as the {@code code} of a broken line. */
  String problemCode();

  @Override
  void close();

  /** Says what is wrong with a line. */
  default String complaint(long line, @Nullable String reason) {
    return name() + ", line " + line + ": " + reason;
  }
}
