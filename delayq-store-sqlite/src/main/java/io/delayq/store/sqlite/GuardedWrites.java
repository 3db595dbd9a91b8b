package io.delayq.store.sqlite;

import io.delayq.internal.loop.Fullness;
import io.delayq.store.Bytes;
import io.delayq.store.Claim;
import io.delayq.store.Claimed;
import io.delayq.store.JobKey;
import io.delayq.store.Replacement;
import io.delayq.store.StoredJob;
import io.delayq.store.Update;
import io.delayq.store.Version;
import io.delayq.store.sql.internal.Database;
import io.delayq.store.sql.internal.JobWrites;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/** Refuses the writes that would eat into the {@link Headroom}. */
record GuardedWrites(JobWrites writes, Database database, Headroom headroom) implements JobWrites {
  @Override
  public Set<JobKey> insert(List<StoredJob> jobs, boolean likelyFree) {
    requireRoomFor(jobs);
    return writes.insert(jobs, likelyFree);
  }

  @Override
  public Set<JobKey> replace(List<Replacement> replacements) {
    requireRoomFor(replacements.stream().map(Replacement::job).toList());
    return writes.replace(replacements);
  }

  @Override
  public List<Claimed> claimAll(List<Claim> claims, Function<Claim, Bytes> stamps) {
    headroom.requireRoomToRun(database);
    return writes.claimAll(claims, stamps);
  }

  @Override
  public Set<JobKey> update(List<Update> updates) {
    // The jobs of groups are leased in this way.
    if (updates.stream()
        .anyMatch(each -> each.next().lane().isLeased() && !each.expected().lane().isLeased())) {
      headroom.requireRoomToRun(database);
    }
    return writes.update(updates);
  }

  @Override
  public Set<JobKey> delete(List<Version> expected) {
    return writes.delete(expected);
  }

  private void requireRoomFor(List<StoredJob> jobs) {
    if (Fullness.mayBeRefused(jobs)) {
      headroom.requireRoomToAdd(database, jobs.stream().mapToLong(StoredJob::size).sum());
    }
  }
}
