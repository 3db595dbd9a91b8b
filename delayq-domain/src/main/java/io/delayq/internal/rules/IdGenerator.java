package io.delayq.internal.rules;

import java.util.UUID;
import java.util.random.RandomGenerator;

/**
 * Makes ids, revisions and tokens. It is the node's one source of randomness, so that a seed
 * decides everything. Thread-safe.
 */
public final class IdGenerator implements RandomGenerator {
  private static final int COUNTER_BITS = 12;
  private static final long LARGEST_LEAD = 1000L << COUNTER_BITS;

  private final RandomGenerator random;
  private long lastStamp;
  private long lastSequence;

  public IdGenerator(RandomGenerator random) {
    this.random = random;
  }

  @Override
  public synchronized long nextLong() {
    return random.nextLong();
  }

  /** A fresh revision or lease token. Never zero, which stands for none. */
  public long revision() {
    return nextLong() | 1;
  }

  /** The next number in the order of acceptance, given a fresh {@code Rows.tick}. */
  public synchronized long sequence(long tick) {
    // A whole batch fits between two ticks.
    lastSequence = Math.max(lastSequence + 1, tick << 10);
    return lastSequence;
  }

  /** A UUIDv7. Those of one node sort in the order made, so a batch runs in the order given. */
  public synchronized UUID uuid(long now) {
    long stamp = now << COUNTER_BITS;
    boolean counting = lastStamp >= stamp && lastStamp - stamp < LARGEST_LEAD;
    lastStamp = counting ? lastStamp + 1 : stamp;
    return uuid(lastStamp >>> COUNTER_BITS, new UUID(lastStamp, nextLong()));
  }

  /** A UUIDv7 of this time, which takes its other bits from these. */
  static UUID uuid(long time, UUID bits) {
    return new UUID(
        (time << 16) | 0x7000 | (bits.getMostSignificantBits() & 0xFFF),
        (bits.getLeastSignificantBits() >>> 2) | Long.MIN_VALUE);
  }
}
