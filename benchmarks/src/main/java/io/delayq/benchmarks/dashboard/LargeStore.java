package io.delayq.benchmarks.dashboard;

import static java.time.Duration.ofDays;
import static java.time.Duration.ofHours;
import static java.time.Duration.ofSeconds;
import static java.util.Objects.requireNonNull;

import io.delayq.DelayQ;
import io.delayq.app.internal.Stores;
import io.delayq.handler.Outcome;
import io.delayq.job.NewJob;
import io.delayq.store.JobKey;
import io.delayq.store.Lane;
import io.delayq.store.Status;
import io.delayq.store.Store;
import io.delayq.store.StoreOptions;
import io.delayq.store.StoredJob;
import io.delayq.testing.InMemoryStore;
import io.delayq.testing.ManualClock;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;

/**
 * Fills a store with a million jobs that fall due over the next 30 days, and a million that
 * finished in the last 13 hours. Ids run from {@code job-0000000}, the waiting ones first.
 */
public final class LargeStore {
  private static final int EACH = 1_000_000;
  private static final int BATCH = 1000;
  private static final List<Lane> PRIORITIES = List.of(Lane.WORKER_HIGH, Lane.WORKER_LOW);

  private final Random random = new Random(1);
  private final long now;
  private final StoredJob waiting;
  private final StoredJob done;
  private final StoredJob dead;

  /** Has an engine write one job of each kind, so that their copies are as real jobs are. */
  private LargeStore(long now) {
    this.now = now;
    ManualClock clock = new ManualClock();
    Store models = new InMemoryStore(clock);
    try (DelayQ delayq =
        DelayQ.builder(models)
            .driver(clock)
            .handle("done", 1, job -> {})
            .handleAsync(
                "dead",
                1,
                job -> CompletableFuture.completedStage(Outcome.failedForGood("out of stock")))
            .start()) {
      for (String topic : List.of("waiting", "done", "dead")) {
        delayq.enqueue(NewJob.on(topic).id("model").body("x".repeat(100)));
      }
      clock.advance(ofSeconds(1));
    }
    this.waiting = model(models, "waiting");
    this.done = model(models, "done");
    this.dead = model(models, "dead");
  }

  /** Takes the store's URL. */
  public static void main(String[] arguments) {
    try (Store store = Stores.open(arguments[0], StoreOptions.defaults())) {
      LargeStore jobs = new LargeStore(store.now());
      long stored = 0;
      for (int first = 0; first < 2 * EACH; first += BATCH) {
        stored +=
            store.insert(IntStream.range(first, first + BATCH).mapToObj(jobs::job).toList()).size();
      }
      System.out.println(stored + " jobs are in " + store.description());
    }
  }

  private static StoredJob model(Store models, String topic) {
    JobKey key = new JobKey(topic, "model");
    return requireNonNull(models.find(List.of(key)).get(key));
  }

  private StoredJob job(int number) {
    if (number < EACH) {
      int priority = random.nextInt(10);
      Lane lane = priority < PRIORITIES.size() ? PRIORITIES.get(priority) : Lane.WORKER_NORMAL;
      return copy(waiting, number, lane, now + spread(number, ofDays(29), ofDays(1)));
    }
    StoredJob model = random.nextInt(10) == 0 ? dead : done;
    return copy(
        model,
        number,
        model.status().lane(),
        now - ofHours(13).toMillis() + spread(number - EACH, ofHours(12), ofHours(1)));
  }

  /** Later for higher numbers, but not in their exact order. */
  private long spread(int number, Duration over, Duration jitter) {
    return over.toMillis() * number / EACH + random.nextLong(jitter.toMillis());
  }

  private StoredJob copy(StoredJob model, int number, Lane lane, long at) {
    int share = random.nextInt(100);
    String topic =
        share < 70 ? "orders" : share < 90 ? "mail" : share < 99 ? "invoices" : "reports";
    Status was = model.status();
    return new StoredJob(
        new JobKey(topic, "job-%07d".formatted(number)),
        new Status(lane, at, at, at, was.attempts(), random.nextLong(), was.progress()),
        Math.min(now, at),
        model.envelope(),
        model.body());
  }
}
