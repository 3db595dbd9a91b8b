package io.delayq.benchmarks;

import static java.time.Duration.ofMinutes;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.delayq.servers.Ports;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/** {@code delayq serve}, with its defaults, started through the launcher. */
final class DelayQServer implements AutoCloseable {
  private static final Duration SLOWEST_START = ofMinutes(2);
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final HttpClient CLIENT =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

  private final int port = Ports.free();
  private final long startedAt = System.nanoTime();
  private final Process process;
  private final Thread atExit;

  DelayQServer(String store, String... javaOptions) throws IOException {
    List<String> serve = List.of("serve", "--store=" + store, "--port=" + port);
    process = Launcher.command(serve, javaOptions).start();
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

  String url() {
    return "http://127.0.0.1:" + port;
  }

  boolean isReady() {
    try {
      HttpURLConnection probe =
          (HttpURLConnection) URI.create(url() + "/readyz").toURL().openConnection();
      probe.setReadTimeout(5_000);
      return probe.getResponseCode() == 200;
    } catch (IOException notYet) {
      return false;
    }
  }

  JsonNode get(String path) throws IOException, InterruptedException {
    return call("GET", path, Map.of());
  }

  /** Begins a call that may take long, on a connection of its own. */
  CompletableFuture<?> getLater(String path) {
    return CLIENT.sendAsync(requestFor(path).build(), BodyHandlers.discarding());
  }

  private HttpRequest.Builder requestFor(String path) {
    return HttpRequest.newBuilder(URI.create(url() + "/v1/" + path)).timeout(ofMinutes(1));
  }

  /** Calls the API with the body as JSON. Any answer but a success is an exception. */
  JsonNode call(String method, String path, Map<String, ?> body)
      throws IOException, InterruptedException {
    HttpRequest request =
        requestFor(path)
            .method(
                method,
                method.equals("GET")
                    ? BodyPublishers.noBody()
                    : BodyPublishers.ofByteArray(JSON.writeValueAsBytes(body)))
            .build();
    HttpResponse<String> reply = CLIENT.send(request, BodyHandlers.ofString());
    if (reply.statusCode() >= 300) {
      throw new IOException(method + " " + path + " answered " + reply.body());
    }
    return JSON.readTree(reply.body());
  }

  ProcessHandle process() {
    return process.toHandle();
  }

  @Override
  public void close() {
    Entrant.end(process);
    Runtime.getRuntime().removeShutdownHook(atExit);
  }
}
