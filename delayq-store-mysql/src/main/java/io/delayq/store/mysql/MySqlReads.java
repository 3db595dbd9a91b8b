package io.delayq.store.mysql;

import io.delayq.internal.jooq.Record;
import io.delayq.internal.jooq.SQL;
import io.delayq.store.Count;
import io.delayq.store.Scan;
import io.delayq.store.Span;
import io.delayq.store.StoredJob;
import io.delayq.store.sql.internal.Database;
import io.delayq.store.sql.internal.JobReads;
import io.delayq.store.sql.internal.JobRows;
import io.delayq.store.sql.internal.Session;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Looks by a loose index scan, which jumps from the first entry of one lane to that of the next.
 *
 * <p>No hint forces that plan. The server reads the whole index instead if its statistics say that
 * lanes are short, and they may date from an empty table. So a look first asks for the plan, and
 * has the statistics renewed before it would read much more than they last justified.
 */
final class MySqlReads extends JobReads {
  private static final long FEW_ROWS = 500;
  private static final int FEW_SPANS = 50;

  /**
   * A subquery can use the index for a span's lane but not for its times, so it reads the whole
   * lane. A lane of over 200 jobs gets no row. Nor can its limit differ by span, so the sample of a
   * short lane is all of the span.
   */
  private static final String COUNT_SHORT_LANES =
      """
      SELECT least(cap, (SELECT count(*) FROM {0} AND sort_at BETWEEN from_at AND to_at)),
             (SELECT min(sort_at) FROM {0} AND sort_at BETWEEN from_at AND to_at), n,
             CASE its_sample WHEN 0 THEN 0 ELSE
               (SELECT count(*) FROM {0} AND sort_at BETWEEN from_at AND to_at) END,
             CASE its_sample WHEN 0 THEN 0 ELSE
               (SELECT count(*) FROM {0} AND sort_at BETWEEN from_at AND to_at AND attempts > 0) END
      FROM {1} WHERE (SELECT 1 FROM {0} LIMIT 1 OFFSET 200) IS NULL""";

  /** How many rows a look may read straight through, on the word of the present statistics. */
  private volatile long tolerated = FEW_ROWS;

  MySqlReads(Database database) {
    super(database);
  }

  @Override
  protected List<Record> look(Session session) {
    SQL firsts =
        Session.sql(
            "SELECT lane, topic, min(sort_at) AS earliest FROM {0} GROUP BY lane, topic",
            database.dialect().jobsByLane(session));
    long rows = rowsReadStraight(session, firsts);
    if (rows > tolerated) {
      tolerated = 2 * rows;
      session.execute("ANALYZE LOCAL TABLE delayq_job");
    } else {
      tolerated = Math.min(tolerated, Math.max(FEW_ROWS, 2 * rows));
    }
    return session
        .query(
            LOOK,
            "SELECT {0}, lane, topic, earliest FROM (SELECT 1) always LEFT JOIN ({1}) firsts ON true",
            session.now(),
            firsts)
        .fetch();
  }

  /** The server's estimate, or zero if it would jump. */
  private static long rowsReadStraight(Session session, SQL query) {
    Record plan = session.jooq().fetch(Session.sql("EXPLAIN FORMAT=TRADITIONAL {0}", query)).get(0);
    Long rows = plan.get("rows", Long.class);
    return rows == null || String.valueOf(plan.get("Extra")).endsWith("for group-by") ? 0 : rows;
  }

  @Override
  protected List<StoredJob> scanTogether(Session session, List<Scan> scans) {
    return JobRows.chunks(scans).stream()
        .map(
            some ->
                some.stream().map(scan -> Session.sql("({0})", queryOf(session, scan))).toList())
        .flatMap(branches -> jobsOf(session, Session.joined("UNION ALL", branches)).stream())
        .toList();
  }

  /** A branch for each span is dear to plan, so in a large batch only long lanes get one. */
  @Override
  protected List<Count> countAll(Session session, List<Span> spans) {
    List<Record> counted =
        new ArrayList<>(spans.size() > FEW_SPANS ? countShortLanes(session, spans) : List.of());
    Set<Integer> done =
        counted.stream().map(row -> row.get(2, Integer.class)).collect(Collectors.toSet());
    List<Integer> left =
        IntStream.range(0, spans.size()).filter(n -> !done.contains(n)).boxed().toList();
    JobRows.chunks(left).forEach(chunk -> counted.addAll(countEach(session, spans, chunk)));
    return readCounts(counted);
  }

  private List<Record> countShortLanes(Session session, List<Span> spans) {
    JsonTable table =
        new JsonTable("n", "its_lane", "its_topic", "from_at", "to_at", "cap", "its_sample");
    for (int n = 0; n < spans.size(); n++) {
      Span span = spans.get(n);
      table.add(
          n,
          span.lane().lane().code(),
          span.lane().topic(),
          span.from(),
          span.to(),
          span.cap(),
          span.sample());
    }
    SQL lane =
        Session.sql(
            "{0} WHERE lane = its_lane AND topic = UNHEX(its_topic)",
            database.dialect().jobsByLane(session));
    return table.parts().stream()
        .flatMap(part -> session.query(COUNT, COUNT_SHORT_LANES, lane, part).fetch().stream())
        .toList();
  }

  private List<Record> countEach(Session session, List<Span> spans, List<Integer> chosen) {
    List<SQL> branches = chosen.stream().map(n -> countOf(session, spans.get(n), n)).toList();
    return session.query(COUNT, "{0}", Session.joined("UNION ALL", branches)).fetch();
  }
}
