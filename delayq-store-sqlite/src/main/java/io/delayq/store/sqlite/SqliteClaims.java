package io.delayq.store.sqlite;

import io.delayq.store.Claim;
import io.delayq.store.sql.internal.Database;
import io.delayq.store.sql.internal.JobRows;
import io.delayq.store.sql.internal.LockingClaims;
import io.delayq.store.sql.internal.LockingWrites;
import io.delayq.store.sql.internal.Session;
import java.util.List;

/** Leases a claim's rows together, without reading them first. */
final class SqliteClaims extends LockingClaims {
  /** Through hex digits, since {@code ||} joins text, in the database's encoding. */
  private static final String STAMPED =
      "unhex(hex(progress) || hex(substr({0}, 1 + min(length(progress), 1))))";

  SqliteClaims(Database database) {
    super(database);
  }

  @Override
  protected void lease(Session session, List<Share> shares, long now, LockingWrites writes) {
    for (Share share : shares) {
      Claim claim = share.claim();
      JobRows.update(
          session,
          share.keys(),
          JobRows.leaseAssignments(
              claim.leasedLane().lane().code(),
              now + claim.leaseMillis(),
              claim.token(),
              Session.sql(STAMPED, (Object) share.stamp().array())));
    }
  }
}
