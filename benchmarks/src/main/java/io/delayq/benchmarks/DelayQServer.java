package io.delayq.benchmarks;

import static java.time.Duration.ofMinutes;

import io.delayq.app.Main;
import io.delayq.servers.Ports;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** {@code delayq serve}, with its defaults. */
final class DelayQServer implements AutoCloseable {
  private static final Duration SLOWEST_START = ofMinutes(1);

  private final int port = Ports.free();
  private final long startedAt = System.nanoTime();
  private final Process process;
  private final Thread atExit;

  DelayQServer(String store) throws IOException {
    List<String> command = new ArrayList<>(Competitor.java(Main.class.getName()));
    command.addAll(List.of("serve", "--store=" + store, "--port=" + port));
    ProcessBuilder builder =
        new ProcessBuilder(command)
            .redirectOutput(ProcessBuilder.Redirect.DISCARD)
            .redirectError(ProcessBuilder.Redirect.INHERIT);
    builder.environment().keySet().removeIf(name -> name.startsWith("DELAYQ_"));
    process = builder.start();
    atExit = new Thread(process::destroyForcibly);
    Runtime.getRuntime().addShutdownHook(atExit);
  }

  /** Returns how long after its start that was. */
  Duration awaitReadiness() throws IOException, InterruptedException {
    while (!isReady()) {
      if (!process.isAlive() || System.nanoTime() - startedAt > SLOWEST_START.toNanos()) {
        throw new IOException("the server did not become ready");
      }
      Thread.sleep(10);
    }
    return Duration.ofNanos(System.nanoTime() - startedAt);
  }

  private boolean isReady() {
    try {
      HttpURLConnection probe =
          (HttpURLConnection)
              URI.create("http://127.0.0.1:" + port + "/readyz").toURL().openConnection();
      probe.setReadTimeout(5_000);
      return probe.getResponseCode() == 200;
    } catch (IOException notYet) {
      return false;
    }
  }

  @Override
  public void close() {
    Entrant.end(process);
    Runtime.getRuntime().removeShutdownHook(atExit);
  }
}
