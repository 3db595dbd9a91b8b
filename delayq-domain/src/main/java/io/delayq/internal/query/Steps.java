package io.delayq.internal.query;

import io.delayq.internal.text.Bounds;
import io.delayq.internal.text.Times;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.Collections;
import java.util.List;
import java.util.function.LongUnaryOperator;
import java.util.stream.LongStream;

/**
 * The steps of a forecast that is made at {@code now}.
 *
 * @param edges when each step begins, and last when they end
 */
public record Steps(long now, List<Long> edges) {
  private static final int MOST = 1000;

  public static Steps ofEqualLength(Duration step, int count, long now) {
    long millis = Times.requirePositive("step", step).toMillis();
    return of(
        now, Bounds.requireBetween("steps", count, 1, MOST), n -> (now / millis + n) * millis);
  }

  public static Steps ofDays(ZoneId zone, int count, long now) {
    LocalDate today = LocalDate.ofInstant(Instant.ofEpochMilli(now), zone);
    return of(
        now,
        Bounds.requireBetween("days", count, 1, MOST),
        n -> today.plusDays(n).atStartOfDay(zone).toInstant().toEpochMilli());
  }

  private static Steps of(long now, int count, LongUnaryOperator edge) {
    return new Steps(now, LongStream.rangeClosed(0, count).map(edge).boxed().toList());
  }

  public int count() {
    return edges.size() - 1;
  }

  /** The first millisecond of a step that is still to come. */
  public long beginning(int step) {
    return Math.min(Times.LAST + 1, Math.max(now + 1, edges.get(step)));
  }

  public long end() {
    return beginning(count());
  }

  public int stepOf(long time) {
    int found = Collections.binarySearch(edges, time);
    return found >= 0 ? found : -found - 2;
  }

  List<Instant> starts() {
    return edges.stream().limit(count()).map(Instant::ofEpochMilli).toList();
  }
}
