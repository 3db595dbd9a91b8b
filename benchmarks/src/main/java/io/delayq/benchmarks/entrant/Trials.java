package io.delayq.benchmarks.entrant;

import static java.time.Duration.ofDays;
import static java.time.Duration.ofHours;
import static java.time.Duration.ofSeconds;
import static java.util.Objects.requireNonNull;

import java.lang.management.ManagementFactory;
import java.lang.management.MemoryMXBean;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What is measured of a queue in Java. The peers' trials.js does the same for those in Node.js. */
public final class Trials {
  public static final int JOBS_A_SECOND = 100;

  private static final int BATCH = 1000;
  private static final int MOST_WAITING = 10_000;
  private static final double[] NOTHING = {};

  /** Of enqueues that are not timed, in which a pool opens its connections. */
  private static final Duration LEAD_IN = Duration.ofMillis(250);

  private final Contender.Opener opener;
  private final List<Contender> nodes = new ArrayList<>();
  private Drafts drafts = Drafts.PLAIN;
  private @Nullable Flow flow;

  /** What a node that consumes has handled, and how many more jobs may wait for it. */
  private record Flow(Tally handled, Semaphore room) {}

  private Trials(Contender.Opener opener) {
    this.opener = opener;
  }

  /** Runs the trials that the harness orders, until it has gone. */
  public static void serve(Contender.Opener opener) {
    Orders.serve(new Trials(opener)::obey);
  }

  private double[] obey(String verb, List<String> arguments) throws Exception {
    IntUnaryOperator number = index -> Integer.parseInt(arguments.get(index));
    return switch (verb) {
      case "open" -> open(arguments.get(0), Contender.Mode.valueOf(arguments.get(1)));
      case "fill" -> fill(number.applyAsInt(0), ofDays(number.applyAsInt(1)));
      case "drain" -> drain(number.applyAsInt(0));
      case "enqueue" -> enqueue(ofSeconds(number.applyAsInt(0)), number.applyAsInt(1));
      case "enqueue-async" -> enqueueAsync(ofSeconds(number.applyAsInt(0)), number.applyAsInt(1));
      case "lateness" -> lateness(number.applyAsInt(0));
      case "consume" -> consume();
      case "sustain" -> sustain(ofSeconds(number.applyAsInt(0)), number.applyAsInt(1));
      case "shape" -> shape(number.applyAsInt(0) == 1, number.applyAsInt(1) == 1);
      case "spread" -> spread(number.applyAsInt(0), number.applyAsInt(1) == 1);
      case "encrypt" -> encrypt();
      case "behind" -> Blockade.time(ours(), number.applyAsInt(0) == 1);
      case "heap" -> heap();
      case "close" -> close();
      default -> throw new IllegalArgumentException("there is no order " + verb);
    };
  }

  private double[] encrypt() {
    ours().encrypt();
    return NOTHING;
  }

  private double[] open(String url, Contender.Mode mode) throws Exception {
    nodes.add(opener.open(url, mode));
    return NOTHING;
  }

  /** Holds until the nodes are closed. */
  private double[] shape(boolean ownIds, boolean shuffled) {
    drafts = new Drafts(ownIds, shuffled);
    return NOTHING;
  }

  private double[] spread(int groups, boolean ordered) {
    ours().spread(groups, ordered);
    return NOTHING;
  }

  /** No other queue in Java has groups. */
  private DelayQContender ours() {
    return (DelayQContender) nodes.get(0);
  }

  /** Jobs a second, in batches from one producer. */
  private double[] fill(int jobs, Duration delay) {
    long began = System.nanoTime();
    for (int sent = 0; sent < jobs; sent += BATCH) {
      Instant now = Instant.now();
      IntStream numbers = IntStream.range(sent, Math.min(jobs, sent + BATCH));
      nodes.get(0).enqueueAll(numbers.mapToObj(n -> drafts.after(delay, now, n)).toList());
    }
    return rate(jobs, began);
  }

  /** Jobs a second, from the first start until the last outcome is stored. */
  private double[] drain(int jobs) throws Exception {
    Tally tally = new Tally(jobs);
    nodes.get(0).work(payload -> tally.count(Payloads.numberIn(payload)));
    return new double[] {tally.rateOnce(nodes.get(0)::isSettled)};
  }

  /** Jobs a second, one a call. */
  private double[] enqueue(Duration length, int producers) throws Exception {
    repeat(producers, LEAD_IN, () -> nodes.get(0).enqueue(forLater()));
    LongAdder stored = new LongAdder();
    long began = System.nanoTime();
    repeat(
        producers,
        length,
        () -> {
          nodes.get(0).enqueue(forLater());
          stored.increment();
        });
    return rate(stored.sum(), began);
  }

  /** It will not run, so its number does not matter. */
  private Draft forLater() {
    return drafts.after(ofHours(1), Instant.now(), 0);
  }

