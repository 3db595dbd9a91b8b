package io.delayq.store.redis;

import static java.util.Objects.requireNonNull;

import io.delayq.store.Bytes;
import io.delayq.store.Claim;
import io.delayq.store.Claimed;
import io.delayq.store.Lane;
import io.delayq.store.Position;
import io.delayq.store.Range;
import io.delayq.store.StoredJob;
import io.delayq.store.redis.ClaimRounds.Round;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * One claim across the buckets. {@link ClaimRounds} takes it through its steps, in their order
 * here.
 */
final class Claiming {
  private final Keys keys;
  private final RedisClock clock;
  private final Claim claim;
  private final Bytes stamp;
  private final Map<String, StoredJob> taken = new LinkedHashMap<>();
  private final Map<Keys.Bucket, Integer> held = new HashMap<>();
  private final Map<Keys.Bucket, Reply> heads = new HashMap<>();
  private final Map<Keys.Bucket, Call> leases = new HashMap<>();
  private @Nullable Peek peek;
  private List<Peek.Entry> chosen = List.of();
  private long bytes;

  Claiming(Keys keys, RedisClock clock, Claim claim, Bytes stamp) {
    this.keys = keys;
    this.clock = clock;
    this.claim = claim;
    this.stamp = stamp;
  }

  Collection<Call> peekUpTo(long time, Peek.Sizes sizes) {
    Range due =
        new Range(claim.lane(), claim.after(), Position.before(claim.reach(time) + 1), false);

    peek = new Peek(keys, due, claim.maxJobs() - taken.size(), sizes);
    return peek.calls();
  }

  /** Picks the jobs that fit beside so many bytes of the batch, and returns their size. */
  long choose(Round round, long batchBytes) {
    Peek seen = requireNonNull(peek);
    keys.buckets().forEach(bucket -> heads.put(bucket, seen.headOf(bucket)));
    List<Peek.Entry> due =
        seen.entries().stream()
            .filter(entry -> entry.position().sortAt() <= claim.reach(round.now()))
            .toList();
    chosen =
        isLate(round)
            ? List.of()
            : claim.less(taken.size(), batchBytes).fitting(due, Peek.Entry::size);
    return size(chosen);
  }

  /** The scripts that lease each bucket's share, once all these claims have chosen their bytes. */
  Collection<Call> leaseChosen(Round round, long batchBytes, int claims) {
    Map<Keys.Bucket, List<Peek.Entry>> shares =
        chosen.stream().collect(Collectors.groupingBy(Peek.Entry::bucket));
    // The jobs behind those that a rival takes may be larger.
    long spareBytes =
        Math.max(0, claim.maxBytes() - batchBytes) / claims / Math.max(1, shares.size());
    // A script that arrives when we have stopped waiting for it would lease jobs to nobody.
    // A bucket may have told its own time as late as the end of the peek, so that much is gone.
    long patience =
        Math.min(
            Deployment.REPLY_MILLIS,
            clock.realMillisBetween(round.latest(), claim.deadline()) - round.peekMillis());

    leases.clear();
    shares.forEach(
        (bucket, share) ->
            leases.put(
                bucket,
                bucket
                    .call(
                        Script.CLAIM,
                        claim.lane().topic(),
                        List.of(claim.lane().lane(), claim.leasedLane().lane()))
                    .with(claim.after())
                    .with(claim.reach(round.now()))
                    .with(round.now() + claim.leaseMillis())
                    .with(Records.version(claim.token(), claim.leasedLane().lane()))
                    .with(share.size())
                    .with(size(share) + spareBytes)
                    .with(requireNonNull(peek).localTimeOf(bucket) + patience)
                    .with(held.getOrDefault(bucket, 0))
                    .with(stamp.array())));
    return leases.values();
  }

  /** Reads what those scripts answered, and returns how many jobs that added. */
  int takeLeased() {
    int before = taken.size();
    leases.forEach((bucket, call) -> take(bucket, call.reply()));
    return taken.size() - before;
  }

  private void take(Keys.Bucket bucket, Reply reply) {
    int before = taken.size();
    for (StoredJob job : Records.jobs(claim.lane().topic(), reply)) {
      // A job that was replaced since an earlier round comes twice, and only the later one counts.
      StoredJob earlier = taken.put(job.key().id(), job);
      bytes += job.size() - (earlier == null ? 0 : earlier.size());
    }
    held.merge(bucket, taken.size() - before, Integer::sum);
    heads.put(bucket, reply.get(3));
  }

  /** The size of the jobs that it has taken. */
  long bytes() {
    return bytes;
  }

  boolean isDone(Round round, long batchBytes) {
    boolean full = taken.size() >= claim.maxJobs() || batchBytes >= claim.maxBytes();
    return full || next().sortAt() > claim.reach(round.now()) || isLate(round);
  }

  private boolean isLate(Round round) {
    return round.latest() > claim.deadline();
  }

  Claimed answer(long now) {
    return new Claimed(now, leased(now), next());
  }

  /** The script answers with jobs as they were, unless it had leased them already. */
  private List<StoredJob> leased(long now) {
    Lane leased = claim.lane().lane().leased();
    Map<Position, StoredJob> inOrder = new TreeMap<>();
    for (StoredJob job : taken.values()) {
      boolean isLeased = job.status().lane() == leased && job.status().revision() == claim.token();
      inOrder.put(job.position(), isLeased ? job : claim.lease(job, now, stamp));
    }
    return List.copyOf(inOrder.values());
  }

  private Position next() {
    return heads.values().stream()
        .filter(head -> !head.isNil())
        .map(head -> Position.before(head.score()))
        .min(Comparator.naturalOrder())
        .orElse(Position.END);
  }

  private static long size(List<Peek.Entry> entries) {
    return entries.stream().mapToLong(Peek.Entry::size).sum();
  }
}
