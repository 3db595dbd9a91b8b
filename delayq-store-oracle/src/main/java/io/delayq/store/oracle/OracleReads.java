package io.delayq.store.oracle;

import io.delayq.internal.jooq.Record;
import io.delayq.store.sql.internal.Database;
import io.delayq.store.sql.internal.JobReads;
import io.delayq.store.sql.internal.Session;
import java.util.List;

/** The look: from lane to lane, and in each from topic to topic, one probe of the index a step. */
final class OracleReads extends JobReads {
  // Without NO_UNNEST, a probe may be turned into a join that groups the whole table.
  private static final String LOOK_SQL =
      """
      WITH lanes (lane) AS (
        SELECT {1} min(lane) FROM delayq_job
        UNION ALL
        SELECT (SELECT {1} min(lane) FROM delayq_job WHERE lane > l.lane)
        FROM lanes l WHERE l.lane IS NOT NULL),
      topics (lane, topic) AS (
        SELECT l.lane, (SELECT {1} min(topic) FROM delayq_job WHERE lane = l.lane)
        FROM lanes l
        UNION ALL
        SELECT t.lane, (SELECT {1} min(topic) FROM delayq_job WHERE lane = t.lane AND topic > t.topic)
        FROM topics t WHERE t.topic IS NOT NULL)
      SELECT {0}, t.lane, t.topic,
        (SELECT {1} min(sort_at) FROM delayq_job WHERE lane = t.lane AND topic = t.topic)
      FROM topics t WHERE t.topic IS NOT NULL OR t.lane IS NULL""";

  private static final String PROBE = "/*+ INDEX(delayq_job delayq_job_lane) NO_UNNEST */";

  OracleReads(Database database) {
    super(database);
  }

  /** The step past the last lane gives the row with no lane, so there is always one. */
  @Override
  protected List<Record> look(Session session) {
    return session.query(LOOK, LOOK_SQL, session.now(), session.named(PROBE)).fetch();
  }
}
