package io.delayq.store.sql.internal;

import io.delayq.internal.jooq.Field;
import io.delayq.internal.jooq.Record;
import io.delayq.internal.jooq.SQL;
import io.delayq.store.Browsing;
import io.delayq.store.Claim;
import io.delayq.store.Claimed;
import io.delayq.store.Count;
import io.delayq.store.JobKey;
import io.delayq.store.Lane;
import io.delayq.store.Outlook;
import io.delayq.store.Position;
import io.delayq.store.Range;
import io.delayq.store.Scan;
import io.delayq.store.Span;
import io.delayq.store.StoredJob;
import io.delayq.store.TopicLane;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The reads of the job table. None takes a lock. A dialect supplies the look. */
public abstract class JobReads implements Browsing {
  /** The columns of a look. */
  protected static final List<Field<?>> LOOK =
      List.of(
          Session.number("now"),
          Session.number("lane"),
          Session.text("topic"),
          Session.number("sort_at"));

  /** The columns of a count. {@code n} is the place of its span in the batch. */
  protected static final List<Field<?>> COUNT =
      List.of(
          Session.number("jobs"),
          Session.number("earliest"),
          Session.number("n"),
          Session.number("sampled"),
          Session.number("attempted"));

  private static final String COUNT_SQL =
      "SELECT count(*), min(sort_at), {0}, 0, 0 FROM ({1}) firsts";

  // Apart, so that the index alone serves the count, and only the sample's rows are read.
  private static final String COUNT_AND_SAMPLE_SQL =
      """
      SELECT jobs, earliest, {0}, sampled, attempted
      FROM (SELECT count(*) AS jobs, min(sort_at) AS earliest FROM ({1}) firsts) counted,
           (SELECT count(*) AS sampled, count(nullif(attempts, 0)) AS attempted FROM ({2}) few) seen""";

  protected final Database database;
  private final Dialect dialect;

  protected JobReads(Database database) {
    this.database = database;
    this.dialect = database.dialect();
  }

  /**
   * One statement that skips through the index from lane to lane. It gives a row of {@link #LOOK}
   * for each, and at least one row, whose lane may be null.
   */
  protected abstract List<Record> look(Session session);

  public final Outlook look() {
    List<Record> rows = database.run(this::look);
    Map<TopicLane, Long> earliest = new LinkedHashMap<>();
    for (Record row : rows) {
      Optional.ofNullable(row.get(1, Integer.class))
          .flatMap(Lane::ofCode)
          .ifPresent(
              lane -> earliest.put(new TopicLane((String) row.get(2), lane), (Long) row.get(3)));
    }
    return new Outlook((Long) rows.get(0).get(0), earliest);
  }

  public final Map<JobKey, StoredJob> find(Collection<JobKey> keys, boolean withBodies) {
    return database.run(session -> find(session, keys, withBodies, ""));
  }

  final Map<JobKey, StoredJob> find(
      Session session, Collection<JobKey> keys, boolean withBodies, String ending) {
    Map<JobKey, StoredJob> found = new HashMap<>();
    for (SQL rows : dialect.rowsWith(session, keys)) {
      select(session, withBodies, "{0}" + ending, rows).forEach(job -> found.put(job.key(), job));
    }
    return found;
  }

  /** The jobs that a claim took when it was first sent. */
  final List<StoredJob> leasedBy(Session session, Claim claim) {
    List<StoredJob> jobs =
        select(
            session,
            true,
            "{0} WHERE {1} AND revision = {2} ORDER BY sort_at, id",
            dialect.jobsByLane(session),
            dialect.inLane(claim.leasedLane()),
            claim.token());
    return jobs.stream().sorted(Claimed.DUE_ORDER).toList();
  }

  @Override
  public final List<StoredJob> scan(Range range, int limit) {
    return database.run(session -> jobsOf(session, queryOf(session, new Scan(range, limit))));
  }

  @Override
  public final List<List<StoredJob>> scanAll(List<Scan> scans) {
    if (scans.size() <= 1) {
      return Browsing.super.scanAll(scans);
    }
    Map<TopicLane, NavigableMap<Position, StoredJob>> found = new HashMap<>();
    database
        .run(session -> scanTogether(session, scans))
        .forEach(
            job ->
                found
                    .computeIfAbsent(job.lane(), lane -> new TreeMap<>())
                    .put(job.position(), job));
    return scans.stream().map(scan -> firstOf(found.get(scan.range().lane()), scan)).toList();
  }

