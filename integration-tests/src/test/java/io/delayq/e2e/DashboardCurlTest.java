package io.delayq.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Runs what "Copy as curl" gives, and compares its request with the job's own. */
class DashboardCurlTest extends InBrowser {
  private record Request(String line, String note, String type, String length, String body) {}

  private final List<Request> requests = new CopyOnWriteArrayList<>();

  @Test
  void theCopiedCommandSendsWhatTheJobWould() throws Exception {
    Api api = start();
    byte[] everyByte = new byte[256];
    IntStream.range(0, 256).forEach(i -> everyByte[i] = (byte) i);
    HttpServer target =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    target.createContext("/", this::record);
    target.start();
    String root = "http://127.0.0.1:" + target.getAddress().getPort();
    List<Map<String, Object>> jobs =
        List.of(
            Map.of("body", "@it's $(echo not run) `nor this` \\ é\n"),
            Map.of("body", "a".repeat(200_000)),
            Map.of("body", "a\r\n\0"),
            Map.of("body", ""),
            Map.of("bodyBase64", ""),
            Map.of("method", "PUT"),
            Map.of("method", "GET", "url", root + "/a/../b/./c/%2e%2e/d/.."),
            Map.of("method", "DELETE", "url", root + "/v1.2/..x/.../y?up=../z"),
            Map.of("bodyBase64", Base64.getEncoder().encodeToString(everyByte)));
    try {
      for (Map<String, Object> fields : jobs) {
        requests.clear();
        String id = "job-" + jobs.indexOf(fields);
        Map<String, Object> job =
            new HashMap<>(
                Map.of(
                    "id",
                    id,
                    "url",
                    root + "/hook?a[b c]='$x",
                    "headers",
                    Map.of("X-Note", "it's $HOME")));
        job.putAll(fields);
        api.enqueue(job);
        api.awaitDone(id);

        run(copiedFrom(api, id));

        assertThat(requests).hasSize(2);
        assertThat(requests.get(1)).as(id).isEqualTo(requests.get(0));
      }
    } finally {
      target.stop(0);
    }
    expect(region("Body")).containsText("00f0  f0 f1 f2");
  }

  @Test
  void theHeadersThatWereMaskedAreNamed() throws Exception {
    Api api = start();
    Map<String, Object> job = job("a", "1h");
    job.put("headers", Map.of("Idempotency-Key", "k-1", "X-Note", "plain"));
    api.enqueue(job);

    assertThat(copiedFrom(api, "a")).contains("Idempotency-Key: ********", "X-Note: plain");
    expect(dialog()).containsText("Masked: Idempotency-Key.");
  }

  private String copiedFrom(Api api, String id) {
    open(api, "/#/job?topic=orders&id=" + id);
    expect(heading()).containsText(Pattern.compile(id + "(done|delayed)"));
    link("Copy as curl").click();
    return dialog().locator("pre").textContent();
  }

  private void run(String command) throws Exception {
    Path script =
        Files.writeString(folder.resolve("copied.sh"), command + " --noproxy '*' --max-time 60");
    Process shell =
        new ProcessBuilder("sh", script.toString())
            .redirectErrorStream(true)
            .redirectOutput(folder.resolve("curl").toFile())
            .start();
    assertThat(shell.waitFor()).isZero();
  }

  private void record(HttpExchange exchange) throws IOException {
    try (exchange) {
      Headers headers = exchange.getRequestHeaders();
      requests.add(
          new Request(
              exchange.getRequestMethod() + " " + exchange.getRequestURI(),
              headers.getFirst("X-Note"),
              headers.getFirst("Content-Type"),
              headers.getFirst("Content-Length"),
              Base64.getEncoder().encodeToString(exchange.getRequestBody().readAllBytes())));
      exchange.sendResponseHeaders(204, -1);
    }
  }
}
