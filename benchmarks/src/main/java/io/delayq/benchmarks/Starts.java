package io.delayq.benchmarks;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** How many seconds a server takes to be ready, and a command to fetch a job from it. */
final class Starts {
  private static final String TOPIC = "bench";

  private Starts() {}

  /** The warm-up makes the schema. */
  static void time(Heat heat) throws Exception {
    String url = heat.arena.create();
    Heat.Trial<Competitor> trial =
        ours -> {
          try (DelayQServer server = new DelayQServer(url)) {
            heat.record("start", ours, Stage.millis(server.awaitReadiness()) / 1e3);
            heat.record("start-command", ours, secondsToGet(server));
          }
        };
    heat.rehearse(Competitor.DELAYQ, trial);
    heat.takeTurns(List.of(Competitor.DELAYQ), trial);
    heat.arena.drop(url);
  }

  private static double secondsToGet(DelayQServer server) throws Exception {
    String jobs = "topics/" + TOPIC + "/jobs";
    String id = server.call("POST", jobs, Map.of("delay", "1h")).required("id").asText();
    // A user's server is not new, and neither answers its first read nor compiles meanwhile.
    server.get(jobs + "/" + id);
    Thread.sleep(1_000);
    ProcessBuilder get = Launcher.command(List.of("get", TOPIC, id, "--server=" + server.url()));
    long began = System.nanoTime();
    Process process = get.start();
    try {
      if (!process.waitFor(1, TimeUnit.MINUTES) || process.exitValue() != 0) {
        throw new IOException("delayq get failed, or took over a minute");
      }
      return (double) (System.nanoTime() - began) / 1e9;
    } finally {
      process.destroyForcibly();
    }
  }
}
