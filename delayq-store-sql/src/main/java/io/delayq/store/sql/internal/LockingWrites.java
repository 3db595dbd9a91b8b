package io.delayq.store.sql.internal;

import io.delayq.internal.jooq.Field;
import io.delayq.internal.jooq.SQL;
import io.delayq.store.Bytes;
import io.delayq.store.Claim;
import io.delayq.store.Claimed;
import io.delayq.store.JobKey;
import io.delayq.store.Replacement;
import io.delayq.store.StoredJob;
import io.delayq.store.Update;
import io.delayq.store.Version;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * Writes that any database can run: lock the rows, see which match, then change those by key, all
 * in one transaction. They never rely on a batch's update counts, which drivers do not keep.
 */
public class LockingWrites implements JobWrites {
  private static final List<Field<?>> VERSION =
      List.of(Session.text("topic"), Session.text("id"), Session.number("revision"));

  private final Database database;
  private final Dialect dialect;
  private final LockingClaims claims;
  private final String skipLocked;

  /**
   * @param skipLocked what ends a query so that it locks its rows and passes over locked ones
   */
  public LockingWrites(Database database, String skipLocked, LockingClaims claims) {
    this.database = database;
    this.dialect = database.dialect();
    this.claims = claims;
    this.skipLocked = skipLocked;
  }

  @Override
  public final Set<JobKey> insert(List<StoredJob> jobs, boolean likelyFree) {
    return database.transaction(
        session -> {
          Map<JobKey, StoredJob> fresh = new TreeMap<>();
          jobs.forEach(job -> fresh.put(job.key(), job));
          fresh.keySet().removeAll(revisions(session, fresh.keySet(), "").keySet());
          if (!fresh.isEmpty()) {
            insertRows(session, List.copyOf(fresh.values()));
          }
          return new HashSet<>(fresh.keySet());
        });
  }

  @Override
  public final Set<JobKey> update(List<Update> updates) {
    return database.transaction(
        session -> {
          Set<JobKey> locked = lock(session, updates.stream().map(Update::expected).toList());
          if (!locked.isEmpty()) {
            updateRows(session, updates.stream().filter(u -> locked.contains(u.key())).toList());
          }
          return locked;
        });
  }

  @Override
  public final Set<JobKey> replace(List<Replacement> replacements) {
    return database.transaction(
        session -> {
          Set<JobKey> locked =
              lock(session, replacements.stream().map(Replacement::expected).toList());
          replacements.stream()
              .map(Replacement::job)
              .filter(job -> locked.contains(job.key()))
              .forEach(
                  job ->
                      JobRows.update(
                          session,
                          Set.of(job.key()),
                          Session.sql("{0}", JobRows.assignments(job))));
          return locked;
        });
  }

  @Override
  public final Set<JobKey> delete(List<Version> expected) {
    return database.transaction(
        session -> {
          Set<JobKey> locked = lock(session, expected);
          dialect.rowsWith(session, locked).forEach(rows -> deleteRows(session, rows));
          return locked;
        });
  }

  @Override
  public final List<Claimed> claimAll(List<Claim> batch, Function<Claim, Bytes> stamps) {
    return database.transaction(session -> claims.claimAll(session, batch, stamps, this));
  }

  /** Inserts jobs that were absent a moment ago. They are in key order. */
  protected void insertRows(Session session, List<StoredJob> jobs) {
    String marks = String.join(", ", Collections.nCopies(JobRows.COLUMNS.size(), "?"));
    session.batch(
        "INSERT INTO delayq_job (" + JobRows.names(true) + ") VALUES (" + marks + ")",
        jobs.stream().map(job -> JobRows.values(job).toArray()).toList());
  }

  /** Updates rows that this transaction has locked. */
  protected void updateRows(Session session, List<Update> updates) {
    List<Object[]> rows = new ArrayList<>();
    for (Update update : updates) {
      List<Object> values = new ArrayList<>(JobRows.values(update.next()));
      Collections.addAll(values, update.key().topic(), update.key().id());
      rows.add(values.toArray());
    }
    String assignments = String.join(" = ?, ", JobRows.STATUS) + " = ?";
    session.batch("UPDATE delayq_job SET " + assignments + " WHERE topic = ? AND id = ?", rows);
  }

  /** Deletes rows that this transaction has locked. */
  protected void deleteRows(Session session, SQL rows) {
    session.execute("DELETE FROM {0}", rows);
  }

  /** Locks the rows that are free, and returns those that are as expected. */
  private Set<JobKey> lock(Session session, List<Version> expected) {
    Map<JobKey, Long> found =
        revisions(session, expected.stream().map(Version::key).toList(), skipLocked);
    return expected.stream()
        .filter(version -> Objects.equals(found.get(version.key()), version.revision()))
        .map(Version::key)
        .collect(Collectors.toSet());
  }

  private Map<JobKey, Long> revisions(Session session, Collection<JobKey> keys, String locking) {
    Map<JobKey, Long> revisions = new HashMap<>();
    String sql = "SELECT topic, id, revision FROM {0} " + locking;
    for (SQL rows : dialect.rowsWith(session, keys)) {
      session
          .query(VERSION, sql, rows)
          .fetch()
          .forEach(row -> revisions.put(JobRows.key(row), (Long) row.get(2)));
    }
    return revisions;
  }
}
