package io.delayq.internal.query;

import io.delayq.internal.rules.Lanes;
import io.delayq.internal.text.Bounds;
import io.delayq.internal.text.Names;
import io.delayq.internal.text.Times;
import io.delayq.job.JobState;
import io.delayq.store.Browsing;
import io.delayq.store.Outlook;
import io.delayq.store.Position;
import io.delayq.store.Range;
import io.delayq.store.Store;
import io.delayq.store.StoredJob;
import io.delayq.store.TopicLane;
import io.delayq.topic.Forecast;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.LongStream;

/** Counts the delayed jobs that fall due in each of some equal steps. */
public final class Forecaster {
  private static final int MAX_STEPS = 1000;
  private static final int PAGE = 32;

  private final Browsing store;
  private final Outlook outlook;
  private final long stepMillis;
  private final int steps;
  private final long start;

  /** The answer. */
  public record Counted(Instant countedAt, Instant start, Map<String, List<Long>> counts)
      implements Forecast {}

  public Forecaster(Store store, Duration step, int steps) {

    this.stepMillis = Times.requirePositive("step", step).toMillis();
    this.steps = Bounds.requireBetween("steps", steps, 1, MAX_STEPS);
    Outlook seen = store.look();
    ByDueTime lanes = new ByDueTime(store, seen);
    this.store = lanes;
    this.outlook = lanes.widened(seen);
    this.start = outlook.now() - outlook.now() % stepMillis;
  }

  public Forecast count() {
    Map<String, long[]> tallies = new TreeMap<>();
    outlook
        .earliest()
        .forEach(
            (lane, first) -> {
              if (Lanes.state(lane.lane(), false) == JobState.DELAYED
                  && !Names.isReserved(lane.topic())
                  && first < beginning(steps)) {
                tally(lane, tallies.computeIfAbsent(lane.topic(), topic -> new long[steps]));
              }
            });
    Map<String, List<Long>> counts = new TreeMap<>();
    tallies.forEach(
        (topic, tally) -> {
          if (LongStream.of(tally).sum() > 0) {
            counts.put(
                topic, LongStream.of(tally).mapToObj(n -> Math.min(TopicCounter.CAP, n)).toList());
          }
        });
    return new Counted(
        Instant.ofEpochMilli(outlook.now()),
        Instant.ofEpochMilli(start),
        Collections.unmodifiableMap(counts));
  }

  /** One short page covers any number of sparse steps. Only a step that overflows it is counted. */
  private void tally(TopicLane lane, long[] tally) {
    for (int step = 0; step < steps; ) {
      Range rest =
          new Range(
              lane, Position.before(beginning(step)), Position.before(beginning(steps)), false);
      List<StoredJob> page = store.scan(rest, PAGE);
      int unfinished = page.size() < PAGE ? steps : stepOf(page.get(PAGE - 1));
      page.stream()
          .mapToInt(this::stepOf)
          .filter(each -> each < unfinished)
          .forEach(each -> tally[each]++);
      step = countWhileDense(lane, unfinished, tally);
    }
  }

  /** Returns the first step that it has not counted. */
  private int countWhileDense(TopicLane lane, int first, long[] tally) {
    int step = first;
    for (int found = PAGE; found >= PAGE && step < steps; step++) {
      found = store.count(lane, beginning(step), beginning(step + 1) - 1, TopicCounter.CAP);
      tally[step] += found;
    }
    return step;
  }

  /** The first millisecond of a step that is still to come. */
  private long beginning(int step) {
    return Math.min(Times.LAST + 1, Math.max(outlook.now() + 1, start + step * stepMillis));
  }

  private int stepOf(StoredJob job) {
    return (int) ((job.status().sortAt() - start) / stepMillis);
  }
}
