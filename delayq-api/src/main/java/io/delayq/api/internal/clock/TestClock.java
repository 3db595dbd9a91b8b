package io.delayq.api.internal.clock;

import io.delayq.input.InvalidInputException;
import io.delayq.internal.text.Durations;
import io.delayq.internal.text.Instants;
import io.delayq.store.Position;
import io.delayq.store.Range;
import io.delayq.store.Signals;
import io.delayq.store.Store;
import io.delayq.store.TopicLane;
import io.delayq.store.Update;
import io.delayq.testing.InMemoryStore;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;

/**
 * A store in memory whose clock runs as the system's does, and can be moved forward. One node may
 * use it, with {@link #signals} as its signals. Thread-safe.
 */
public final class TestClock {
  /** The order of acceptance counts microseconds, and has no room for much later times. */
  private static final Instant LATEST = Instant.parse("2200-01-01T00:00:00Z");

  private final AtomicLong aheadMillis = new AtomicLong();
  private final InMemoryStore store =
      new InMemoryStore(() -> Instant.now().plusMillis(aheadMillis.get()));
  private final List<Runnable> lookers = new CopyOnWriteArrayList<>();

  public Store store() {
    return store;
  }

  /** They carry no hints, since there is no other node, but have the node look after each move. */
  public Signals signals() {
    return new Signals() {
      @Override
      public void publish(String message) {}

      @Override
      public Subscription subscribe(Consumer<String> listener, Runnable onSubscribed) {
        lookers.add(onSubscribed);
        onSubscribed.run();
        return () -> lookers.remove(onSubscribed);
      }
    };
  }

  /** Moves the clock forward, and gives its new time. */
  Instant advance(Duration skipped) {
    long millis = skipped.toMillis();
    Instant now;
    // The store locks itself too, so no claim sees the new time with the old leases.
    synchronized (store) {
      now = Instant.ofEpochMilli(store.now() + millis);
      if (now.isAfter(LATEST)) {
        throw new InvalidInputException(
            "advance", Durations.format(skipped) + " reaches past " + Instants.format(LATEST));
      }
      store.look().earliest().keySet().stream()
          .filter(lane -> lane.lane().isLeased() && lane.lane().isDelivery())
          .forEach(lane -> extendLeases(lane, millis));
      aheadMillis.addAndGet(millis);
    }
    lookers.forEach(Runnable::run);
    return now;
  }

  /** The node would have renewed its deliveries' leases all through the time that is skipped. */
  private void extendLeases(TopicLane lane, long millis) {
    Range all = new Range(lane, store.firstPlace(), Position.END, false);
    store.update(
        store.scan(all, Integer.MAX_VALUE).stream()
            .map(job -> new Update(job.version(), job.status().at(job.status().sortAt() + millis)))
            .toList());
  }
}
