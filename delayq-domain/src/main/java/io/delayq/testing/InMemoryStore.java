package io.delayq.testing;

import static java.util.Objects.requireNonNull;

import io.delayq.store.Bytes;
import io.delayq.store.Claim;
import io.delayq.store.Claimed;
import io.delayq.store.Count;
import io.delayq.store.JobKey;
import io.delayq.store.Outlook;
import io.delayq.store.Position;
import io.delayq.store.Range;
import io.delayq.store.Signals;
import io.delayq.store.Span;
import io.delayq.store.Store;
import io.delayq.store.StoredJob;
import io.delayq.store.TopicLane;
import io.delayq.store.Update;
import io.delayq.store.Version;
import java.time.InstantSource;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A store that keeps everything in this process, and passes the same contract as the others.
 * Several engines may share one, and it outlives them.
 */
public final class InMemoryStore implements Store {
  private final InstantSource clock;
  private final Map<JobKey, StoredJob> jobs = new HashMap<>();
  private final Map<TopicLane, NavigableMap<Position, StoredJob>> lanes = new LinkedHashMap<>();
  private final Map<String, Value> values = new TreeMap<>();
  private final Signals signals = new InMemorySignals();
  private long lastTick;

  /** A store on the system's clock. */
  public InMemoryStore() {
    this(InstantSource.system());
  }

  /** A store on this clock. */
  public InMemoryStore(InstantSource clock) {
    this.clock = clock;
  }

  @Override
  public long now() {
    return clock.millis();
  }

  @Override
  public synchronized long tick() {
    lastTick = Math.max(lastTick + 1, now() * 1000);
    return lastTick;
  }

  @Override
  public synchronized Map<JobKey, StoredJob> find(Collection<JobKey> keys) {
    Map<JobKey, StoredJob> found = new HashMap<>();
    keys.stream().map(jobs::get).filter(Objects::nonNull).forEach(job -> found.put(job.key(), job));
    return found;
  }

  @Override
  public Map<JobKey, StoredJob> findWithoutBodies(Collection<JobKey> keys) {
    Map<JobKey, StoredJob> found = find(keys);
    found.replaceAll((key, job) -> job.withoutBody());
    return found;
  }

  @Override
  public synchronized Set<JobKey> insert(List<StoredJob> batch) {
    Set<JobKey> inserted = new HashSet<>();
    for (StoredJob job : batch) {
      if (!jobs.containsKey(job.key())) {
        add(job);
        inserted.add(job.key());
      }
    }
    return inserted;
  }

  @Override
  public synchronized Set<JobKey> update(List<Update> updates) {
    Set<JobKey> updated = new HashSet<>();
    for (Update update : updates) {
      remove(update.expected()).ifPresent(job -> updated.add(add(job.with(update.next()))));
    }
    return updated;
  }

  @Override
  public synchronized boolean replace(Version expected, StoredJob job) {
    return remove(expected).map(old -> add(job)).isPresent();
  }

  @Override
  public synchronized Set<JobKey> delete(List<Version> expected) {
    Set<JobKey> deleted = new HashSet<>();
    expected.forEach(version -> remove(version).ifPresent(job -> deleted.add(job.key())));
    return deleted;
  }

  @Override
  public synchronized Outlook look() {
    Map<TopicLane, Long> earliest = new LinkedHashMap<>();
    lanes.forEach((lane, ordered) -> earliest.put(lane, ordered.firstKey().sortAt()));
    return new Outlook(now(), earliest);
  }

  @Override
  public Claimed claim(Claim claim) {
    return claim(claim, Bytes.EMPTY);
  }

  @Override
  public synchronized Claimed claim(Claim claim, Bytes stamp) {
    long now = now();
    List<StoredJob> leased = claim.repeated() ? leasedBy(claim) : List.of();
    if (leased.isEmpty() && now <= claim.deadline()) {
      List<StoredJob> due =
          between(claim.lane(), claim.after(), Position.before(claim.reach(now) + 1))
              .values()
              .stream()
              .limit(claim.maxJobs())
              .toList();
      leased =
          claim.fitting(due, StoredJob::size).stream()
              .map(j -> lease(j, claim, now, stamp))
              .toList();
    }
    NavigableMap<Position, StoredJob> left = between(claim.lane(), claim.after(), Position.END);
    Position next = left.isEmpty() ? Position.END : Position.before(left.firstKey().sortAt());
    return new Claimed(now, leased, next);
  }

  private StoredJob lease(StoredJob job, Claim claim, long now, Bytes stamp) {
    StoredJob leased = claim.lease(job, now, stamp);
    replace(job.version(), leased);
    return leased;
  }

  private List<StoredJob> leasedBy(Claim claim) {
    return between(claim.leasedLane(), Position.START, Position.END).values().stream()
        .filter(job -> job.status().revision() == claim.token())
        .sorted(Claimed.DUE_ORDER)
        .toList();
  }

  @Override
  public Renewals openRenewals() {
    return this::update;
  }

  @Override
  public Position firstPlace() {
    return Position.LOWEST;
  }

  @Override
  public synchronized List<StoredJob> scan(Range range, int limit) {
    NavigableMap<Position, StoredJob> part = between(range.lane(), range.after(), range.before());
    return (range.descending() ? part.descendingMap() : part)
        .values().stream().limit(limit).map(StoredJob::withoutBody).toList();
  }

  @Override
  public synchronized int count(TopicLane lane, long from, long to, int cap) {
    return Math.min(cap, between(lane, Position.before(from), Position.before(to + 1)).size());
  }

  @Override
  public synchronized List<Count> countAll(List<Span> spans) {
    return Store.super.countAll(spans);
  }

  @Override
  public synchronized Optional<Value> value(String name) {
    return Optional.ofNullable(values.get(name));
  }

  @Override
  public synchronized Map<String, Value> values(String prefix) {
    Map<String, Value> found = new TreeMap<>(values);
    found.keySet().removeIf(name -> !name.startsWith(prefix));
    return found;
  }

  @Override
  public synchronized boolean swap(String name, @Nullable Value expected, @Nullable Value next) {
    boolean matches =
        value(name).map(Value::revision).equals(Optional.ofNullable(expected).map(Value::revision));
    if (matches) {
      values.compute(name, (same, old) -> next);
    }
    return matches;
  }

  @Override
  public Signals signals() {
    return signals;
  }

  @Override
  public String description() {
    return "memory";
  }

  @Override
  public List<String> risks() {
    return List.of("jobs are kept in memory, so all are lost when the process ends");
  }

  @Override
  public void close() {}

  private NavigableMap<Position, StoredJob> between(
      TopicLane lane, Position after, Position before) {
    NavigableMap<Position, StoredJob> ordered = lanes.get(lane);
    return ordered == null || after.compareTo(before) >= 0
        ? Collections.emptyNavigableMap()
        : ordered.subMap(after, false, before, false);
  }

  private JobKey add(StoredJob job) {
    jobs.put(job.key(), job);
    lanes.computeIfAbsent(job.lane(), lane -> new TreeMap<>()).put(job.position(), job);
    return job.key();
  }

  private Optional<StoredJob> remove(Version expected) {
    StoredJob job = jobs.get(expected.key());
    if (job == null || job.status().revision() != expected.revision()) {
      return Optional.empty();
    }
    jobs.remove(job.key());
    NavigableMap<Position, StoredJob> ordered = requireNonNull(lanes.get(job.lane()));
    ordered.remove(job.position());
    if (ordered.isEmpty()) {
      lanes.remove(job.lane());
    }
    return Optional.of(job);
  }
}
