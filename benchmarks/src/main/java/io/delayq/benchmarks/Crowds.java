package io.delayq.benchmarks;

import static io.delayq.benchmarks.Target.NONE;
import static io.delayq.benchmarks.Target.atMost;
import static java.time.Duration.ofDays;

import io.delayq.DelayQ;
import io.delayq.benchmarks.Arrivals.Arrival;
import io.delayq.job.NewJob;
import io.delayq.schedule.Schedule;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;

/** The scenarios with very many topics, schedules or callers. */
final class Crowds {
  private static final int MANY = 5_000;
  private static final int CALLERS = 32;

  private Crowds() {}

  /** Each topic has a future job. Settings are slow to store, so in a quick run few have one. */
  static void topics(Stage stage) throws Exception {
    stage.prepare(
        delayq -> {
          Stage.inParallel(
              8,
              stage.sizes.pick(MANY / 20, MANY),
              i -> delayq.topics().configure("idle-" + i, each -> each.retention(ofDays(2))));
          addIdleTopics(delayq, MANY);
          stage.pileUp(delayq, "due", 1);
        });
    DelayQServer server = startAtADistance(stage);
    stage.distance(0);

    Duration cpu = stage.databaseCpu();
    long idleMillis = stage.sizes.seconds() * 1_000L;
    Thread.sleep(idleMillis);
    double cores = Stage.millis(stage.databaseCpu().minus(cpu)) / (double) idleMillis;
    stage.record("many-topics: idle database, cores", cores, atMost(0.04));

    double[] claims = Stage.time(11, () -> server.call("POST", "topics/idle-0/claim", Map.of()));
    stage.record("many-topics: empty claim, ms", Stage.percentile(claims, 50), atMost(50));
    double[] lists = Stage.time(3, () -> server.get("topics"));
    stage.record("many-topics: GET /v1/topics, ms", Stage.percentile(lists, 50), atMost(1_000));
  }

  private static DelayQServer startAtADistance(Stage stage) throws Exception {
    stage.distance(5);
    Instant started = Instant.now();
    DelayQServer server = stage.serve();
    Instant ready = Instant.now();
    AtomicInteger unready = new AtomicInteger();
    Stage.await(
        "the first delivery",
        () -> {
          unready.addAndGet(server.isReady() ? 0 : 1);
          return stage.arrivals.count() > 0 && Instant.now().isAfter(ready.plusSeconds(2));
        });
    Instant first = stage.arrivals.soFar().get(0).at();
    stage.record("many-topics: 503s once ready", unready.get(), atMost(0));
    stage.record(
        "many-topics: launch to delivery, ms",
        Stage.millis(Duration.between(started, first)),
        NONE);
    stage.record(
        "many-topics: ready to delivery, ms",
        Math.max(0, Stage.millis(Duration.between(ready, first))),
        atMost(3_000));
    return server;
  }

  private static void addIdleTopics(DelayQ delayq, int topics) {
    for (int added = 0; added < topics; added += 1000) {
      delayq.enqueueAll(
          IntStream.range(added, Math.min(topics, added + 1000))
              .mapToObj(i -> NewJob.on("idle-" + i).after(ofDays(1)))
              .toList());
    }
  }

  /** Empty claims with the shortest wait, in a store with one topic and then with 1,000. */
  static void shortClaims(Stage stage) throws Exception {
    int calls = stage.sizes.pick(100, 1_000);
    stage.prepare(delayq -> addIdleTopics(delayq, 1));
    DelayQServer server = stage.serve();
    Callable<?> claim = () -> server.call("POST", "topics/idle-0/claim", Map.of("wait", "1ms"));
    Stage.time(2 * calls, claim);
    double few = Stage.percentile(Stage.time(calls, claim), 50);
    stage.prepare(delayq -> addIdleTopics(delayq, 1_000));
    double many = Stage.percentile(Stage.time(calls, claim), 50);
    stage.record("short-claims: 1 topic, ms", few, NONE);
    stage.record("short-claims: 1,000 topics, ms", many, NONE);
    stage.record("short-claims: 1,000 / 1", many / few, atMost(1.5));
  }

  /** The second time that they fire is measured, and the fifth, when the JVM has compiled more. */
  static void schedules(Stage stage) throws Exception {
    int period = stage.sizes.pick(5, 20);
    String cron = "*/" + period + " * * * * *";
    stage.prepare(
        delayq ->
            Stage.inParallel(
                8,
                MANY,
                i -> delayq.schedules().save(Schedule.cron("s" + i, cron, stage.job("bench")))));
    stage.serve();
    awaitNextFiring(stage, period);
    List<Arrival> fired = awaitNextFiring(stage, period);
    stage.record("schedules: the last, ms late", fired.get(MANY - 1).millisLate(), atMost(2_000));
    for (int firing = 3; firing <= 5; firing++) {
      fired = awaitNextFiring(stage, period);
    }
    stage.record(
        "schedules: the last at the fifth firing, ms late",
        fired.get(MANY - 1).millisLate(),
        atMost(2_000));
  }

  private static List<Arrival> awaitNextFiring(Stage stage, int period) throws Exception {
    Instant next = Instant.ofEpochSecond((Instant.now().getEpochSecond() / period + 1) * period);
    return stage.arrivals.await(MANY, arrival -> arrival.runAt().equals(next));
  }

  /** While the others replace one job without pause, one caller reads another. */
  static void replace(Stage stage) throws Exception {
    DelayQServer server = stage.serve();
    Map<String, String> job = Map.of("delay", "1d");
    server.call("PUT", "topics/bench/jobs/other", job);
    Callable<?> read = () -> server.get("topics/bench/jobs/other");
    AtomicBoolean measured = new AtomicBoolean();
    AtomicInteger refused = new AtomicInteger();
    Stage.inParallel(
        CALLERS + 1,
        CALLERS + 1,
        caller -> {
          if (caller == CALLERS) {
            try {
              Thread.sleep(1_000);
              double[] reads = Stage.time(stage.sizes.pick(20, 200), read);
              stage.record(
                  "replace: another call, p90 ms", Stage.percentile(reads, 90), atMost(100));
            } finally {
              measured.set(true);
            }
          }
          while (!measured.get()) {
            try {
              server.call("PUT", "topics/bench/jobs/contested", job);
            } catch (IOException e) {
              refused.incrementAndGet();
            }
          }
        });
    stage.record("replace: replaces that failed", refused.get(), NONE);
  }
}
