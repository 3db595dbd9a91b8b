package io.delayq.internal.loop;

/** A moving average of how many nanoseconds something takes. */
public final class MovingAverage {
  private static final int WEIGHT = 8;

  private long average = -1;

  public void add(long nanos) {
    add(nanos, WEIGHT);
  }

  /** The same, over about so many of the last times if that is more than usual. */
  public void add(long nanos, int span) {
    average = average < 0 ? nanos : average + (nanos - average) / Math.max(WEIGHT, span);
  }

  public void raiseTo(long nanos) {
    average = Math.max(average, nanos);
  }

  public long averageOr(long unknown) {
    return average < 0 ? unknown : average;
  }
}
