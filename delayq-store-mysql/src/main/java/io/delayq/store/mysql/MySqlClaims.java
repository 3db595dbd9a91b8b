package io.delayq.store.mysql;

import io.delayq.internal.jooq.Field;
import io.delayq.internal.jooq.Record;
import io.delayq.internal.jooq.ResultQuery;
import io.delayq.internal.jooq.SQL;
import io.delayq.store.Claim;
import io.delayq.store.JobKey;
import io.delayq.store.Position;
import io.delayq.store.StoredJob;
import io.delayq.store.sql.internal.Database;
import io.delayq.store.sql.internal.JobRows;
import io.delayq.store.sql.internal.LockingClaims;
import io.delayq.store.sql.internal.LockingWrites;
import io.delayq.store.sql.internal.Session;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Each step is one statement for all claims: a union with a branch for each, or a join. */
final class MySqlClaims extends LockingClaims {
  private static final List<Field<?>> DUE = numbered(CANDIDATE);
  private static final List<Field<?>> READ = numbered(JobRows.COLUMNS);
  private static final String PLACE_ONLY =
      JobRows.COLUMNS.stream()
          .map(Field::getName)
          .map(name -> name.equals("sort_at") || name.equals("id") ? name : "NULL")
          .collect(Collectors.joining(", "));

  MySqlClaims(Database database) {
    super(database);
  }

  /** Adds the number of the claim that a row answers. It is null in a row for them all. */
  private static List<Field<?>> numbered(List<Field<?>> columns) {
    return Stream.concat(columns.stream(), Stream.of(Session.number("n"))).toList();
  }

  @Override
  protected Due lockDue(Session session, List<Claim> claims) {
    SQL clock = session.now();
    List<SQL> branches = new ArrayList<>();
    List<List<Record>> due = new ArrayList<>();
    for (Claim claim : claims) {
      SQL reach = Session.sql("least({0}, {1})", clock, claim.until());
      String more = "length(progress) + length(envelope) + body_size, " + due.size();
      branches.add(
          Session.sql(
              "({0} {1} " + MySqlWrites.SKIP_LOCKED + ")",
              due(session, claim, reach, more),
              dialect.limit(claim.maxJobs())));
      due.add(new ArrayList<>());
    }
    branches.add(Session.sql("(SELECT {0}, NULL, NULL, NULL)", clock));
    long now = 0;
    for (Record row : union(session, DUE, branches).fetch()) {
      if (row.get(CANDIDATE.size()) instanceof Long n) {
        due.get(n.intValue()).add(row);
      } else {
        now = (Long) row.get(0);
      }
    }
    // A union promises no order.
    due.forEach(rows -> rows.sort(Comparator.comparing(LockingClaims::position)));
    return new Due(now, due);
  }

  @Override
  protected void lease(Session session, List<Share> shares, long now, LockingWrites writes) {
    JsonTable leases =
        new JsonTable("its_topic", "its_id", "leased_lane", "lease_end", "token", "stamp");
    for (Share share : shares) {
      Claim claim = share.claim();
      int lane = claim.leasedLane().lane().code();
      share
          .keys()
          .forEach(
              key ->
                  leases.add(
                      key.topic(),
                      key.id(),
                      lane,
                      now + claim.leaseMillis(),
                      claim.token(),
                      share.stamp().array()));
    }
    SQL assignments =
        JobRows.leaseAssignments(
            Session.sql("leased_lane"),
            Session.sql("lease_end"),
            Session.sql("token"),
            Session.sql("concat(progress, substr(UNHEX(stamp), 1 + least(length(progress), 1)))"));
    for (SQL part : leases.parts()) {
      session.execute("UPDATE {0} SET {1}", MySqlDialect.withTheirJobs(session, part), assignments);
    }
  }

  @Override
  protected Aftermath read(Session session, List<Claim> claims, List<JobKey> keys) {
    List<SQL> branches = new ArrayList<>();
    String whole = "(SELECT " + JobRows.names(true) + ", NULL FROM {0})";
    dialect.rowsWith(session, keys).forEach(rows -> branches.add(Session.sql(whole, rows)));
    for (int n = 0; n < claims.size(); n++) {
      branches.add(Session.sql("({0})", firstLeft(session, claims.get(n), PLACE_ONLY + ", " + n)));
    }
    Map<JobKey, StoredJob> leased = new HashMap<>();
    List<Position> firstLeft = new ArrayList<>(Collections.nCopies(claims.size(), Position.END));
    Session.forEachRow(
        union(session, READ, branches),
        row -> {
          int n = row.getInt(READ.size());
          if (row.wasNull()) {
            StoredJob job = JobRows.read(row, true);
            leased.put(job.key(), job);
          } else {
            firstLeft.set(n, JobRows.position(row));
          }
        });
    return new Aftermath(leased, firstLeft);
  }

  private static ResultQuery<Record> union(
      Session session, List<Field<?>> columns, List<SQL> branches) {
    return session.query(columns, "{0}", Session.joined("UNION ALL", branches));
  }
}