  /** The same with no thread for each producer, which is how the peers in Node.js are driven. */
  private double[] enqueueAsync(Duration length, int producers) {
    LongAdder stored = new LongAdder();
    long began = System.nanoTime();
    Stream.generate(() -> produceUntil(began + length.toNanos(), stored))
        .limit(producers)
        .toList()
        .forEach(CompletableFuture::join);
    return rate(stored.sum(), began);
  }

  private CompletableFuture<?> produceUntil(long end, LongAdder stored) {
    CompletableFuture<Boolean> over = new CompletableFuture<>();
    produce(end, stored, over);
    return over;
  }

  private void produce(long end, LongAdder stored, CompletableFuture<Boolean> over) {
    CompletableFuture<?> unused =
        nodes
            .get(0)
            .enqueueAsync(forLater())
            .whenComplete(
                (answer, failure) -> {
                  stored.increment();
                  if (failure != null) {
                    over.completeExceptionally(failure);
                  } else if (System.nanoTime() - end < 0) {
                    produce(end, stored, over);
                  } else {
                    over.complete(true);
                  }
                });
  }

  /** The p99, median and least in ms. The nodes take turns to enqueue, and are left running. */
  private double[] lateness(int jobs) throws InterruptedException {
    Map<Integer, Double> millis = new ConcurrentHashMap<>();
    Map<Integer, Instant> dues = new ConcurrentHashMap<>();
    Tally tally = new Tally(jobs);
    for (Contender node : nodes) {
      node.work(
          payload -> {
            Instant now = Instant.now();
            int number = Payloads.numberIn(payload);
            Duration late = Duration.between(requireNonNull(dues.get(number)), now);
            millis.putIfAbsent(number, (double) late.toNanos() / 1e6);
            tally.count(number);
          });
    }
    Thread.sleep(1_000);
    Random random = new Random();
    long began = System.nanoTime();
    for (int n = 0; n < jobs; n++) {
      TimeUnit.NANOSECONDS.sleep(began + n * (1_000_000_000L / JOBS_A_SECOND) - System.nanoTime());
      Contender node = nodes.get(n % nodes.size());
      Duration delay = node.notice().plusMillis(random.nextInt(200, 2_000));
      Draft draft = drafts.after(delay, Instant.ofEpochMilli(System.currentTimeMillis()), n);
      dues.put(n, draft.due());
      node.enqueue(draft);
    }
    tally.awaitAll();
    List<Double> sorted = millis.values().stream().sorted().toList();
    return new double[] {sorted.get(jobs * 99 / 100), sorted.get(jobs / 2), sorted.get(0)};
  }

  /** Starts the workers that {@link #sustain} feeds, which may take a while. */
  private double[] consume() throws InterruptedException {
    Flow started = new Flow(new Tally(Integer.MAX_VALUE), new Semaphore(MOST_WAITING));
    flow = started;
    nodes
        .get(0)
        .work(
            payload -> {
              if (started.handled.count(Payloads.numberIn(payload))) {
                started.room.release();
              }
            });
    return NOTHING;
  }

  /** Jobs handled a second, while producers keep a short backlog filled. */
  private double[] sustain(Duration length, int producers) throws Exception {
    Flow fed = requireNonNull(flow);
    AtomicInteger numbers = new AtomicInteger();
    long began = System.nanoTime();
    repeat(
        producers,
        length,
        () -> {
          fed.room.acquireUninterruptibly();
          int number = numbers.getAndIncrement();
          nodes.get(0).enqueue(drafts.after(Duration.ZERO, Instant.now(), number));
        });
    return rate(fed.handled.distinct(), began);
  }

  /** The MB that a full collection leaves. */
  private static double[] heap() {
    MemoryMXBean memory = ManagementFactory.getMemoryMXBean();
    memory.gc();
    return new double[] {(double) memory.getHeapMemoryUsage().getUsed() / 1e6};
  }

  private double[] close() {
    nodes.forEach(Contender::close);
    nodes.clear();
    drafts = Drafts.PLAIN;
    return NOTHING;
  }

  private static void repeat(int threads, Duration length, Runnable step) throws Exception {
    long end = System.nanoTime() + length.toNanos();
    Callable<Boolean> loop =
        () -> {
          while (System.nanoTime() - end < 0) {
            step.run();
          }
          return true;
        };
    ExecutorService pool = Executors.newFixedThreadPool(threads);
    try {
      for (Future<Boolean> each : pool.invokeAll(Collections.nCopies(threads, loop))) {
        each.get();
      }
    } finally {
      pool.shutdownNow();
    }
  }

  private static double[] rate(long jobs, long began) {
    return new double[] {(double) jobs * 1e9 / (double) (System.nanoTime() - began)};
  }
}
