package io.delayq.api.internal.metrics;

import java.time.Duration;
import java.util.Arrays;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Counts durations in fixed ranges, each 5% wider than the last, up to about a year. Lock-free. */
final class Quantiles {
  private static final long[] UPPER_MILLIS =
      LongStream.iterate(
              0, ms -> ms <= Duration.ofDays(365).toMillis(), ms -> ms + Math.max(1, ms / 20))
          .toArray();

  private final AtomicIntegerArray counts = new AtomicIntegerArray(UPPER_MILLIS.length);

  void add(Duration duration) {
    int found = Arrays.binarySearch(UPPER_MILLIS, duration.toMillis());
    counts.incrementAndGet(Math.min(found >= 0 ? found : -found - 1, UPPER_MILLIS.length - 1));
  }

  void addAll(Quantiles other) {
    for (int i = 0; i < counts.length(); i++) {
      int more = other.counts.get(i);
      if (more > 0) {
        counts.addAndGet(i, more);
      }
    }
  }

  /** The top of the range that holds this percentile, unless nothing has been added. */
  Optional<Duration> percentile(int percent) {
    long total = IntStream.range(0, counts.length()).mapToLong(counts::get).sum();
    long reached = 0;
    for (int i = 0; total > 0 && i < counts.length(); i++) {
      reached += counts.get(i);
      if (reached * 100 >= total * percent) {
        return Optional.of(Duration.ofMillis(UPPER_MILLIS[i]));
      }
    }
    return Optional.empty();
  }
}
