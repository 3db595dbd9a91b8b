package io.delayq.internal.debounce;

import io.delayq.internal.codec.UnreadableException;
import io.delayq.internal.rules.JobView;
import io.delayq.store.JobKey;
import io.delayq.store.Rows;
import io.delayq.store.StoredJob;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The two rows that an id can have, read in one call. Either may be missing. */
public record Occupants(@Nullable JobView job, @Nullable StoredJob rerun, long now) {
  public static Occupants read(Rows rows, JobKey key, boolean withBodies) {
    List<JobKey> keys = List.of(key, Rerun.keyOf(key));
    Map<JobKey, StoredJob> found = withBodies ? rows.find(keys) : rows.findWithoutBodies(keys);
    long now = rows.now();
    StoredJob row = found.get(key);
    JobView job =
        row == null ? null : withBodies ? JobView.of(row, now) : JobView.withoutBody(row, now);
    return new Occupants(job, found.get(keys.get(1)), now);
  }

  /** Whether a rerun is free to take the job's place, which must come before any other change. */
  public boolean areUnsettled() {
    try {
      return rerun != null && !Rerun.read(rerun, now).waitsFor(job);
    } catch (UnreadableException e) {
      return job == null || !job.status().lane().isLeased();
    }
  }
}
