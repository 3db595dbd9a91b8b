package io.delayq.api.internal.metrics;

import io.delayq.ClosedException;
import io.delayq.DelayQ;
import io.delayq.internal.guard.Shown;
import io.delayq.store.Store;
import io.delayq.store.StoreException;
import io.delayq.topic.Topic;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletionException;
import java.util.function.LongSupplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.event.Level;

/** The reading of all topics that scrapes share. */
final class TopicCountsCache {
  private static final Logger LOG = LoggerFactory.getLogger(TopicCountsCache.class);
  private static final CoalescedRead.Pace PACE =
      new CoalescedRead.Pace(Duration.ofSeconds(1), cost -> Duration.ofSeconds(5));
  // A reading that outlasts its scrape is shown by the next, which may come a minute later.
  private static final Duration OLDEST_SHOWN = Duration.ofSeconds(90);

  private final DelayQ node;
  private final LongSupplier nanoTime;
  private final CoalescedRead<TopicCounts> reading;

  /** One reading, and when it began: by the store's clock, and by the node's monotonic one. */
  record TopicCounts(List<Topic> topics, boolean full, Instant storeTime, long beganNanos) {}

  TopicCountsCache(DelayQ node, LongSupplier nanoTime) {
    this.node = node;
    this.nanoTime = nanoTime;
    this.reading =
        new CoalescedRead<>(
            () -> read(node), CoalescedRead.thread("delayq-census"), PACE, nanoTime);
  }

  /**
   * A shared count has all groups' jobs, so a caller who has only some gets a reading of its own.
   */
  Optional<TopicCounts> seenBy(DelayQ caller) {
    if (caller.scope().groups().isPresent()) {
      return node.isReady() ? Optional.of(read(caller)) : Optional.empty();
    }
    Shown shown = Shown.to(caller.scope());
    return current()
        .map(
            all ->
                new TopicCounts(shown.topics(all.topics), all.full, all.storeTime, all.beganNanos));
  }

  /** The last reading, unless it failed, is old, or the store has been lost since. */
  private Optional<TopicCounts> current() {
    if (!node.isReady()) {
      return Optional.empty();
    }
    try {
      return reading
          .get()
          .join()
          .filter(counts -> nanoTime.getAsLong() - counts.beganNanos() <= OLDEST_SHOWN.toNanos());
    } catch (CompletionException e) {
      boolean expected =
          e.getCause() instanceof StoreException || e.getCause() instanceof ClosedException;
      LOG.atLevel(expected ? Level.DEBUG : Level.ERROR)
          .setCause(e.getCause())
          .log("The topics could not be counted");
      return Optional.empty();
    }
  }

  private TopicCounts read(DelayQ view) {
    long beganNanos = nanoTime.getAsLong();
    Instant storeTime = view.now();
    boolean full = view.storeRisks().contains(Store.FULL_RISK);
    return new TopicCounts(view.topics().listWithoutRetrying(), full, storeTime, beganNanos);
  }
}
