package io.delayq.store.sqlite;

import io.delayq.internal.jooq.Record;
import io.delayq.store.Count;
import io.delayq.store.Span;
import io.delayq.store.sql.internal.Database;
import io.delayq.store.sql.internal.JobReads;
import io.delayq.store.sql.internal.Session;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;

/** The look, and counts that are prepared once for a whole batch. */
final class SqliteReads extends JobReads {
  // A comparison of (lane, topic) as a pair would walk the rows that equal it.
  private static final String LOOK_SQL =
      """
      WITH RECURSIVE firsts(row_id) AS (
        SELECT (SELECT rowid FROM delayq_job ORDER BY lane, topic, sort_at LIMIT 1)
        UNION ALL
        SELECT coalesce(
          (SELECT rowid FROM delayq_job WHERE lane = job.lane AND topic > job.topic
           ORDER BY topic, sort_at LIMIT 1),
          (SELECT rowid FROM delayq_job WHERE lane > job.lane
           ORDER BY lane, topic, sort_at LIMIT 1))
        FROM firsts CROSS JOIN delayq_job job ON job.rowid = row_id)
      SELECT {0}, lane, topic, sort_at FROM firsts LEFT JOIN delayq_job job ON job.rowid = row_id""";

  private static final String COUNT_SQL =
      """
      SELECT * FROM
        (SELECT count(*), min(sort_at) FROM (
          SELECT sort_at FROM delayq_job WHERE lane = ?1 AND topic = ?2 AND sort_at BETWEEN ?3 AND ?4
          ORDER BY sort_at LIMIT ?5)),
        (SELECT count(*), count(nullif(attempts, 0)) FROM (
          SELECT attempts FROM delayq_job WHERE lane = ?1 AND topic = ?2 AND sort_at BETWEEN ?3 AND ?4
          ORDER BY sort_at LIMIT ?6))""";

  SqliteReads(Database database) {
    super(database);
  }

  @Override
  protected List<Record> look(Session session) {
    return session.query(LOOK, LOOK_SQL, session.now()).fetch();
  }

  @Override
  protected List<Count> countAll(Session session, List<Span> spans) {
    return session.withConnection(
        connection -> {
          try (PreparedStatement query =
              connection.prepareStatement(session.inNamespace(COUNT_SQL))) {
            List<Count> counts = new ArrayList<>();
            for (Span span : spans) {
              counts.add(count(query, span));
            }
            return counts;
          }
        });
  }

  private static Count count(PreparedStatement query, Span span) throws SQLException {
    query.setInt(1, span.lane().lane().code());
    query.setString(2, span.lane().topic());
    query.setLong(3, span.from());
    query.setLong(4, span.to());
    query.setInt(5, span.cap());
    query.setInt(6, span.sample());
    try (ResultSet row = query.executeQuery()) {
      row.next();
      int jobs = row.getInt(1);
      return new Count(
          jobs,
          jobs == 0 ? OptionalLong.empty() : OptionalLong.of(row.getLong(2)),
          row.getInt(3),
          row.getInt(4));
    }
  }
}
