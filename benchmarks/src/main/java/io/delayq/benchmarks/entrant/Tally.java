package io.delayq.benchmarks.entrant;

import java.util.BitSet;
import java.util.concurrent.Callable;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;

/** Counts distinct jobs as they arrive, from any thread, and times them from the first. */
public final class Tally {
  private static final int LONGEST_MINUTES = 5;

  private final int expected;
  private final BitSet seen = new BitSet();
  private final Semaphore complete = new Semaphore(0);
  private int distinct;
  private long firstAt;

  public Tally(int expected) {
    this.expected = expected;
  }

  /** Returns false, and counts nothing, if that job has come before. */
  public synchronized boolean count(int number) {
    if (seen.get(number)) {
      return false;
    }
    seen.set(number);
    if (distinct++ == 0) {
      firstAt = System.nanoTime();
    }
    if (distinct == expected) {
      complete.release();
    }
    return true;
  }

  synchronized int distinct() {
    return distinct;
  }

  void awaitAll() throws InterruptedException {
    if (!complete.tryAcquire(LONGEST_MINUTES, TimeUnit.MINUTES)) {
      throw new IllegalStateException("only " + distinct() + " of " + expected + " jobs came");
    }
  }

  /** Jobs a second, from the first until all have come and their outcomes are stored. */
  public double rateOnce(Callable<Boolean> isSettled) throws Exception {
    awaitAll();
    long began = System.nanoTime();
    while (!isSettled.call()) {
      if (System.nanoTime() - began > TimeUnit.MINUTES.toNanos(LONGEST_MINUTES)) {
        throw new IllegalStateException("all jobs came, but not all outcomes were stored");
      }
      Thread.sleep(2);
    }
    synchronized (this) {
      return expected * 1e9 / (double) (System.nanoTime() - firstAt);
    }
  }
}
