package io.delayq.benchmarks;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * The {@code bin/delayq} of the archive that {@code bin/bench} has built and unpacked, unless the
 * variable {@code BENCH_LAUNCHER} names another.
 */
final class Launcher {
  private static final String UNPACKED = "benchmarks/target/distribution/bin/delayq";

  private Launcher() {}

  /** A command with the default settings, of whose output only the errors are shown. */
  static ProcessBuilder command(List<String> arguments, String... javaOptions) {
    String ours = Path.of(System.getProperty("delayq.root"), UNPACKED).toString();
    List<String> command = new ArrayList<>(arguments);
    command.add(0, System.getenv().getOrDefault("BENCH_LAUNCHER", ours));
    ProcessBuilder builder =
        new ProcessBuilder(command)
            .redirectOutput(ProcessBuilder.Redirect.DISCARD)
            .redirectError(ProcessBuilder.Redirect.INHERIT);
    builder.environment().keySet().removeIf(name -> name.startsWith("DELAYQ_"));
    builder.environment().merge("JAVA_OPTS", String.join(" ", javaOptions), (a, b) -> a + " " + b);
    return builder;
  }
}
