package io.delayq.internal.loop;

import static java.time.Duration.ofDays;

import io.delayq.store.Rows;
import java.time.Duration;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;

/**
 * The store's time between readings of it, carried on by the monotonic clock. It says when to ask
 * the store; whether a job is due, the store alone decides.
 */
public final class StoreClock {
  private static final long MILLI = 1_000_000;
  private static final long LONGEST_GAP_MILLIS = ofDays(365).toMillis();

  private final Rows store;
  private final Loops loops;
  private volatile Reading last;

  /**
   * @param millis what the store's clock said
   * @param askedAt when it was asked: it said so no sooner
   * @param reachedBy the earliest moment by which it is known to have reached {@code millis}
   */
  private record Reading(long millis, Moment askedAt, Moment reachedBy) {}

  public StoreClock(Rows store, Loops loops) {
    this.store = store;
    this.loops = loops;
    Moment askedAt = loops.now();
    this.last = new Reading(store.now(), askedAt, loops.now());
  }

  /** Asks the store for its time. */
  public long read() {
    return observe(store::now, now -> now);
  }

  /** Asks the store for its time, unless it was asked less than so long ago. */
  public void refresh(Duration maxAge) {
    if (loops.now().isPast(last.askedAt, maxAge)) {
      read();
    }
  }

  /** Makes a call whose answer holds the store's time, and learns from it. */
  public <T> T observe(Supplier<T> call, ToLongFunction<T> time) {
    Moment askedAt = loops.now();
    T answer = call.get();
    learn(time.applyAsLong(answer), askedAt, loops.now());
    return answer;
  }

  private synchronized void learn(long millis, Moment askedAt, Moment answeredAt) {
    // A slow reply says little, so what earlier ones showed is kept unless this contradicts it.
    Moment expected = momentOf(millis, last);
    boolean consistent =
        !expected.isAfter(answeredAt) && expected.plusNanos(MILLI).isAfter(askedAt);
    // An answer from before the clock was stepped forward may be overtaken by one from after.
    if (!consistent && millis < last.millis && last.askedAt.isAfter(askedAt)) {
      return;
    }
    last = new Reading(millis, askedAt, consistent ? expected : answeredAt);
  }

  /** A time that the store's clock has reached. */
  public long now() {
    Reading reading = last;
    return reading.millis + loops.now().nanosSince(reading.reachedBy) / MILLI;
  }

  /** The last time that the store has told, which holds even if its clock has stopped since. */
  public long lastRead() {
    return last.millis;
  }

  /** A time that the store's clock has not passed: a wait counted from it is never short. */
  public long latest() {
    Reading reading = last;
    long since = loops.now().nanosSince(reading.askedAt.orSooner(reading.reachedBy));
    return reading.millis + (since + MILLI - 1) / MILLI;
  }

  /** The moment by which the store's clock will have reached this time. */
  public Moment momentOf(long millis) {
    return momentOf(millis, last);
  }

  private static Moment momentOf(long millis, Reading reading) {
    long gap = Math.max(-LONGEST_GAP_MILLIS, Math.min(LONGEST_GAP_MILLIS, millis - reading.millis));
    return reading.reachedBy.plusNanos(gap * MILLI);
  }
}
