package io.delayq.benchmarks.entrant;

import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;

/** Counts jobs as they arrive, from any thread, and times them from the first. */
public final class Tally {
  private final CountDownLatch missing;
  private final int expected;
  private final AtomicLong firstAt = new AtomicLong();

  public Tally(int expected) {
    this.expected = expected;
    this.missing = new CountDownLatch(expected);
  }

  public void count() {
    if (firstAt.get() == 0) {
      firstAt.compareAndSet(0, System.nanoTime());
    }
    missing.countDown();
  }

  public void awaitAll() throws InterruptedException {
    if (!missing.await(5, TimeUnit.MINUTES)) {
      throw new IllegalStateException(
          missing.getCount() + " of " + expected + " jobs did not come");
    }
  }

  /** Jobs a second, from the first until now. */
  public double rate() {
    return expected * 1e9 / (double) (System.nanoTime() - firstAt.get());
  }
}
