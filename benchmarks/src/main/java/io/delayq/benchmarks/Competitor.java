package io.delayq.benchmarks;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The systems that are measured, and how to start each. */
enum Competitor {
  DELAYQ("io.delayq.benchmarks.entrant.DelayQContender"),
  DB_SCHEDULER("io.delayq.benchmarks.peers.DbScheduler"),
  JOBRUNR("io.delayq.benchmarks.peers.JobRunrContender"),
  GRAPHILE_WORKER("peers/node/graphile-worker.js"),
  PG_BOSS("peers/node/pg-boss.js"),
  BULLMQ("peers/node/bullmq.js"),
  TYPESCRIPT("clients/typescript.mjs"),
  PYTHON("clients/python.py"),
  BARE_CLIENT("io.delayq.benchmarks.entrant.BareClient");

  private final String program;

  Competitor(String program) {
    this.program = program;
  }

  /** A quick run leaves out the peers that no close comparison needs. */
  boolean isQuick() {
    return this != JOBRUNR && this != PG_BOSS;
  }

  /** JobRunr's trials are long, as each waits for its polls. */
  boolean runsIn(int round) {
    return this != JOBRUNR || round < 3;
  }

  List<String> command(String... javaOptions) {
    if (!program.contains("/")) {
      return java(program, javaOptions);
    }
    Path script = Path.of(System.getProperty("delayq.root"), "benchmarks", program);
    return List.of(this == PYTHON ? "python3" : "node", script.toString());
  }

  /** A JVM like this one, with {@code JAVA_OPTS}. */
  private static List<String> java(String mainClass, String... options) {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.add("--enable-native-access=ALL-UNNAMED");
    command.addAll(List.of(options));
    Stream.of(System.getenv().getOrDefault("JAVA_OPTS", "").split(" ", -1))
        .filter(option -> !option.isEmpty())
        .forEach(command::add);
    command.addAll(List.of("-cp", System.getProperty("java.class.path"), mainClass));
    return command;
  }

  @Override
  public String toString() {
    return Results.label(this);
  }
}
