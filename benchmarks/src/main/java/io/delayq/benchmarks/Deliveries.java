package io.delayq.benchmarks;

import static io.delayq.benchmarks.entrant.DelayQContender.TOPIC;

import io.delayq.DelayQ;
import io.delayq.app.internal.Stores;
import io.delayq.benchmarks.Arrivals.Arrival;
import io.delayq.benchmarks.entrant.DelayQContender;
import io.delayq.benchmarks.entrant.Payloads;
import io.delayq.benchmarks.entrant.Tally;
import io.delayq.job.NewJob;
import io.delayq.store.StoreOptions;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;

/** A server delivers a backlog, and a bare client sends as many requests, to the same receiver. */
final class Deliveries {
  private static final int BATCH = 1000;

  private final Heat heat;
  private final int jobs;
  private volatile Tally arrivals = new Tally(0);

  private Deliveries(Heat heat) {
    this.heat = heat;
    // A slow receiver takes 2,000 a second at most.
    this.jobs = heat.sizes.jobs() / (heat.variant.answerTime().isZero() ? 1 : 5);
  }

  static void compare(Heat heat) throws Exception {
    Deliveries deliveries = new Deliveries(heat);
    try (Receiver receiver =
        new Receiver(
            (request, body) -> deliveries.arrivals.count(Payloads.numberIn(body.toString())))) {
      receiver.answerAfter(heat.variant.answerTime());
      deliveries.compare(receiver.url());
    }
  }

  /** A server that has just started finds a backlog. Its first jobs are set against its last. */
  static void fromCold(Stage stage) throws Exception {
    int part = 100_000;
    int jobs = stage.sizes.pick(3, 5) * part;
    // Or else the receiver's own compiling would count against the server.
    try (Entrant bare = new Entrant(Competitor.BARE_CLIENT)) {
      bare.order("post", stage.receiver.url(), part);
    }
    stage.arrivals.clear();
    stage.prepare(delayq -> stage.pileUp(delayq, TOPIC, jobs));
    ProcessHandle server = stage.serve().process();

    double[] rates = new double[jobs / part];
    double[] cpuMicros = new double[rates.length];
    stage.arrivals.await(1);
    for (int i = 0; i < rates.length; i++) {
      Duration cpu = Stage.cpuOf(server);
      List<Arrival> all = stage.arrivals.await((i + 1) * part);
      cpuMicros[i] = Stage.millis(Stage.cpuOf(server).minus(cpu)) * 1e3 / part;
      Duration took = Duration.between(all.get(i * part).at(), all.get((i + 1) * part - 1).at());
      rates[i] = part * 1e3 / Stage.millis(took);
    }
    int last = rates.length - 1;
    stage.record("cold-start jobs/s, cold", rates[0], Target.NONE);
    stage.record("cold-start jobs/s, warm", rates[last], Target.NONE);
    stage.record("cold-start % of the warm rate", 100 * rates[0] / rates[last], Target.atLeast(60));
    stage.record("cold-start CPU us a job, cold", cpuMicros[0], Target.NONE);
    stage.record("cold-start CPU us a job, warm", cpuMicros[last], Target.NONE);
  }

  private void compare(String hook) throws Exception {
    String url = heat.arena.create();
    Entrant bare = heat.enter(Competitor.BARE_CLIENT);
    try (DelayQServer server = new DelayQServer(url);
        DelayQ producer = DelayQ.builder(Stores.open(url, StoreOptions.defaults())).start()) {
      server.awaitReadiness();
      heat.interleave(
          heat.systems(),
          system -> {
            arrivals = new Tally(jobs);
            if (system == Competitor.DELAYQ) {
              pileUp(producer, url, hook);
              producer.topics().configure(TOPIC, settings -> settings.paused(false));
              heat.record(
                  "deliver",
                  system,
                  arrivals.rateOnce(() -> DelayQContender.runsNothing(producer)));
              heat.arena.settle(url);
            } else {
              // The order ends with the last answer, and there is nothing to store.
              bare.order("post", hook, jobs);
              heat.record("deliver", system, arrivals.rateOnce(() -> true));
            }
          });
    }
    heat.arena.drop(url);
  }

  private void pileUp(DelayQ producer, String url, String hook) throws Exception {
    producer.topics().configure(TOPIC, settings -> settings.paused(true));
    Thread.sleep(1_100); // A pause holds within one poll interval.
    NewJob job = NewJob.on(TOPIC).url(hook);
    for (int sent = 0; sent < jobs; sent += BATCH) {
      producer.enqueueAll(
          IntStream.range(sent, sent + BATCH).mapToObj(n -> job.body(Payloads.of(n))).toList());
    }
    heat.arena.settle(url);
  }
}
