package io.delayq.internal.query;

import io.delayq.input.InvalidInputException;
import io.delayq.internal.loop.StoreClock;
import io.delayq.internal.rules.JobView;
import io.delayq.internal.rules.Lanes;
import io.delayq.internal.rules.Terms;
import io.delayq.internal.text.Ids;
import io.delayq.internal.text.Names;
import io.delayq.job.Delivery;
import io.delayq.job.Job;
import io.delayq.job.JobPage;
import io.delayq.job.JobQuery;
import io.delayq.job.JobState;
import io.delayq.store.JobKey;
import io.delayq.store.Lane;
import io.delayq.store.Outlook;
import io.delayq.store.Position;
import io.delayq.store.Range;
import io.delayq.store.Scan;
import io.delayq.store.Store;
import io.delayq.store.StoredJob;
import io.delayq.store.TopicLane;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;

/** Pages through a topic by merging its lanes. */
public record Listing(Store store, StoreClock clock, Terms terms) {
  // Stores cannot select by host, group or attempts, so those filters read a bounded slice.
  private static final int USUAL_PAGE = 100;
  private static final int SLICE = 1000;
  private static final int MAX_SLICES = 10;

  /** One page. */
  public record Page(List<Job> jobs, Optional<String> next) implements JobPage {}

  /** Reads the first jobs of some ranges, which all lie beyond the cursor. */
  private interface Reader {
    Slice read(List<Range> ranges, Cursor from, int limit);
  }

  /** The same for a caller, whose terms leave out the jobs that it does not see. */
  public Listing on(Terms callers) {
    return new Listing(store, clock, callers);
  }

  /** The job with this id in each topic that has one, without its body. */
  public List<JobView> withId(String id) {
    Outlook outlook = store.look();
    List<JobKey> keys =
        outlook.earliest().keySet().stream()
            .map(TopicLane::topic)
            .filter(topic -> !Names.isReserved(topic) && terms.scope().hasTopic(topic))
            .distinct()
            .sorted()
            .map(topic -> new JobKey(topic, Ids.encode(id)))
            .toList();
    List<JobView> jobs = new ArrayList<>();
    for (int from = 0; from < keys.size(); from += SLICE) {
      store
          .findWithoutBodies(keys.subList(from, Math.min(keys.size(), from + SLICE)))
          .values()
          .stream()
          .sorted(Comparator.comparing(StoredJob::key))
          .map(row -> JobView.withoutBody(row, outlook.now()))
          .filter(terms::see)
          .forEach(jobs::add);
    }
    return jobs;
  }

  public JobPage list(JobQuery query) {
    Cursor cursor = query.after().map(Cursor::decode).orElse(Cursor.FIRST_UNFINISHED);
    long now = clock.read();
    // One more than the page holds, to know whether another follows.
    int limit = query.limit().orElse(USUAL_PAGE);
    boolean filtered =
        query.host().isPresent()
            || query.group().isPresent()
            || query.isRetrying()
            || terms.scope().groups().isPresent();
    int wanted = filtered ? SLICE : limit + 1;
    List<Job> jobs = new ArrayList<>();
    // A search for a prefix takes in one slice all the time that a page may take.
    int slices = query.idPrefix().isEmpty() ? MAX_SLICES : 1;
    for (int slice = 0; slice < slices; slice++) {
      Slice read = read(query, cursor, now, wanted);
      for (StoredJob stored : read.jobs()) {
        JobView job = JobView.withoutBody(stored, now);
        if (passesFilters(query, job)) {
          if (jobs.size() == limit) {
            return new Page(List.copyOf(jobs), Optional.of(cursor.encode()));
          }
          jobs.add(job);
        }
        cursor = Cursor.at(stored);
      }
      if (read.rest().isEmpty()) {
        return new Page(List.copyOf(jobs), Optional.empty());
      }
      cursor = read.rest().get();
    }
    return new Page(List.copyOf(jobs), Optional.of(cursor.encode()));
  }

  /**
   * Hands over, a bounded batch at a time, all that matched at {@code now}. A job that gets there
   * later is left out. Returns the sum of what the action returns.
   */
  public long forEachBatch(JobQuery query, long now, ToIntFunction<List<JobView>> action) {
    if (query.limit().isPresent() || query.after().isPresent()) {
      throw new InvalidInputException(
          query.limit().isPresent() ? "limit" : "after",
          "is for pages; a count, redrive or purge takes every job that matches");
    }
    long sum = 0;
    for (Cursor cursor = Cursor.FIRST_UNFINISHED; ; ) {
      Slice read = read(query, cursor, now, SLICE);
      List<JobView> batch =
          read.jobs().stream()
              .filter(stored -> stored.createdAt() <= now)
              .map(stored -> JobView.withoutBody(stored, now))
              .filter(job -> job.finishedAt().map(at -> at.toEpochMilli() <= now).orElse(true))
              .filter(job -> passesFilters(query, job))
              .toList();
      sum += batch.isEmpty() ? 0 : action.applyAsInt(batch);
      if (read.rest().isEmpty()) {
        return sum;
      }
      cursor = read.rest().get();
    }
  }

  private boolean passesFilters(JobQuery query, JobView job) {
    return terms.see(job)
        && (job.isRetrying() || !query.isRetrying())
        && (query.group().isEmpty() || query.group().equals(job.group()))
        && query.host().map(host -> hasHost(job, host)).orElse(true);
  }

  private Slice read(JobQuery query, Cursor from, long now, int limit) {
    Reader reader =
        query.idPrefix().isEmpty()
            ? this::scan
            : new PrefixSearch(store, query.topic(), Ids.encode(query.idPrefix()))::read;
    Slice first = reader.read(ranges(query, from, now), from, limit);
    if (from.finished() || first.rest().isPresent()) {
      return first;
    }
    Cursor finished = Cursor.FIRST_FINISHED;
    return first.followedBy(
        reader.read(ranges(query, finished, now), finished, limit - first.jobs().size()));
  }

  private Slice scan(List<Range> ranges, Cursor from, int limit) {
    return Slice.firstOf(
        new ByDueTime(store)
            .scanAll(ranges.stream().map(range -> new Scan(range, limit)).toList()).stream()
                .flatMap(List::stream),
        from,
        limit,
        Optional.empty());
  }

  private List<Range> ranges(JobQuery query, Cursor from, long now) {
    return Stream.of(Lane.values())
        .filter(lane -> lane.isFinished() == from.finished())
        .filter(lane -> Lanes.isWaiting(lane) || !query.isRetrying())
        .flatMap(lane -> range(query, lane, from, now).stream())
        .toList();
  }

  /** The part of a lane that the query wants and the cursor has not passed. */
  private Optional<Range> range(JobQuery query, Lane lane, Cursor from, long now) {
    Position present = Position.before(now + 1);
    Position after = wants(query, Lanes.state(lane, true)) ? store.firstPlace() : present;
    Position before = wants(query, Lanes.state(lane, false)) ? Position.END : present;
    if (from.finished()) {
      before = Collections.min(List.of(before, from.position()));
    } else {
      after = Collections.max(List.of(after, from.position()));
    }
    TopicLane topicLane = new TopicLane(query.topic(), lane);
    return after.compareTo(before) < 0
        ? Optional.of(new Range(topicLane, after, before, from.finished()))
        : Optional.empty();
  }

  private static boolean wants(JobQuery query, JobState state) {
    return query.state().orElse(state) == state;
  }

  private static boolean hasHost(Job job, String host) {
    return job.delivery()
        .map(Delivery::url)
        .filter(url -> url.host().equals(host) || url.hostAndPort().equals(host))
        .isPresent();
  }
}
