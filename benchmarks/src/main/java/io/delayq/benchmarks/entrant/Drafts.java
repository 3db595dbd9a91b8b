package io.delayq.benchmarks.entrant;

import static java.time.Duration.ofHours;

import java.time.Duration;
import java.time.Instant;
import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;

/**
 * Makes a trial's jobs. The peers' drafts.js does the same in Node.js.
 *
 * @param ownIds whether each has a random id from its caller
 * @param shuffled whether due times are random, and so not in the order of insertion
 */
record Drafts(boolean ownIds, boolean shuffled) {
  static final Drafts PLAIN = new Drafts(false, false);

  private static final Duration OLDEST = ofHours(1);

  /** Shuffled, a job with no delay fell due in the last hour, and another waits up to twice. */
  Draft after(Duration delay, Instant now, int number) {
    ThreadLocalRandom random = ThreadLocalRandom.current();
    long millis = delay.toMillis();
    if (shuffled) {
      millis += millis == 0 ? -random.nextLong(OLDEST.toMillis()) : random.nextLong(millis);
    }
    // Producers would queue for the lock in UUID.randomUUID().
    String id = ownIds ? new UUID(random.nextLong(), random.nextLong()).toString() : null;
    return new Draft(id, now.plusMillis(millis), Payloads.of(number));
  }
}
