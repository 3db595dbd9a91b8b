package io.delayq.store.postgres;

import static java.util.Objects.requireNonNull;

import io.delayq.internal.jooq.Field;
import io.delayq.internal.jooq.Record;
import io.delayq.internal.jooq.ResultQuery;
import io.delayq.internal.jooq.SQL;
import io.delayq.store.Bytes;
import io.delayq.store.Claim;
import io.delayq.store.Claimed;
import io.delayq.store.JobKey;
import io.delayq.store.Position;
import io.delayq.store.Status;
import io.delayq.store.StoredJob;
import io.delayq.store.sql.internal.JobRows;
import io.delayq.store.sql.internal.Session;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Any number of claims in one statement, which waits for no lock. */
final class PostgresClaims {
  private static final List<Field<?>> ANSWER =
      List.of(
          Session.number("n"),
          Session.text("id"),
          Session.number("was_at"),
          Session.number("sort_at"),
          Session.number("created_at"),
          Session.number("run_at"),
          Session.number("due_at"),
          Session.number("attempts"),
          Session.bytes("progress"),
          Session.bytes("envelope"),
          Session.bytes("body"));

  /**
   * Gives a row for each leased job, without what its claim tells. Each claim then has a row with
   * no id, which holds a {@link Summary}. MATERIALIZED, or the planner may run a LIMIT more than
   * once and claim too much.
   */
  private static final String CLAIM =
      """
      WITH claim (n, its_lane, its_topic, after_at, after_id, until_at, max_jobs, max_bytes, deadline,
                  leased_lane, lease_millis, token, stamp) AS ({0}),
      due AS MATERIALIZED (
        SELECT n, leased_lane, lease_millis, token, stamp, row_id, was_at,
               sum(bytes) OVER (ROWS UNBOUNDED PRECEDING) - bytes < max_bytes AS fits
        FROM claim, LATERAL (
          SELECT ctid AS row_id, sort_at AS was_at,
                 length(progress) + length(envelope) + length(body) AS bytes
          FROM delayq_job WHERE lane > 0 AND lane = its_lane AND topic = its_topic
          AND (sort_at, id) > (after_at, after_id) AND sort_at <= least({1}, until_at) AND {1} <= deadline
          ORDER BY sort_at, id LIMIT max_jobs FOR UPDATE SKIP LOCKED) firsts),
      leased AS (
        UPDATE delayq_job job SET {2} FROM due WHERE job.ctid = row_id AND fits
        RETURNING n, id, was_at, sort_at, created_at, run_at, due_at, attempts, progress, envelope, body)
      SELECT * FROM leased UNION ALL
      SELECT n, NULL, {1}, (
          SELECT sort_at FROM delayq_job WHERE lane > 0 AND lane = its_lane AND topic = its_topic
          AND sort_at > least({1}, until_at) ORDER BY sort_at LIMIT 1),
        coalesce(locked, 0), 0, 0, 0, NULL, NULL, NULL
      FROM claim LEFT JOIN (SELECT n, count(*) AS locked FROM due GROUP BY n) counted USING (n)""";

  /**
   * @param nextAt the time of the lane's first job that is not due
   * @param locked how many rows the claim has locked
   */
  private record Summary(long now, @Nullable Long nextAt, long locked) {}

  private PostgresClaims() {}

  static List<Claimed> claimAll(
      Session session, List<Claim> claims, Function<Claim, Bytes> stamps) {
    List<NavigableMap<Position, StoredJob>> leased = new ArrayList<>();
    claims.forEach(claim -> leased.add(new TreeMap<>()));
    Map<Integer, Summary> summaries = new HashMap<>();
    Session.forEachRow(
        lease(session, claims, stamps),
        row -> {
          int n = (int) row.getLong(1);
          String id = row.getString(2);
          if (id == null) {
            summaries.put(
                n, new Summary(row.getLong(3), row.getObject(4, Long.class), row.getLong(5)));
          } else {
            leased.get(n).put(new Position(row.getLong(3), id), job(claims.get(n), id, row));
          }
        });
    List<Claimed> answers = new ArrayList<>();
    long bytes = 0;
    for (int n = 0; n < claims.size(); n++) {
      answers.add(
          answer(claims.get(n).less(0, bytes), leased.get(n), requireNonNull(summaries.get(n))));
      bytes += size(leased.get(n).values());
    }
    return answers;
  }

  private static StoredJob job(Claim claim, String id, ResultSet row) throws SQLException {
    return new StoredJob(
        new JobKey(claim.lane().topic(), id),
        new Status(
            claim.lane().lane().leased(),
            row.getLong(4),
            row.getLong(6),
            row.getLong(7),
            row.getInt(8),
            claim.token(),
            Bytes.wrap(row.getBytes(9))),
        row.getLong(5),
        Bytes.wrap(row.getBytes(10)),
        Bytes.wrap(row.getBytes(11)));
  }

  private static ResultQuery<Record> lease(
      Session session, List<Claim> claims, Function<Claim, Bytes> stamps) {
    // A subquery is worked out once, and not for each row.
    SQL now = Session.sql("(SELECT {0})", session.now());
    SQL assignments =
        JobRows.leaseAssignments(
            Session.sql("leased_lane"),
            Session.sql("{0} + lease_millis", now),
            Session.sql("token"),
            Session.sql("progress || substr(stamp, 1 + least(length(progress), 1))"));
    return session.query(
        ANSWER,
        CLAIM,
        Columns.numbered(claims, claim -> row(claim, stamps.apply(claim))),
        now,
        assignments);
  }

  private static List<Object> row(Claim claim, Bytes stamp) {
    return List.of(
        claim.lane().lane().code(),
        claim.lane().topic(),
        claim.after().sortAt(),
        claim.after().id(),
        claim.until(),
        claim.maxJobs(),
        claim.maxBytes(),
        claim.deadline(),
        claim.leasedLane().lane().code(),
        claim.leaseMillis(),
        claim.token(),
        stamp.array());
  }

  private static Claimed answer(
      Claim claim, NavigableMap<Position, StoredJob> leased, Summary summary) {
    long now = summary.now;
    boolean full = leased.size() == claim.maxJobs() || size(leased.values()) >= claim.maxBytes();
    Position next = Position.END;
    if (full && !leased.isEmpty()) {
      next = leased.lastKey();
    } else if (full || now > claim.deadline() || leased.size() < summary.locked) {
      // A row that changed since the statement began is locked, but its UPDATE cannot see it.
      next = claim.after();
    } else if (summary.nextAt != null) {
      next = Position.before(summary.nextAt);
    }
    return new Claimed(now, List.copyOf(leased.values()), next);
  }

  private static long size(Collection<StoredJob> jobs) {
    return jobs.stream().mapToLong(StoredJob::size).sum();
  }
}
