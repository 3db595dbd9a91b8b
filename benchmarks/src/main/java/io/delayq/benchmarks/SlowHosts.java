package io.delayq.benchmarks;

import static io.delayq.benchmarks.Target.NONE;
import static io.delayq.benchmarks.Target.atLeast;
import static io.delayq.benchmarks.Target.atMost;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static java.util.Comparator.naturalOrder;

import com.fasterxml.jackson.databind.JsonNode;
import io.delayq.benchmarks.Arrivals.Arrival;
import io.delayq.topic.Breaker;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;

/** The scenarios in which a receiver is slow, or down. */
final class SlowHosts {
  private static final String TOPIC = "bench";
  private static final int MAX_PER_HOST = 100;
  private static final List<String> LARGE_JOBS =
      IntStream.range(0, 16).mapToObj(i -> "large-" + i).toList();
  private static final Target ON_TIME = atMost(250);

  private SlowHosts() {}

  static void backlog(Stage stage, int jobs, int replyMillis) throws Exception {
    String name = "slow-host " + replyMillis + " ms: ";
    stage.receiver.answerAfter(ofMillis(replyMillis));
    stage.prepare(delayq -> stage.pileUp(delayq, TOPIC, jobs));
    long updates =
        stage.arena.updatesDuring(
            stage.url,
            () -> {
              DelayQServer server = stage.serve();
              stage.arrivals.await(jobs / 2);
              recordVisibility(stage, name, server.get("topics/" + TOPIC));
              stage.arrivals.await(jobs);
              stage.stopServing();
              return jobs;
            });
    stage.record(name + "updates a delivery", (double) updates / jobs, atMost(5));
    stage.record(name + "% in order", percentInOrder(stage.arrivals.soFar()), atLeast(99));
  }

  /** All the jobs are long due, so none should count as delayed, and none as young. */
  private static void recordVisibility(Stage stage, String name, JsonNode topic) {
    double ready = topic.at("/counts/ready").asDouble();
    double waiting = ready + topic.at("/counts/delayed").asDouble();
    stage.record(name + "% shown as ready", 100 * ready / Math.max(1, waiting), atLeast(100));
    Instant now = Instant.now();
    Instant oldest = Instant.parse(topic.path("oldestReadyAt").asText(now.toString()));
    stage.record(
        name + "age shown, minutes",
        (double) Duration.between(oldest, now).toMinutes(),
        atLeast((double) Stage.BACKLOG_AGE.toMinutes()));
  }

  /** Requests that are in flight together may arrive in any order. */
  private static double percentInOrder(List<Arrival> arrivals) {
    List<Instant> asArrived = arrivals.stream().map(Arrival::runAt).toList();
    List<Instant> byAge = asArrived.stream().sorted().toList();
    long inOrder =
        IntStream.range(0, asArrived.size())
            .filter(
                i ->
                    Math.abs(Collections.binarySearch(byAge, asArrived.get(i)) - i) <= MAX_PER_HOST)
            .count();
    return 100.0 * (double) inOrder / asArrived.size();
  }

  /** Together the large jobs fill all the memory that the server gives to jobs. */
  static void largeJobs(Stage stage) throws Exception {
    int seconds = stage.sizes.pick(2, 10);
    DelayQServer server = stage.serve("-Xmx256m");
    stage.lateness(1);
    Arrivals large = new Arrivals();
    try (Receiver slow = new Receiver((request, body) -> large.add(request))) {
      if (stage.arena instanceof SqlArena sql) {
        slow.answerAfter(ofSeconds(1));
        sendLargeJobs(server, "locked", slow, large);
        // Their outcomes find the rows locked.
        Connection locks = sql.lock(stage.url, "locked", LARGE_JOBS);
        CompletableFuture<?> unlocked = closeAfter(locks, seconds + 2);
        Thread.sleep(1_000);
        recordWorst(stage, "large-jobs locked: worst lateness, ms", seconds);
        unlocked.join();
        large.await(LARGE_JOBS.size());
        large.clear();
      }
      slow.answerAfter(ofSeconds(16));
      sendLargeJobs(server, "slow", slow, large);
      recordWorst(stage, "large-jobs slow: worst lateness, ms", seconds);
    }
  }

  /** On a timer, since the jobs that are measured may be waiting for just that. */
  private static CompletableFuture<?> closeAfter(Connection locks, int seconds) {
    return CompletableFuture.runAsync(
        () -> {
          try {
            locks.close();
          } catch (SQLException e) {
            throw new CompletionException(e);
          }
        },
        CompletableFuture.delayedExecutor(seconds, TimeUnit.SECONDS));
  }

  /** They fall due together, when all have been stored. Returns once they are under way. */
  private static void sendLargeJobs(DelayQServer server, String topic, Receiver to, Arrivals large)
      throws Exception {
    String path = "topics/" + topic;
    server.call("PATCH", path, Map.of("paused", true));
    for (String id : LARGE_JOBS) {
      String body = "x".repeat(1 << 20);
      server.call("POST", path + "/jobs", Map.of("id", id, "url", to.url(), "body", body));
    }
    server.call("PATCH", path, Map.of("paused", false));
    large.await(1);
    Thread.sleep(300);
  }

  private static void recordWorst(Stage stage, String name, int seconds) throws Exception {
    stage.record(name, Stage.percentile(stage.lateness(seconds), 100), ON_TIME);
  }

  /** The jobs have three attempts, which they would use up in 3 seconds without the breaker. */
  static void outage(Stage stage) throws Exception {
    int jobs = 120;
    stage.receiver.down(true);
    stage.prepare(
        delayq ->
            delayq.topics().configure(TOPIC, settings -> settings.breaker(Breaker.defaults())));
    DelayQServer server = stage.serve();
    List<?> batch =
        IntStream.range(0, jobs)
            .mapToObj(
                i ->
                    Map.of(
                        "url", stage.receiver.url(),
                        "delay", i * 25 + "ms",
                        "retry", Map.of("maxAttempts", 3)))
            .toList();
    server.call("POST", "topics/" + TOPIC + "/batch", Map.of("jobs", batch));
    String asked = System.getenv("BENCH_OUTAGE_SECONDS");
    Thread.sleep((asked == null ? stage.sizes.pick(5, 122) : Integer.parseInt(asked)) * 1_000L);
    stage.receiver.down(false);
    Instant back = Instant.now();

    Callable<Integer> dead = () -> server.get("topics/" + TOPIC).at("/counts/dead").asInt();
    Stage.await("the last job", () -> stage.arrivals.count() + dead.call() >= jobs);
    stage.record("outage: jobs killed", dead.call(), atMost(0));
    stage.record("outage: failed calls", stage.receiver.refused(), NONE);
    Instant last =
        stage.arrivals.soFar().stream().map(Arrival::at).max(naturalOrder()).orElseThrow();
    stage.record(
        "outage: s until the last arrives",
        Stage.millis(Duration.between(back, last)) / 1e3,
        atMost(20));
  }
}
