package io.delayq.internal.query;

import io.delayq.internal.rules.JobView;
import io.delayq.internal.rules.Terms;
import io.delayq.job.JobState;
import io.delayq.store.Browsing;
import io.delayq.store.Lane;
import io.delayq.store.Position;
import io.delayq.store.Range;
import io.delayq.store.Scan;
import io.delayq.store.Store;
import io.delayq.store.StoredJob;
import io.delayq.store.TopicLane;
import io.delayq.topic.Topic;
import io.delayq.topic.TopicSettings;
import java.time.Instant;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A topic as a caller sees it who has only some of its groups. No index selects by group, so its
 * jobs are counted among the first of each lane.
 */
public record GroupShare(
    String name,
    TopicSettings settings,
    Map<JobState, Long> counts,
    boolean countsExact,
    long retrying,
    Optional<Instant> oldestReadyAt)
    implements Topic {
  /** The rows that one call reads of each lane, over all its topics. */
  private static final int ROWS_A_LANE = 10_000;

  private static final int MOST_OF_A_TOPIC = 2000;

  /** Takes topics that have been counted whole. */
  public static List<Topic> of(List<Topic> topics, Store store, Terms terms) {
    long used = topics.stream().filter(GroupShare::hasJobs).count();
    int limit = (int) Math.min(MOST_OF_A_TOPIC, ROWS_A_LANE / Math.max(1, used));
    long now = store.now();
    return topics.stream()
        .map(topic -> of(topic, hasJobs(topic) ? limit : 0, new ByDueTime(store), terms, now))
        .toList();
  }

  private static boolean hasJobs(Topic topic) {
    return topic.counts().values().stream().anyMatch(jobs -> jobs > 0);
  }

  private static Topic of(Topic whole, int limit, Browsing lanes, Terms terms, long now) {
    List<Scan> scans =
        Stream.of(Lane.values())
            .map(
                lane ->
                    new Scan(
                        new Range(
                            new TopicLane(whole.name(), lane),
                            lanes.firstPlace(),
                            Position.END,
                            lane.isFinished()),
                        limit))
            .toList();
    List<List<StoredJob>> read = limit == 0 ? List.of() : lanes.scanAll(scans);
    List<JobView> jobs =
        read.stream()
            .flatMap(List::stream)
            .map(row -> JobView.withoutBody(row, now))
            .filter(terms::see)
            .toList();
    Map<JobState, Long> counts = new EnumMap<>(JobState.class);
    Stream.of(JobState.values()).forEach(state -> counts.put(state, 0L));
    jobs.forEach(job -> counts.merge(job.state(), 1L, Long::sum));
    return new GroupShare(
        whole.name(),
        whole.settings(),
        Collections.unmodifiableMap(counts),
        !hasJobs(whole) || (limit > 0 && read.stream().allMatch(lane -> lane.size() < limit)),
        jobs.stream().filter(JobView::isRetrying).count(),
        jobs.stream()
            .filter(job -> job.state() == JobState.READY)
            .map(JobView::dueAt)
            .min(Comparator.naturalOrder()));
  }

  @Override
  public boolean retryingExact() {
    return countsExact;
  }

  @Override
  public Optional<Instant> awaitsWorkerSince() {
    return Optional.empty();
  }
}
