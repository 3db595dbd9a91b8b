package io.delayq.store.sql.internal;

import io.delayq.internal.jooq.Field;
import io.delayq.internal.jooq.Record;
import io.delayq.internal.jooq.SQL;
import io.delayq.store.Bytes;
import io.delayq.store.Claim;
import io.delayq.store.JobKey;
import io.delayq.store.Lane;
import io.delayq.store.Position;
import io.delayq.store.Status;
import io.delayq.store.StoreException;
import io.delayq.store.StoredJob;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** How a job maps to a row of the job table. */
public final class JobRows {
  /** The columns that an update sets, in the order of {@link #values(Status)}. */
  public static final List<String> STATUS =
      List.of("lane", "sort_at", "run_at", "due_at", "attempts", "revision", "progress");

  /** All columns, in the order of {@link #values(StoredJob)}. Large values come last. */
  public static final List<Field<?>> COLUMNS =
      List.of(
          Session.text("topic"),
          Session.text("id"),
          Session.number("created_at"),
          Session.number("lane"),
          Session.number("sort_at"),
          Session.number("run_at"),
          Session.number("due_at"),
          Session.number("attempts"),
          Session.number("revision"),
          Session.bytes("progress"),
          Session.bytes("envelope"),
          Session.bytes("body"));

  /** Oracle takes 1,000 items in a list, and old SQLite builds 999 values in a statement. */
  private static final int MAX_LIST = 500;

  private JobRows() {}

  /** Conditions on some ids of one topic each, in key order, which is the order to lock rows in. */
  static List<SQL> conditions(Dialect dialect, Collection<JobKey> keys) {
    Map<String, List<String>> topics = new TreeMap<>();
    new TreeSet<>(keys)
        .forEach(
            key -> topics.computeIfAbsent(key.topic(), topic -> new ArrayList<>()).add(key.id()));
    List<SQL> conditions = new ArrayList<>();
    topics.forEach(
        (topic, ids) ->
            chunks(ids)
                .forEach(
                    some ->
                        conditions.add(
                            Session.sql("topic = {0} AND {1}", topic, dialect.in("id", some)))));
    return conditions;
  }

  /** Cuts a batch into parts that each fit a list in a statement. */
  public static <T> List<List<T>> chunks(List<T> items) {
    return IntStream.iterate(0, from -> from < items.size(), from -> from + MAX_LIST)
        .mapToObj(from -> items.subList(from, Math.min(items.size(), from + MAX_LIST)))
        .toList();
  }

  public static List<Field<?>> columns(boolean withBody) {
    return withBody ? COLUMNS : COLUMNS.subList(0, COLUMNS.size() - 1);
  }

  public static String names(boolean withBody) {
    return columns(withBody).stream().map(Field::getName).collect(Collectors.joining(", "));
  }

  /** Reads a row that starts with {@link #columns}. */
  public static StoredJob read(ResultSet row, boolean withBody) throws SQLException {
    JobKey key = new JobKey(row.getString(1), row.getString(2));
    long createdAt = row.getLong(3);
    int code = row.getInt(4);
    Lane lane =
        Lane.ofCode(code)
            .orElseThrow(() -> new StoreException("a later release put the job in lane " + code));
    Status status =
        new Status(
            lane,
            row.getLong(5),
            row.getLong(6),
            row.getLong(7),
            row.getInt(8),
            row.getLong(9),
            Bytes.wrap(row.getBytes(10)));
    Bytes envelope = Bytes.wrap(row.getBytes(11));
    return new StoredJob(
        key, status, createdAt, envelope, withBody ? Bytes.wrap(row.getBytes(12)) : Bytes.EMPTY);
  }

  /** Reads only the place of such a row. */
  public static Position position(ResultSet row) throws SQLException {
    return new Position(row.getLong(5), row.getString(2));
  }

  /** Runs a query for {@link #columns}. */
  public static List<StoredJob> fetch(
      Session session, boolean withBodies, String template, Object... parts) {
    List<StoredJob> jobs = new ArrayList<>();
    Session.forEachRow(
        session.query(columns(withBodies), template, parts),
        row -> jobs.add(read(row, withBodies)));
    return jobs;
  }

  /** Reads a row that starts with the topic and the id. */
  public static JobKey key(Record row) {
    return new JobKey((String) row.get(0), (String) row.get(1));
  }

  /** Sets every column but the key to what this job has. */
  public static List<SQL> assignments(StoredJob job) {
    List<Object> values = values(job);
    return IntStream.range(2, COLUMNS.size())
        .mapToObj(i -> Session.sql(COLUMNS.get(i).getName() + " = {0}", values.get(i)))
        .toList();
  }

  /** Sets the {@link #STATUS} columns. */
  static List<SQL> assignments(Status status) {
    List<Object> values = values(status);
    return IntStream.range(0, STATUS.size())
        .mapToObj(i -> Session.sql(STATUS.get(i) + " = {0}", values.get(i)))
        .toList();
  }

  /** Makes the same assignments in each of these rows. */
  public static void update(Session session, Collection<JobKey> keys, SQL assignments) {
    Dialect dialect = session.dialect();
    for (SQL condition : conditions(dialect, keys)) {
      session.execute("{0}", dialect.update(dialect.jobsByKey(session), assignments, condition));
    }
  }

  /** What {@link Claim#lease} does, in SQL. Each argument is a value or an expression. */
  public static SQL leaseAssignments(Object lane, Object leaseEnd, Object token, Object progress) {
    return Session.sql(
        "lane = {0}, sort_at = {1}, attempts = attempts + 1, revision = {2}, progress = {3}",
        lane, leaseEnd, token, progress);
  }

  public static List<Object> values(Status status) {
    return List.of(
        status.lane().code(),
        status.sortAt(),
        status.runAt(),
        status.dueAt(),
        status.attempts(),
        status.revision(),
        status.progress().array());
  }

  public static List<Object> values(StoredJob job) {
    List<Object> values = new ArrayList<>(COLUMNS.size());
    Collections.addAll(values, job.key().topic(), job.key().id(), job.createdAt());
    values.addAll(values(job.status()));
    Collections.addAll(values, job.envelope().array(), job.body().array());
    return values;
  }
}
