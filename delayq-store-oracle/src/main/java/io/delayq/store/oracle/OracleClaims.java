package io.delayq.store.oracle;

import io.delayq.internal.jooq.Record;
import io.delayq.store.Claim;
import io.delayq.store.sql.internal.Database;
import io.delayq.store.sql.internal.LockingClaims;
import io.delayq.store.sql.internal.Session;
import java.util.List;

/** The portable claim, which here locks no more than it fetches. */
final class OracleClaims extends LockingClaims {
  private static final String BYTES =
      "nvl(length(progress), 0) + nvl(length(envelope), 0) + nvl(length(body), 0)";

  OracleClaims(Database database) {
    super(database);
  }

  /**
   * The query has no limit: {@code FETCH FIRST} is illegal here, and {@code ROWNUM} would count the
   * rows that are skipped. Rows are locked as they are fetched, so the one fetch is the limit.
   */
  @Override
  protected List<Record> lockDue(Session session, Claim claim, long now) {
    return session
        .query(
            CANDIDATE,
            "{0} " + OracleWrites.SKIP_LOCKED,
            due(session, claim, claim.reach(now), BYTES))
        .fetchSize(claim.maxJobs())
        .maxRows(claim.maxJobs())
        .fetch();
  }
}
