package io.delayq.internal.query;

import static java.util.Objects.requireNonNull;

import io.delayq.internal.rules.Lanes;
import io.delayq.internal.rules.Line;
import io.delayq.internal.text.Times;
import io.delayq.job.JobState;
import io.delayq.store.Browsing;
import io.delayq.store.Count;
import io.delayq.store.Lane;
import io.delayq.store.Outlook;
import io.delayq.store.Position;
import io.delayq.store.Range;
import io.delayq.store.Span;
import io.delayq.store.StoredJob;
import io.delayq.store.TopicLane;
import io.delayq.topic.Topic;
import io.delayq.topic.TopicSettings;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Counts topics' jobs by state, for any number of topics in one call of the store. */
public final class TopicCounter {
  static final int CAP = 100_000;

  private static final int MOST_READS_OF_LINES = 20;

  // No index tells which jobs are retrying, so rows are read. The spans of a call share that cost.
  private static final int SAMPLES_A_CALL = 50_000;
  private static final int LARGEST_SAMPLE = 1000;
  private static final int SMALLEST_SAMPLE = 10;

  private final Browsing store;
  private final long now;
  private final Map<JobState, Long> counts = new EnumMap<>(JobState.class);
  private long oldestReady = Long.MAX_VALUE;
  private long oldestForWorkers = Long.MAX_VALUE;
  private boolean workerIsBusy;
  private long retrying;
  private boolean retryingExact = true;

  /** A topic with its counts. */
  public record Counted(
      String name,
      TopicSettings settings,
      Map<JobState, Long> counts,
      boolean countsExact,
      long retrying,
      boolean retryingExact,
      Optional<Instant> oldestReadyAt,
      Optional<Instant> awaitsWorkerSince)
      implements Topic {}

  private TopicCounter(Browsing store, long now) {
    this.store = store;
    this.now = now;
    Stream.of(JobState.values()).forEach(state -> counts.put(state, 0L));
  }

  /** Asks about all of one topic's lanes, and about no other topic. */
  public static Topic count(Browsing store, String name, TopicSettings settings, long now) {
    Map<TopicLane, Long> anywhere = new LinkedHashMap<>();
    for (Lane lane : Lane.values()) {
      anywhere.put(new TopicLane(name, lane), store.firstPlace().sortAt());
    }
    return countLanes(
            new ByDueTime(store),
            Map.of(name, settings),
            new Outlook(now, anywhere),
            spans -> sampling(spans, anywhere.keySet()))
        .get(0);
  }

  /** Asks only about the parts of lanes in which the look saw that jobs may be, or may go next. */
  public static List<Topic> count(
      Browsing store, Map<String, TopicSettings> topics, Outlook outlook, boolean withRetrying) {
    ByDueTime lanes = new ByDueTime(store, outlook);
    return countLanes(
        lanes,
        topics,
        Movements.allowedFor(lanes.widened(outlook), store.firstPlace()),
        spans -> withRetrying ? sampling(spans, outlook.earliest().keySet()) : spans);
  }

  private static List<Topic> countLanes(
      Browsing store,
      Map<String, TopicSettings> topics,
      Outlook outlook,
      UnaryOperator<List<Span>> sampled) {
    Map<String, TopicCounter> counters = new LinkedHashMap<>();
    topics.keySet().forEach(name -> counters.put(name, new TopicCounter(store, outlook.now())));
    List<Span> spans =
        outlook.earliest().entrySet().stream()
            .filter(lane -> topics.containsKey(lane.getKey().topic()))
            .flatMap(lane -> spansOf(lane.getKey(), lane.getValue(), outlook.now()))
            .sorted(Comparator.comparing(Span::lane, Movements.ALONG_A_JOBS_WAY))
            .toList();
    List<Count> found = store.countAll(sampled.apply(spans));
    for (int i = 0; i < spans.size(); i++) {
      requireNonNull(counters.get(spans.get(i).lane().topic())).add(spans.get(i), found.get(i));
    }
    return topics.entrySet().stream()
        .map(
            each ->
                requireNonNull(counters.get(each.getKey())).topic(each.getKey(), each.getValue()))
        .toList();
  }

  private static Stream<Span> spansOf(TopicLane lane, long first, long now) {
    long reachedBy = lane.lane().isFinished() ? Times.LAST : now;
    return Stream.of(
            new Span(lane, first, reachedBy, CAP), new Span(lane, reachedBy + 1, Times.LAST, CAP))
        .filter(span -> span.from() <= span.to());
  }

  /** A lane in which no job was seen is all but empty, and so takes no share from the others. */
  private static List<Span> sampling(List<Span> spans, Set<TopicLane> seen) {
    long sharing = spans.stream().filter(span -> waits(span) && seen.contains(span.lane())).count();
    long share = SAMPLES_A_CALL / Math.max(1, sharing);
    int sample = (int) Math.max(SMALLEST_SAMPLE, Math.min(LARGEST_SAMPLE, share));
    return spans.stream()
        .map(span -> withSample(span, seen.contains(span.lane()) ? sample : SMALLEST_SAMPLE))
        .toList();
  }

  private static Span withSample(Span span, int sample) {
    return waits(span) ? new Span(span.lane(), span.from(), span.to(), CAP, sample) : span;
  }

  private static boolean waits(Span span) {
    return Lanes.isWaiting(span.lane().lane());
  }

  private void add(Span span, Count count) {
    Lane lane = span.lane().lane();
    boolean reached = span.from() <= now;
    counts.merge(
        Lanes.state(lane, reached), (long) count.jobs(), (one, more) -> Math.min(CAP, one + more));
    retrying += count.attempted();
    retryingExact &= !waits(span) || count.sampled() >= count.jobs();
    if (lane.isFinished() || count.earliest().isEmpty()) {
      return;
    }
    long first = count.earliest().getAsLong();
    oldestReady = Math.min(oldestReady, Line.isAside(first) ? oldestIn(span.lane()) : first);
    if (!lane.isDelivery()) {
      oldestForWorkers = Math.min(oldestForWorkers, first);
      workerIsBusy |= lane.isLeased() && !reached;
    }
  }

  /** For a lane with lines, whose first place is not that of its oldest job. */
  private long oldestIn(TopicLane lane) {
    List<StoredJob> firsts =
        new ArrayList<>(store.scan(new Range(lane, Position.START, Position.END, false), 1));
    Optional<Position> rest = Optional.of(Position.LOWEST);
    for (int reads = 0; rest.isPresent() && reads < MOST_READS_OF_LINES; reads++) {
      LineHeads heads = LineHeads.read(store, lane, rest.get(), now);
      heads.jobs().forEach(job -> firsts.add(job.stored()));
      rest = heads.rest();
    }
    return firsts.stream().mapToLong(job -> job.status().dueAt()).min().orElse(Long.MAX_VALUE);
  }

  private Topic topic(String name, TopicSettings settings) {
    return new Counted(
        name,
        settings,
        Collections.unmodifiableMap(counts),
        !counts.containsValue((long) CAP),
        retrying,
        retryingExact,
        ifReached(oldestReady),
        workerIsBusy ? Optional.empty() : ifReached(oldestForWorkers));
  }

  private Optional<Instant> ifReached(long time) {
    return Optional.of(time).filter(at -> at <= now).map(Instant::ofEpochMilli);
  }
}
