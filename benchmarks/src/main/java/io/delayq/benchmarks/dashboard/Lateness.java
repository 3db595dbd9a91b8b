package io.delayq.benchmarks.dashboard;

import static java.time.Duration.ofSeconds;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.Locale;
import java.util.Random;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/**
 * Posts 100 jobs a second to a server on this machine, each due in 200 ms to 2 s, and tells how
 * long after its {@code runAt} each request reached a receiver here.
 */
final class Lateness {
  private static final int PER_SECOND = 100;
  private static final int WARM_UP = 10 * PER_SECOND;
  private static final int MEASURED = 30 * PER_SECOND;

  private final double[] lateness = new double[WARM_UP + MEASURED];
  private final CountDownLatch arrivals = new CountDownLatch(lateness.length);

  private Lateness() {}

  static String measure(int port) throws IOException, InterruptedException {
    Lateness run = new Lateness();
    HttpServer receiver = run.startReceiver();
    try {
      run.post(port, receiver.getAddress().getPort());
      return run.report();
    } finally {
      receiver.stop(0);
    }
  }

  private HttpServer startReceiver() throws IOException {
    HttpServer receiver =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 100);
    receiver.createContext(
        "/",
        exchange -> {
          Instant arrived = Instant.now();
          Instant runAt = Instant.parse(exchange.getRequestHeaders().getFirst("DelayQ-Run-At"));
          int number = Integer.parseInt(exchange.getRequestURI().getPath().substring(1));
          lateness[number] = (double) Duration.between(runAt, arrived).toNanos() / 1e6;
          exchange.sendResponseHeaders(204, -1);
          exchange.close();
          arrivals.countDown();
        });
    receiver.start();
    return receiver;
  }

  private void post(int server, int receiver) throws IOException, InterruptedException {
    HttpClient client = HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    URI jobs = URI.create("http://127.0.0.1:" + server + "/v1/topics/lateness/jobs");
    Random random = new Random(1);
    long start = System.nanoTime();
    for (int number = 0; number < lateness.length; number++) {
      TimeUnit.NANOSECONDS.sleep(
          start + number * (1_000_000_000L / PER_SECOND) - System.nanoTime());
      String job =
          "{\"delay\":\"%dms\",\"url\":\"http://127.0.0.1:%d/%d\"}"
              .formatted(random.nextInt(200, 2000), receiver, number);
      HttpResponse<String> reply =
          client.send(
              HttpRequest.newBuilder(jobs)
                  .timeout(ofSeconds(10))
                  .POST(HttpRequest.BodyPublishers.ofString(job))
                  .build(),
              HttpResponse.BodyHandlers.ofString());
      if (reply.statusCode() != 201) {
        throw new IOException("the server answered " + reply.body());
      }
    }
  }

  private String report() throws InterruptedException {
    if (!arrivals.await(30, TimeUnit.SECONDS)) {
      throw new IllegalStateException(arrivals.getCount() + " jobs did not arrive");
    }
    double[] sorted = Arrays.stream(lateness).skip(WARM_UP).sorted().toArray();
    return String.format(
        Locale.ROOT,
        "lateness of %d jobs in ms: least %.1f, median %.1f, p99 %.1f, most %.1f",
        MEASURED,
        sorted[0],
        sorted[MEASURED / 2],
        sorted[MEASURED * 99 / 100],
        sorted[MEASURED - 1]);
  }
}
