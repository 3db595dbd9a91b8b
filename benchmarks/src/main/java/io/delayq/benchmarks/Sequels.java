package io.delayq.benchmarks;

import static io.delayq.benchmarks.Target.NONE;
import static io.delayq.benchmarks.Target.atMost;
import static java.time.Duration.ofDays;
import static java.time.Duration.ofSeconds;

import io.delayq.benchmarks.Arrivals.Arrival;
import io.delayq.job.NewJob;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;

/** The scenarios about what comes after a job: its follower, and callers who wait for it. */
final class Sequels {
  private static final int CHAINS_A_SECOND = 20;
  private static final int CALLERS = 1_000;

  /** For the callers' first reads to be over. */
  private static final Duration SETTLING = ofSeconds(10);

  private Sequels() {}

  /** A follower's {@code runAt} is the finish plus its delay, so its lateness is the whole gap. */
  static void follower(Stage stage) throws Exception {
    DelayQServer server = stage.serve();
    gaps(stage, server, "warm-up", stage.sizes.seconds());
    double[] millis = gaps(stage, server, "measured", stage.sizes.seconds());
    stage.record("follower: ms from the finish, median", Stage.percentile(millis, 50), atMost(50));
    stage.record("follower: ms from the finish, p99", Stage.percentile(millis, 99), NONE);
  }

  private static double[] gaps(Stage stage, DelayQServer server, String topic, int seconds)
      throws Exception {
    int chains = seconds * CHAINS_A_SECOND;
    String url = stage.receiver.url();
    Map<String, String> then = Map.of("topic", "after-" + topic, "url", url);
    List<?> jobs =
        IntStream.range(0, chains)
            .mapToObj(
                i ->
                    Map.of(
                        "url", url, "delay", 300 + i * 1000 / CHAINS_A_SECOND + "ms", "then", then))
            .toList();
    server.call("POST", "topics/" + topic + "/batch", Map.of("jobs", jobs));
    return stage
        .arrivals
        .await(chains, arrival -> arrival.topic().equals(then.get("topic")))
        .stream()
        .mapToDouble(Arrival::millisLate)
        .sorted()
        .toArray();
  }

  /** Each caller waits for a job of its own, which is not due for a day. */
  static void waiting(Stage stage) throws Exception {
    stage.prepare(
        delayq ->
            delayq.enqueueAll(
                IntStream.range(0, CALLERS)
                    .mapToObj(i -> NewJob.on("awaited").id("job-" + i).after(ofDays(1)))
                    .toList()));
    DelayQServer server = stage.serve();
    Thread.sleep(SETTLING.toMillis());
    double alone = statementsASecond(stage);
    List<CompletableFuture<?>> callers = new ArrayList<>();
    for (int i = 0; i < CALLERS; i++) {
      callers.add(server.getLater("topics/awaited/jobs/job-" + i + "?wait=55s"));
      Thread.sleep(2); // Or the connections would overflow the server's backlog.
    }
    Thread.sleep(SETTLING.toMillis());
    double beside = statementsASecond(stage);
    if (callers.stream().anyMatch(CompletableFuture::isDone)) {
      throw new IllegalStateException("not all callers were still waiting at the end");
    }
    server.call("POST", "topics/awaited/jobs/job-" + (CALLERS - 1) + "/cancel", Map.of());
    callers.get(CALLERS - 1).get(5, TimeUnit.SECONDS);
    stage.record("waiting: idle statements/s, alone", alone, NONE);
    stage.record("waiting: idle statements/s, with 1,000 callers", beside, NONE);
    // A count that ends just before a poll, or just after one, differs by that poll.
    stage.record("waiting: statements/s added", beside - alone, atMost(0.5));
  }

  private static double statementsASecond(Stage stage) throws Exception {
    int seconds = stage.sizes.pick(10, 20);
    long statements =
        stage.arena.statementsDuring(
            () -> {
              TimeUnit.SECONDS.sleep(seconds);
              return true;
            });
    return (double) statements / seconds;
  }
}
