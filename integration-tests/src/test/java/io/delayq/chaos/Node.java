package io.delayq.chaos;

import static io.delayq.e2e.Patience.await;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import io.delayq.e2e.Api;
import io.delayq.e2e.ServerProcess;
import io.delayq.servers.Ports;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** One {@code delayq serve}, which keeps its address through crashes. */
final class Node {
  private final Path folder;
  private final Map<String, String> variables;
  private final List<String> flags;
  private final Api api;
  private volatile ServerProcess process;
  private int lives;

  /** Each of its lives leaves a log in a folder whose name begins with this one's. */
  Node(Path folder, Map<String, String> variables, List<String> flags) throws IOException {
    int port = Ports.free();
    this.folder = folder;
    this.variables = variables;
    this.flags = Stream.concat(flags.stream(), Stream.of("--port=" + port)).toList();
    this.api = new Api(URI.create("http://127.0.0.1:" + port));
  }

  /** Starts it, and does not wait. */
  void start() throws IOException {
    process =
        new ServerProcess(Files.createDirectory(Path.of(folder + "." + ++lives)), variables, flags);
  }

  Api api() {
    return api;
  }

  ServerProcess process() {
    return process;
  }

  void awaitReadiness() {
    await(folder.getFileName() + " to be ready").pollInterval(ofMillis(100)).until(this::isReady);
  }

  private boolean isReady() throws InterruptedException {
    assertThat(process.isAlive())
        .withFailMessage(() -> "a node ended by itself: " + process.log())
        .isTrue();
    try {
      return api.attempt("GET", "/readyz", Map.of(), ofSeconds(2)).status() == 200;
    } catch (IOException notYet) {
      return false;
    }
  }
}
