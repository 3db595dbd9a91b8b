package io.delayq.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.time.Duration.ofMinutes;

import io.delayq.benchmarks.entrant.Contender;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.Writer;
import java.time.Duration;
import java.util.EnumSet;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A system in a process of its own, which stays warm between its trials. */
final class Entrant implements AutoCloseable {
  private static final Duration LONGEST_ORDER = ofMinutes(20);

  final Competitor system;

  /** The scenarios for which it has warmed up. */
  final Set<Scenario> rehearsed = EnumSet.noneOf(Scenario.class);

  private final Process process;
  private final BufferedReader answers;
  private final Writer orders;

  Entrant(Competitor system, String... javaOptions) throws IOException {
    this.system = system;
    this.process =
        new ProcessBuilder(system.command(javaOptions))
            .redirectError(ProcessBuilder.Redirect.INHERIT)
            .start();
    this.answers = process.inputReader(UTF_8);
    this.orders = process.outputWriter(UTF_8);
  }

  /** Gives an order, and waits for its figures. */
  double[] order(String verb, Object... arguments) throws IOException {
    orders.write(
        verb + Stream.of(arguments).map(each -> " " + each).collect(Collectors.joining()) + "\n");
    orders.flush();
    CompletableFuture<Boolean> answered = new CompletableFuture<>();
    CompletableFuture<?> unused =
        answered
            .orTimeout(LONGEST_ORDER.toSeconds(), TimeUnit.SECONDS)
            .exceptionally(late -> process.destroyForcibly().isAlive());
    try {
      for (String line = answers.readLine(); line != null; line = answers.readLine()) {
        if (line.startsWith("=")) {
          return Stream.of(line.split(" ", -1)).skip(1).mapToDouble(Double::parseDouble).toArray();
        }
      }
      throw new IOException(
          system
              + " ended, or took over "
              + LONGEST_ORDER.toMinutes()
              + " minutes, at the order "
              + verb);
    } finally {
      answered.complete(true);
    }
  }

  /** Opens a node, whose jobs get the variant's ids and due times. */
  void open(String url, Contender.Mode mode, Variant variant) throws IOException {
    order("open", url, mode);
    order("shape", variant.hasOwnIds() ? 1 : 0, variant.isShuffled() ? 1 : 0);
  }

  ProcessHandle process() {
    return process.toHandle();
  }

  @Override
  public void close() {
    end(process);
  }

  static void end(Process process) {
    process.destroy();
    process.onExit().completeOnTimeout(process, 10, TimeUnit.SECONDS).join().destroyForcibly();
  }
}
