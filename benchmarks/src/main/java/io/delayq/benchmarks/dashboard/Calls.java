package io.delayq.benchmarks.dashboard;

import static java.time.Duration.ofSeconds;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.LongSummaryStatistics;

/** Reads from a server on this machine, and keeps the times that its answers took. */
final class Calls {
  private static final HttpClient CLIENT =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
  private static final ObjectMapper JSON = new ObjectMapper();

  private final int port;
  private final LongSummaryStatistics millis = new LongSummaryStatistics();

  Calls(int port) {
    this.port = port;
  }

  JsonNode get(String target) throws IOException, InterruptedException {
    HttpRequest request =
        HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + port + target))
            .timeout(ofSeconds(60))
            .build();
    long began = System.nanoTime();
    HttpResponse<String> reply = CLIENT.send(request, HttpResponse.BodyHandlers.ofString());
    synchronized (this) {
      millis.accept(Duration.ofNanos(System.nanoTime() - began).toMillis());
    }
    if (reply.statusCode() != 200) {
      throw new IOException(target + " answered " + reply.body());
    }
    return JSON.readTree(reply.body());
  }

  @Override
  public synchronized String toString() {
    return "slowest of %3d: %4d ms, together %5d ms"
        .formatted(millis.getCount(), millis.getMax(), millis.getSum());
  }
}
