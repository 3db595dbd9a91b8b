package io.delayq.internal.query;

import io.delayq.internal.rules.Lanes;
import io.delayq.internal.text.Names;
import io.delayq.job.JobState;
import io.delayq.store.Browsing;
import io.delayq.store.Outlook;
import io.delayq.store.Position;
import io.delayq.store.Range;
import io.delayq.store.Store;
import io.delayq.store.StoredJob;
import io.delayq.store.TopicLane;
import io.delayq.topic.Forecast;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.LongFunction;
import java.util.stream.LongStream;

/** Counts the delayed jobs that fall due in each of some steps. */
public final class Forecaster {
  private static final int PAGE = 32;

  private final Browsing store;
  private final Outlook outlook;
  private final Steps steps;

  /** The answer. */
  public record Counted(
      Instant countedAt,
      List<Instant> starts,
      Map<String, List<Long>> counts,
      Map<String, List<Long>> scheduled,
      boolean scheduledExact)
      implements Forecast {
    @Override
    public Instant start() {
      return starts.get(0);
    }
  }

  /** The jobs that schedules will make in each step, by topic. */
  public record Scheduled(Map<String, long[]> tallies, boolean exact) {}

  public Forecaster(Store store, LongFunction<Steps> stepsFromNow) {
    Outlook seen = store.look();
    ByDueTime lanes = new ByDueTime(store, seen);
    this.store = lanes;
    this.outlook = lanes.widened(seen);
    this.steps = stepsFromNow.apply(outlook.now());
  }

  public Forecast count(Function<Steps, Scheduled> schedules) {
    Map<String, long[]> tallies = new TreeMap<>();
    outlook
        .earliest()
        .forEach(
            (lane, first) -> {
              if (Lanes.state(lane.lane(), false) == JobState.DELAYED
                  && !Names.isReserved(lane.topic())
                  && first < steps.end()) {
                tally(
                    lane, tallies.computeIfAbsent(lane.topic(), topic -> new long[steps.count()]));
              }
            });
    Scheduled scheduled = schedules.apply(steps);
    return new Counted(
        Instant.ofEpochMilli(outlook.now()),
        steps.starts(),
        countsOf(tallies),
        countsOf(scheduled.tallies),
        scheduled.exact);
  }

  private static Map<String, List<Long>> countsOf(Map<String, long[]> tallies) {
    Map<String, List<Long>> counts = new TreeMap<>();
    tallies.forEach(
        (topic, tally) -> {
          if (LongStream.of(tally).sum() > 0) {
            counts.put(
                topic, LongStream.of(tally).mapToObj(n -> Math.min(TopicCounter.CAP, n)).toList());
          }
        });
    return Collections.unmodifiableMap(counts);
  }

  /** One short page covers any number of sparse steps. Only a step that overflows it is counted. */
  private void tally(TopicLane lane, long[] tally) {
    for (int step = 0; step < steps.count(); ) {
      Range rest =
          new Range(
              lane, Position.before(steps.beginning(step)), Position.before(steps.end()), false);
      List<StoredJob> page = store.scan(rest, PAGE);
      int unfinished = page.size() < PAGE ? steps.count() : stepOf(page.get(PAGE - 1));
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
    for (int found = PAGE; found >= PAGE && step < steps.count(); step++) {
      found =
          store.count(lane, steps.beginning(step), steps.beginning(step + 1) - 1, TopicCounter.CAP);
      tally[step] += found;
    }
    return step;
  }

  private int stepOf(StoredJob job) {
    return steps.stepOf(job.status().sortAt());
  }
}
