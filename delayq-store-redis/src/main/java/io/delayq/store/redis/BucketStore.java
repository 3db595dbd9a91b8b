package io.delayq.store.redis;

import io.delayq.internal.loop.Fullness;
import io.delayq.store.Bytes;
import io.delayq.store.Claim;
import io.delayq.store.Claimed;
import io.delayq.store.Count;
import io.delayq.store.JobKey;
import io.delayq.store.Matches;
import io.delayq.store.NamedValues;
import io.delayq.store.Outlook;
import io.delayq.store.Position;
import io.delayq.store.Range;
import io.delayq.store.Replacement;
import io.delayq.store.Scan;
import io.delayq.store.Signals;
import io.delayq.store.Span;
import io.delayq.store.Store;
import io.delayq.store.StoreOptions;
import io.delayq.store.StoredJob;
import io.delayq.store.TopicLane;
import io.delayq.store.Update;
import io.delayq.store.Version;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The store's ports, each handed to the part that implements it. */
final class BucketStore implements Store {
  private final Topology topology;
  private final Pipeline pipeline;
  private final Keys keys;
  private final Admission admission;
  private final String description;
  private final RedisClock clock;
  private final JobHashes jobs;
  private final LaneReads lanes;
  private final ClaimRounds claims;
  private final Heads heads;
  private final NamedValues values;
  private final Signals signals;
  private final Fullness fullness = new Fullness(Failures::lacksRoom, System::nanoTime);

  BucketStore(Topology topology, Pipeline pipeline, StoreOptions options, RedisOptions redis) {
    this.topology = topology;
    this.pipeline = pipeline;
    this.keys = new Keys(options.namespace(), redis.buckets());
    this.admission = new Admission(pipeline, redis);
    Layout layout = new Layout(pipeline, keys);
    this.description = admission.admit(topology, layout);
    this.clock = new RedisClock(pipeline, keys, options.clock());
    this.jobs = new JobHashes(pipeline, keys, redis.replicas());
    this.lanes = new LaneReads(pipeline, keys, jobs);
    this.claims = new ClaimRounds(pipeline, keys, clock);
    this.heads = new Heads(pipeline, keys, clock, layout, topology.isCluster());
    this.values = new ValueHash(pipeline, keys);
    this.signals = new RedisSignals(topology, pipeline, options.namespace());
  }

  @Override
  public long now() {
    return clock.now();
  }

  @Override
  public long tick() {
    return clock.tick();
  }

  @Override
  public Map<JobKey, StoredJob> find(Collection<JobKey> wanted) {
    return jobs.find(wanted, true);
  }

  @Override
  public Map<JobKey, StoredJob> findWithoutBodies(Collection<JobKey> wanted) {
    return jobs.find(wanted, false);
  }

  @Override
  public Set<JobKey> insert(List<StoredJob> batch) {
    return fullness.watchInsert(batch, () -> jobs.insert(batch));
  }

  @Override
  public Set<JobKey> update(List<Update> updates) {
    return jobs.update(updates);
  }

  @Override
  public boolean replace(Version expected, StoredJob job) {
    return !replaceAll(List.of(new Replacement(expected, job))).isEmpty();
  }

  @Override
  public Set<JobKey> replaceAll(List<Replacement> replacements) {
    return fullness.watch(() -> jobs.replace(replacements));
  }

  @Override
  public void confirm(JobKey key) {
    jobs.confirm(List.of(key));
  }

  @Override
  public void confirmAll(Collection<JobKey> written) {
    jobs.confirm(written);
  }

  @Override
  public Set<JobKey> delete(List<Version> expected) {
    return jobs.delete(expected);
  }

  @Override
  public Outlook look() {
    return heads.look();
  }

  @Override
  public Claimed claim(Claim claim) {
    return claim(claim, Bytes.EMPTY);
  }

  @Override
  public Claimed claim(Claim claim, Bytes stamp) {
    List<StoredJob> leased = claim.repeated() ? lanes.leasedBy(claim) : List.of();
    return leased.isEmpty()
        ? claims.run(List.of(claim), only -> stamp).get(0)
        : new Claimed(clock.now(), leased, claim.after());
  }

  @Override
  public List<Claimed> claimAll(List<Claim> batch, Function<Claim, Bytes> stamps) {
    return batch.isEmpty() || batch.stream().anyMatch(Claim::repeated)
        ? Store.super.claimAll(batch, stamps)
        : claims.run(batch, stamps);
  }

  @Override
  public Renewals openRenewals() {
    Pipeline reserved = new Pipeline(topology);
    JobHashes leases = new JobHashes(reserved, keys, 0);
    return new Renewals() {
      @Override
      public Set<JobKey> renew(List<Update> updates) {
        return leases.update(updates);
      }

      @Override
      public void close() {
        reserved.close();
      }
    };
  }

  @Override
  public Position firstPlace() {
    return Position.LOWEST;
  }

  @Override
  public List<StoredJob> scan(Range range, int limit) {
    return lanes.scan(range, limit);
  }

  @Override
  public List<List<StoredJob>> scanAll(List<Scan> scans) {
    return lanes.scanAll(scans);
  }

  @Override
  public Matches search(Range range, String idPrefix, int enough) {
    return lanes.search(range, idPrefix, enough);
  }

  @Override
  public int count(TopicLane lane, long from, long to, int cap) {
    return lanes.count(lane, from, to, cap);
  }

  @Override
  public List<Count> countAll(List<Span> spans) {
    return lanes.countAll(spans);
  }

  @Override
  public Map<String, Value> valuesOf(Collection<String> names) {
    return values.valuesOf(names);
  }

  @Override
  public Optional<Value> value(String name) {
    return values.value(name);
  }

  @Override
  public Map<String, Value> values(String prefix) {
    return values.values(prefix);
  }

  @Override
  public boolean swap(String name, @Nullable Value expected, @Nullable Value next) {
    return values.swap(name, expected, next);
  }

  @Override
  public Set<String> swapAll(List<Swap> swaps) {
    return values.swapAll(swaps);
  }

  @Override
  public Signals signals() {
    return signals;
  }

  @Override
  public String description() {
    return description;
  }

  @Override
  public List<String> risks() {
    return fullness.addedTo(admission.risks(topology));
  }

  @Override
  public void close() {
    pipeline.close();
    topology.close();
  }
}
