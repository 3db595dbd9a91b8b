package io.delayq.benchmarks;

import io.delayq.DelayQ;
import io.delayq.app.internal.Stores;
import io.delayq.benchmarks.entrant.Tally;
import io.delayq.benchmarks.entrant.Trials;
import io.delayq.job.NewJob;
import io.delayq.store.StoreOptions;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpServer;
import java.util.Collections;

/** A server delivers a backlog, and a bare client sends as many requests, to the same receiver. */
final class Deliveries {
  private static final String TOPIC = "bench";
  private static final int BATCH = 1000;

  private final Heat heat;
  private final int jobs;
  private volatile Tally arrivals = new Tally(0);

  private Deliveries(Heat heat) {
    this.heat = heat;
    this.jobs = heat.sizes.jobs();
  }

  static void compare(Heat heat) throws Exception {
    Vertx vertx = Vertx.vertx();
    try {
      Deliveries deliveries = new Deliveries(heat);
      deliveries.compare(deliveries.listen(vertx));
    } finally {
      vertx.close().await();
    }
  }

  private String listen(Vertx vertx) {
    HttpServer receiver =
        vertx
            .createHttpServer()
            .requestHandler(
                request ->
                    request.endHandler(
                        end -> {
                          arrivals.count();
                          request.response().setStatusCode(204).end();
                        }))
            .listen(0, "127.0.0.1")
            .await();
    return "http://127.0.0.1:" + receiver.actualPort() + "/hook";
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
            } else {
              bare.order("post", hook, jobs);
            }
            arrivals.awaitAll();
            heat.record("deliver", system, arrivals.rate());
            heat.arena.settle(url);
          });
    }
    heat.arena.drop(url);
  }

  private void pileUp(DelayQ producer, String url, String hook) throws Exception {
    producer.topics().configure(TOPIC, settings -> settings.paused(true));
    Thread.sleep(1_100); // A pause holds within one poll interval.
    NewJob job = NewJob.on(TOPIC).url(hook).body("x".repeat(Trials.PAYLOAD_BYTES));
    for (int sent = 0; sent < jobs; sent += BATCH) {
      producer.enqueueAll(Collections.nCopies(BATCH, job));
    }
    heat.arena.settle(url);
  }
}
