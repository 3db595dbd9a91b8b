package io.delayq.benchmarks;

import static java.time.Duration.ofHours;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofMinutes;
import static java.util.Objects.requireNonNull;

import io.delayq.DelayQ;
import io.delayq.app.internal.Stores;
import io.delayq.benchmarks.Arrivals.Arrival;
import io.delayq.benchmarks.entrant.Payloads;
import io.delayq.benchmarks.entrant.Trials;
import io.delayq.job.NewJob;
import io.delayq.servers.Relay;
import io.delayq.store.StoreOptions;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeoutException;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What a scenario with targets plays on: an empty database, a receiver, and a server that starts
 * once the database has been prepared.
 */
final class Stage implements AutoCloseable {
  /** How long ago the last job of a backlog fell due. */
  static final Duration BACKLOG_AGE = ofHours(1);

  private static final Duration LONGEST_WAIT = ofMinutes(2);
  private static final int BATCH = 1000;

  final Arena arena;
  final Sizes sizes;
  final String url;
  final Arrivals arrivals = new Arrivals();
  final Receiver receiver = new Receiver((request, body) -> arrivals.add(request));
  private final Heat heat;
  private @Nullable Relay relay;
  private @Nullable DelayQServer server;
  private int streams;

  Stage(Heat heat) throws Exception {
    this.heat = heat;
    this.arena = heat.arena;
    this.sizes = heat.sizes;
    this.url = arena.create();
    // A receiver's slow first answer would bunch up the first deliveries.
    URI.create(receiver.url()).toURL().openStream().close();
    arrivals.clear();
  }

  /** Fills the database through a node in this process, which delivers nothing. */
  void prepare(Heat.Trial<DelayQ> steps) throws Exception {
    try (DelayQ delayq = DelayQ.builder(Stores.open(url, StoreOptions.defaults())).start()) {
      steps.run(delayq);
    }
    arena.settle(url);
  }

  NewJob job(String topic) {
    return NewJob.on(topic).url(receiver.url()).body(Payloads.of(0));
  }

  /** Enqueues jobs for the receiver that fell due long ago, a millisecond apart. */
  void pileUp(DelayQ delayq, String topic, int jobs) {
    NewJob job = job(topic);
    Instant first = Instant.now().minus(BACKLOG_AGE).minusMillis(jobs);
    for (int sent = 0; sent < jobs; sent += BATCH) {
      delayq.enqueueAll(
          IntStream.range(sent, Math.min(jobs, sent + BATCH))
              .mapToObj(i -> job.at(first.plusMillis(i)))
              .toList());
    }
  }

  /** Adds this to each round trip to the store. It must first be set before the server starts. */
  void distance(int millis) throws Exception {
    if (relay == null) {
      relay = new Relay(url);
    }
    relay.latency(ofMillis(millis));
  }

  /** Starts the server, and waits until it says that it is ready. */
  DelayQServer serve(String... javaOptions) throws Exception {
    DelayQServer started = new DelayQServer(relay == null ? url : relay.url(), javaOptions);
    server = started;
    started.awaitReadiness();
    return started;
  }

  void stopServing() {
    if (server != null) {
      server.close();
      server = null;
    }
  }

  /** Has a topic of its own deliver 100 jobs a second, and gives their lateness in ms, sorted. */
  double[] lateness(int seconds) throws Exception {
    String topic = "punctual-" + ++streams;
    int jobs = seconds * Trials.JOBS_A_SECOND;
    List<?> batch =
        IntStream.range(0, jobs)
            .mapToObj(i -> 300 + i * 1000 / Trials.JOBS_A_SECOND + "ms")
            .map(delay -> Map.of("url", receiver.url(), "delay", delay))
            .toList();
    requireNonNull(server).call("POST", "topics/" + topic + "/batch", Map.of("jobs", batch));
    return arrivals.await(jobs, arrival -> arrival.topic().equals(topic)).stream()
        .mapToDouble(Arrival::millisLate)
        .sorted()
        .toArray();
  }

  /** The CPU time of the database: of all that this process has started, but for the server. */
  Duration databaseCpu() {
    return cpuOfAllBut(requireNonNull(server).process());
  }

  static Duration cpuOfAllBut(ProcessHandle node) {
    return ProcessHandle.current()
        .descendants()
        .filter(process -> !process.equals(node))
        .map(Stage::cpuOf)
        .reduce(Duration.ZERO, Duration::plus);
  }

  void record(String name, double figure, Target target) {
    heat.record(name, figure, target);
  }

  static Duration cpuOf(ProcessHandle process) {
    return process.info().totalCpuDuration().orElse(Duration.ZERO);
  }

  /** Takes the step for each number below the count, on so many threads. */
  static void inParallel(int threads, int count, Heat.Trial<Integer> step) throws Exception {
    ExecutorService pool = Executors.newFixedThreadPool(threads);
    try {
      List<Callable<Integer>> steps =
          IntStream.range(0, count)
              .<Callable<Integer>>mapToObj(
                  i ->
                      () -> {
                        step.run(i);
                        return i;
                      })
              .toList();
      for (Future<Integer> done : pool.invokeAll(steps)) {
        done.get();
      }
    } finally {
      pool.shutdownNow();
    }
  }

  static void await(String what, Callable<Boolean> hasHappened) throws Exception {
    long began = System.nanoTime();
    while (!hasHappened.call()) {
      if (System.nanoTime() - began > LONGEST_WAIT.toNanos()) {
        throw new TimeoutException("waited " + LONGEST_WAIT.toSeconds() + " s for " + what);
      }
      Thread.sleep(20);
    }
  }

  /** How long each of so many calls takes in ms, sorted. */
  static double[] time(int calls, Callable<?> call) throws Exception {
    double[] millis = new double[calls];
    for (int i = 0; i < calls; i++) {
      long began = System.nanoTime();
      call.call();
      millis[i] = (double) (System.nanoTime() - began) / 1e6;
    }
    Arrays.sort(millis);
    return millis;
  }

  static double percentile(double[] sorted, int percent) {
    return sorted[(sorted.length - 1) * percent / 100];
  }

  static double millis(Duration duration) {
    return (double) duration.toNanos() / 1e6;
  }

  @Override
  public void close() throws IOException {
    // First, so that the server has no reply to wait for.
    receiver.close();
    stopServing();
    if (relay != null) {
      relay.close();
    }
    try {
      arena.drop(url);
    } catch (Exception e) {
      throw new IOException(e);
    }
  }
}
