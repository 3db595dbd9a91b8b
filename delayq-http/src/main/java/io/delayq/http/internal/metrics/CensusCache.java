package io.delayq.http.internal.metrics;

import io.delayq.ClosedException;
import io.delayq.DelayQ;
import io.delayq.http.internal.SharedReading;
import io.delayq.store.StoreException;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.concurrent.CompletionException;
import java.util.function.LongSupplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.event.Level;

/** The reading of all topics that scrapes share. */
final class CensusCache {
  private static final Logger LOG = LoggerFactory.getLogger(CensusCache.class);
  private static final SharedReading.Pace PACE =
      new SharedReading.Pace(Duration.ofSeconds(1), cost -> Duration.ofSeconds(5));
  // A reading that outlasts its scrape is shown by the next, which may come a minute later.
  private static final Duration OLDEST_SHOWN = Duration.ofSeconds(90);

  private final DelayQ node;
  private final LongSupplier nanoTime;
  private final SharedReading<Census> reading;

  CensusCache(DelayQ node, LongSupplier nanoTime) {
    this.node = node;
    this.nanoTime = nanoTime;
    this.reading =
        new SharedReading<>(this::read, SharedReading.thread("delayq-census"), PACE, nanoTime);
  }

  /** The last reading, unless it failed, is old, or the store has been lost since. */
  Optional<Census> current() {
    if (!node.isReady()) {
      return Optional.empty();
    }
    try {
      return reading
          .get()
          .join()
          .filter(census -> nanoTime.getAsLong() - census.began() <= OLDEST_SHOWN.toNanos());
    } catch (CompletionException e) {
      boolean expected =
          e.getCause() instanceof StoreException || e.getCause() instanceof ClosedException;
      LOG.atLevel(expected ? Level.DEBUG : Level.ERROR)
          .setCause(e.getCause())
          .log("The topics could not be counted");
      return Optional.empty();
    }
  }

  private Census read() {
    long began = nanoTime.getAsLong();
    Instant storeTime = node.now();
    return new Census(node.topics().list(), storeTime, began);
  }
}
