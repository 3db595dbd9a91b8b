package io.delayq.store.postgres;

import io.delayq.internal.jooq.Record;
import io.delayq.internal.jooq.SQL;
import io.delayq.store.Count;
import io.delayq.store.Range;
import io.delayq.store.Scan;
import io.delayq.store.Span;
import io.delayq.store.StoredJob;
import io.delayq.store.sql.internal.Database;
import io.delayq.store.sql.internal.JobReads;
import io.delayq.store.sql.internal.JobRows;
import io.delayq.store.sql.internal.Session;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A look, a count or a batch of scans is one statement, however many lanes it is about. */
final class PostgresReads extends JobReads {
  private static final String LOOK_SQL =
      """
      WITH RECURSIVE firsts AS (
        (SELECT lane, topic, sort_at FROM delayq_job WHERE lane > 0
         ORDER BY lane, topic, sort_at LIMIT 1)
        UNION ALL
        SELECT following.* FROM firsts, LATERAL (
          SELECT lane, topic, sort_at FROM delayq_job
          WHERE lane > 0 AND (lane, topic) > (firsts.lane, firsts.topic)
          ORDER BY lane, topic, sort_at LIMIT 1) following)
      SELECT {0}, lane, topic, sort_at FROM (SELECT) always LEFT JOIN firsts ON true""";

  private static final String COUNT_SQL =
      """
      SELECT jobs, earliest, n, sampled, attempted
      FROM ({0}) span (n, its_lane, its_topic, from_at, to_at, cap, sample),
        LATERAL (SELECT count(*) AS jobs, min(sort_at) AS earliest
                 FROM (SELECT sort_at FROM {1} LIMIT cap) firsts) counted,
        LATERAL (SELECT count(*) AS sampled, count(nullif(attempts, 0)) AS attempted
                 FROM (SELECT attempts FROM {1} LIMIT least(sample, jobs)) few) seen""";

  private static final String IN_SPAN =
      """
      delayq_job
      WHERE lane > 0 AND lane = its_lane AND topic = its_topic AND sort_at BETWEEN from_at AND to_at
      ORDER BY sort_at""";

  private static final String SCAN_SQL =
      """
      SELECT firsts.*
      FROM ({0}) scan (n, its_lane, its_topic, after_at, after_id, before_at, before_id, most),
        LATERAL (SELECT $columns FROM delayq_job
                 WHERE lane > 0 AND lane = its_lane AND topic = its_topic AND $between
                 ORDER BY $order LIMIT most) firsts"""
          .replace("$columns", JobRows.names(false));

  private static final String BY_ID = "sort_at = after_at AND id > after_id AND id < before_id";
  private static final String BY_POSITION =
      "(sort_at, id) > (after_at, after_id) AND (sort_at, id) < (before_at, before_id)";

  /** By position and then by id alone, each upwards and then downwards. */
  private static final List<String> SCANS =
      Stream.of(BY_POSITION, BY_ID)
          .map(between -> SCAN_SQL.replace("$between", between))
          .flatMap(
              sql ->
                  Stream.of("sort_at, id", "sort_at DESC, id DESC")
                      .map(order -> sql.replace("$order", order)))
          .toList();

  PostgresReads(Database database) {
    super(database);
  }

  @Override
  protected List<Record> look(Session session) {
    // Unprepared, so it is planned afresh and needs no guardrails: one statement when idle.
    return session.unprepared().query(LOOK, LOOK_SQL, session.now()).fetch();
  }

  @Override
  protected List<Count> countAll(Session session, List<Span> spans) {
    SQL given =
        Columns.numbered(
            spans,
            span ->
                List.of(
                    span.lane().lane().code(),
                    span.lane().topic(),
                    span.from(),
                    span.to(),
                    span.cap(),
                    span.sample()));
    return readCounts(session.query(COUNT, COUNT_SQL, given, session.named(IN_SPAN)).fetch());
  }

  @Override
  protected List<StoredJob> scanTogether(Session session, List<Scan> scans) {
    Map<String, List<Scan>> alike =
        scans.stream().collect(Collectors.groupingBy(scan -> sqlFor(scan.range())));
    List<StoredJob> found = new ArrayList<>();
    alike.forEach(
        (sql, some) ->
            found.addAll(
                jobsOf(
                    session, session.named(sql, Columns.numbered(some, PostgresReads::valuesOf)))));
    return found;
  }

  private static String sqlFor(Range range) {
    return SCANS.get((isByIdAlone(range) ? 2 : 0) + (range.descending() ? 1 : 0));
  }

  private static List<Object> valuesOf(Scan scan) {
    Range range = scan.range();
    return List.of(
        range.lane().lane().code(),
        range.lane().topic(),
        range.after().sortAt(),
        range.after().id(),
        range.before().sortAt(),
        range.before().id(),
        scan.limit());
  }
}