  private static List<StoredJob> firstOf(
      @Nullable NavigableMap<Position, StoredJob> lane, Scan scan) {
    Range range = scan.range();
    if (lane == null || range.after().compareTo(range.before()) >= 0) {
      return List.of();
    }
    NavigableMap<Position, StoredJob> part =
        lane.subMap(range.after(), false, range.before(), false);
    // A stream would first count the whole part.
    List<StoredJob> first = new ArrayList<>();
    Iterator<StoredJob> jobs =
        (range.descending() ? part.descendingMap() : part).values().iterator();
    while (first.size() < scan.limit() && jobs.hasNext()) {
      first.add(jobs.next());
    }
    return first;
  }

  /**
   * The jobs of all the scans, in any order. One statement a scan, unless the dialect knows better.
   */
  protected List<StoredJob> scanTogether(Session session, List<Scan> scans) {
    return scans.stream()
        .flatMap(scan -> jobsOf(session, queryOf(session, scan)).stream())
        .toList();
  }

  protected final SQL queryOf(Session session, Scan scan) {
    return Session.sql(
        "SELECT " + JobRows.names(false) + " FROM {0} WHERE {1} ORDER BY {2} {3}",
        dialect.jobsByLane(session),
        inRange(dialect, scan.range()),
        orderOf(scan.range()),
        dialect.limit(scan.limit()));
  }

  /** Runs a query for jobs without their bodies. */
  protected static List<StoredJob> jobsOf(Session session, SQL query) {
    return JobRows.fetch(session, false, "{0}", query);
  }

  /** Whether both its ends have one time. A comparison of rows would read on to that time's end. */
  protected static boolean isByIdAlone(Range range) {
    return range.after().sortAt() == range.before().sortAt();
  }

  static SQL inRange(Dialect dialect, Range range) {
    return isByIdAlone(range)
        ? Session.sql(
            "{0} AND sort_at = {1} AND id > {2} AND id < {3}",
            dialect.inLane(range.lane()),
            range.after().sortAt(),
            range.after().id(),
            range.before().id())
        : Session.sql(
            "{0} AND {1} AND {2}",
            dialect.inLane(range.lane()),
            dialect.compare(">", range.after()),
            dialect.compare("<", range.before()));
  }

  static SQL orderOf(Range range) {
    return Session.sql(range.descending() ? "sort_at DESC, id DESC" : "sort_at, id");
  }

  @Override
  public final int count(TopicLane lane, long from, long to, int cap) {
    return countAll(List.of(new Span(lane, from, to, cap))).get(0).jobs();
  }

  @Override
  public final List<Count> countAll(List<Span> spans) {
    return spans.isEmpty() ? List.of() : database.run(session -> countAll(session, spans));
  }

  /** One statement a span, unless the dialect knows better. */
  protected List<Count> countAll(Session session, List<Span> spans) {
    return spans.stream()
        .map(
            span -> readCount(session.query(COUNT, "{0}", countOf(session, span, 0)).fetchSingle()))
        .toList();
  }

  /** The query for a span's row of {@link #COUNT}. */
  protected final SQL countOf(Session session, Span span, int n) {
    SQL times = firstOf(session, span, "sort_at", span.cap());
    return span.sample() == 0
        ? Session.sql(COUNT_SQL, n, times)
        : Session.sql(
            COUNT_AND_SAMPLE_SQL, n, times, firstOf(session, span, "attempts", span.sample()));
  }

  private SQL firstOf(Session session, Span span, String column, int limit) {
    return Session.sql(
        "SELECT "
            + column
            + " FROM {0} WHERE {1} AND sort_at BETWEEN {2} AND {3} ORDER BY sort_at {4}",
        dialect.jobsByLane(session),
        dialect.inLane(span.lane()),
        span.from(),
        span.to(),
        dialect.limit(limit));
  }

  /** Reads one row of {@link #COUNT} for each span, in whatever order they come. */
  protected static List<Count> readCounts(List<Record> rows) {
    return rows.stream()
        .sorted(Comparator.comparing(row -> (Long) row.get(2)))
        .map(JobReads::readCount)
        .toList();
  }

  private static Count readCount(Record row) {
    return new Count(
        ((Long) row.get(0)).intValue(),
        row.get(1) instanceof Long earliest ? OptionalLong.of(earliest) : OptionalLong.empty(),
        ((Long) row.get(3)).intValue(),
        ((Long) row.get(4)).intValue());
  }

  /** As a range, which an index serves and which has no wildcards to escape. Keys are ASCII. */
  static SQL startsWith(String column, String prefix) {
    return Session.sql(column + " >= {0} AND " + column + " < {1}", prefix, prefix + (char) 0x7F);
  }

  private static List<StoredJob> select(
      Session session, boolean withBodies, String from, Object... parts) {
    String sql = "SELECT " + JobRows.names(withBodies) + " FROM " + from;
    return JobRows.fetch(session, withBodies, sql, parts);
  }
}
