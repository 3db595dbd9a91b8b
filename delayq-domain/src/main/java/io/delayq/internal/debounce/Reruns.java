package io.delayq.internal.debounce;

import io.delayq.internal.follow.Followers;
import io.delayq.internal.loop.Loops;
import io.delayq.internal.loop.Moment;
import io.delayq.internal.reserved.ReservedRows;
import io.delayq.internal.rules.Decision;
import io.delayq.internal.rules.IdGenerator;
import io.delayq.internal.rules.JobView;
import io.delayq.internal.rules.Lingering;
import io.delayq.internal.transition.Transitions;
import io.delayq.store.JobKey;
import io.delayq.store.Rows;
import io.delayq.store.StoredJob;
import io.delayq.store.Version;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Gives {@link Rerun}s their jobs' places, or drops them. Any node may, at any time. */
public record Reruns(
    Rows rows, Transitions transitions, Followers followers, Loops loops, IdGenerator ids) {
  /** Moves on the reruns of these jobs, and returns the jobs that still have one. */
  public Set<JobKey> settle(Collection<JobKey> jobs) {
    return settleRows(find(jobs));
  }

  /** The same for rows that were read just now. */
  Set<JobKey> settleRows(List<StoredJob> found) {
    if (found.isEmpty()) {
      return Set.of();
    }
    long now = rows.now();
    List<Rerun> reruns = ReservedRows.read(rows, found, row -> Rerun.read(row, now));
    Moment deadline = loops.now().plus(Lingering.LONGEST_MAKING);
    List<JobKey> keys = reruns.stream().map(rerun -> rerun.job().key()).toList();
    Map<JobKey, JobView> jobs = transitions.read(keys, now);
    if (followers.makeOwedBy(jobs.values())) {
      jobs = transitions.read(keys, now);
    }
    Set<JobKey> left = new LinkedHashSet<>(keys);
    Map<JobKey, Version> spent = new LinkedHashMap<>();
    for (Rerun rerun : reruns) {
      JobView current = jobs.get(rerun.job().key());
      if (rerun.isSpentBy(current)
          || (!rerun.waitsFor(current) && promote(rerun, current, deadline))) {
        spent.put(rerun.job().key(), rerun.version());
      }
    }
    if (!spent.isEmpty()) {
      rows.confirmAll(spent.keySet());
      Set<JobKey> erased = rows.delete(List.copyOf(spent.values()));
      left.removeIf(job -> erased.contains(Rerun.keyOf(job)));
    }
    return left;
  }

  /** Reading it again after the job also shows that the job has nothing newer. */
  private boolean promote(Rerun rerun, @Nullable JobView current, Moment deadline) {
    StoredJob whole = rows.find(List.of(rerun.version().key())).get(rerun.version().key());
    if (whole == null
        || !whole.version().equals(rerun.version())
        || loops.now().isAfter(deadline)) {
      return false;
    }
    JobView next = Rerun.read(whole, rerun.job().now()).job();
    // A change of its topic's window did not reach it where it was.
    if (Decision.leaveWindow(next, next.status().revision()) instanceof Decision.Write write) {
      next = transitions.windowed(write.transition()).after();
    }
    return transitions.replace(current, next.with(next.status().revised(ids.revision())));
  }

  /** Drops the reruns of these jobs, and says whether none is left. */
  public boolean withdraw(Collection<JobKey> jobs) {
    List<Version> found = find(jobs).stream().map(StoredJob::version).toList();
    return found.isEmpty() || rows.delete(found).size() == found.size();
  }

  /**
   * The least sequence with which a job that replaces this rerun's job makes it spent. One that no
   * sequence outranks is dropped at once, and if that fails the answer is empty.
   */
  public OptionalLong sequenceToOutrank(@Nullable StoredJob row) {
    long least = 0;
    for (Rerun rerun :
        ReservedRows.read(rows, Stream.ofNullable(row).toList(), each -> Rerun.read(each, 0))) {
      if (rerun.joined() && rows.delete(List.of(rerun.version())).isEmpty()) {
        return OptionalLong.empty();
      }
      least = rerun.job().envelope().sequence();
    }
    return OptionalLong.of(least);
  }

  /** Drops this very one. */
  public boolean withdraw(StoredJob rerun) {
    return !rows.delete(List.of(rerun.version())).isEmpty();
  }

  private List<StoredJob> find(Collection<JobKey> jobs) {
    List<JobKey> keys = jobs.stream().map(Rerun::keyOf).toList();
    Map<JobKey, StoredJob> found = keys.isEmpty() ? Map.of() : rows.findWithoutBodies(keys);
    return keys.stream().map(found::get).filter(Objects::nonNull).toList();
  }
}
