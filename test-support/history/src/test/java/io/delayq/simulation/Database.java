package io.delayq.simulation;

import io.delayq.internal.debounce.Rerun;
import io.delayq.internal.rules.Debt;
import io.delayq.internal.rules.Following;
import io.delayq.internal.rules.JobView;
import io.delayq.store.JobKey;
import io.delayq.store.Position;
import io.delayq.store.Range;
import io.delayq.store.Store;
import io.delayq.store.StoredJob;
import io.delayq.store.TopicLane;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The one store, and its clock, which can be stepped. */
final class Database implements InstantSource {
  static final Instant START = Instant.parse("2029-12-31T23:59:59Z");

  private static final int MOST_ROWS = 100_000;
  private static final Position PAST_THE_GROUPS = Position.before(1L << 49);

  final Store store;
  final Locks locks;
  private final World world;
  private Duration offset = Duration.ZERO;
  private long steppedAt = -1;

  Database(World world, Scenario scenario, Function<InstantSource, Store> opening) {
    this.world = world;
    Store plain = opening.apply(this);
    this.locks = new Locks(plain, world.dice);
    this.store = scenario.has(Scenario.Feature.TRANSACTIONS) ? locks.around(plain) : plain;
  }

  @Override
  public Instant instant() {
    return START.plusNanos(world.nanos()).plus(offset);
  }

  void step(Duration by) {
    offset = offset.plus(by);
    steppedAt = world.nanos();
  }

  boolean wasSteppedSince(long moment) {
    return steppedAt >= moment;
  }

  /** Whether a job of these topics waits, runs or owes a follower, or a debounced call waits. */
  boolean hasWork(List<Topic> topics) {
    Predicate<TopicLane> holdsWork =
        lane -> lane.equals(Rerun.LANE) || (!lane.lane().isFinished() && isOf(topics, lane));
    return lanes().anyMatch(holdsWork) || jobsOf(topics).stream().anyMatch(Following::isOwedBy);
  }

  /** Read past the engine, which would make a follower that is owed for whoever finds its job. */
  List<JobView> jobsOf(List<Topic> topics) {
    List<JobKey> keys = keysIn(lane -> isOf(topics, lane));
    Map<JobKey, StoredJob> rows = keys.isEmpty() ? Map.of() : store.find(keys);
    return keys.stream().map(key -> JobView.of(rows.get(key), millis())).toList();
  }

  /** The intents and the debounced calls, all of which are to be erased once their work is done. */
  List<JobKey> leftovers() {
    return keysIn(lane -> lane.equals(Rerun.LANE) || lane.topic().equals(Debt.LANE.topic()));
  }

  private List<JobKey> keysIn(Predicate<TopicLane> wanted) {
    return lanes()
        .filter(wanted)
        .sorted(Comparator.comparing(TopicLane::toString))
        .flatMap(
            lane ->
                store
                    .scan(new Range(lane, Position.LOWEST, PAST_THE_GROUPS, false), MOST_ROWS)
                    .stream())
        .map(StoredJob::key)
        .toList();
  }

  private Stream<TopicLane> lanes() {
    return store.look().earliest().keySet().stream();
  }

  private static boolean isOf(List<Topic> topics, TopicLane lane) {
    return topics.stream().anyMatch(topic -> topic.name().equals(lane.topic()));
  }
}
