package io.delayq.store.sql.internal;

import io.delayq.store.Bytes;
import io.delayq.store.Claim;
import io.delayq.store.Claimed;
import io.delayq.store.JobKey;
import io.delayq.store.Leasing;
import io.delayq.store.Replacement;
import io.delayq.store.Rows;
import io.delayq.store.StoredJob;
import io.delayq.store.Update;
import io.delayq.store.Version;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/** The writes of the job table, as {@link Rows} and {@link Leasing} define them. Never empty. */
public interface JobWrites {
  Set<JobKey> insert(List<StoredJob> jobs, boolean likelyFree);

  Set<JobKey> update(List<Update> updates);

  Set<JobKey> replace(List<Replacement> replacements);

  Set<JobKey> delete(List<Version> expected);

  /** Takes no notice of {@link Claim#repeated}. */
  List<Claimed> claimAll(List<Claim> claims, Function<Claim, Bytes> stamps);
}
