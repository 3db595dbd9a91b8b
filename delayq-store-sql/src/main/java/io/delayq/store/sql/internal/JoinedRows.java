package io.delayq.store.sql.internal;

import io.delayq.internal.jooq.SQL;
import io.delayq.internal.jooq.exception.DataAccessException;
import io.delayq.store.JobKey;
import io.delayq.store.Rows;
import io.delayq.store.StoreException;
import io.delayq.store.StoredJob;
import io.delayq.store.Update;
import io.delayq.store.Version;
import java.sql.SQLException;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.ToIntFunction;

/**
 * The rows through a caller's connection, one plain statement a job. It locks only rows that exist:
 * under repeatable read, a locking read of an absent key would block other jobs' inserts.
 */
final class JoinedRows implements Rows {
  private final Session session;
  private final Dialect dialect;
  private final JobReads reads;
  // The transaction's snapshot has proved to be out of date for these.
  private final Set<JobKey> missed = new HashSet<>();

  JoinedRows(Session session, Dialect dialect, JobReads reads) {
    this.session = session;
    this.dialect = dialect;
    this.reads = reads;
  }

  @Override
  public long now() {
    return translated(session::readNow);
  }

  @Override
  public long tick() {
    return translated(() -> dialect.tick(session));
  }

  @Override
  public Map<JobKey, StoredJob> find(Collection<JobKey> keys) {
    return find(keys, true);
  }

  @Override
  public Map<JobKey, StoredJob> findWithoutBodies(Collection<JobKey> keys) {
    return find(keys, false);
  }

  private Map<JobKey, StoredJob> find(Collection<JobKey> keys, boolean withBodies) {
    List<JobKey> stale = keys.stream().filter(missed::contains).toList();
    List<JobKey> others = keys.stream().filter(key -> !missed.contains(key)).toList();
    return translated(
        () -> {
          Map<JobKey, StoredJob> found = reads.find(session, others, withBodies, "");
          // Only edits read a job that no write has missed, and they must not decide on an old one.
          if (!dialect.pastTheSnapshot(true).isEmpty()) {
            found = reads.find(session, found.keySet(), withBodies, dialect.pastTheSnapshot(true));
          }
          found.putAll(reads.find(session, stale, withBodies, dialect.pastTheSnapshot(false)));
          return found;
        });
  }

  @Override
  public Set<JobKey> insert(List<StoredJob> jobs) {
    // In key order, so that two batches with the same ids cannot deadlock.
    return each(
        jobs.stream().sorted(Comparator.comparing(StoredJob::key)).toList(),
        StoredJob::key,
        this::insertOne);
  }

  private int insertOne(StoredJob job) {
    try {
      return session.execute(
          "INSERT INTO delayq_job ("
              + JobRows.names(true)
              + ") VALUES ({0})"
              + dialect.unlessTaken(),
          JobRows.values(job));
    } catch (DataAccessException e) {
      if (dialect.faultOf(Database.sqlError(e)) == Dialect.Fault.DUPLICATE) {
        return 0;
      }
      throw e;
    }
  }

  @Override
  public Set<JobKey> update(List<Update> updates) {
    return each(
        updates, Update::key, update -> set(update.expected(), JobRows.assignments(update.next())));
  }

  @Override
  public boolean replace(Version expected, StoredJob job) {
    return !each(List.of(expected), Version::key, version -> set(version, JobRows.assignments(job)))
        .isEmpty();
  }

  @Override
  public Set<JobKey> delete(List<Version> expected) {
    return each(
        expected,
        Version::key,
        version -> session.execute("DELETE FROM delayq_job WHERE {0}", is(version)));
  }

  private int set(Version expected, List<SQL> assignments) {
    return session.execute(
        "{0}",
        dialect.update(dialect.jobsByKey(session), Session.sql("{0}", assignments), is(expected)));
  }

  private static SQL is(Version version) {
    return Session.sql(
        "topic = {0} AND id = {1} AND revision = {2}",
        version.key().topic(), version.key().id(), version.revision());
  }

  private <T> Set<JobKey> each(List<T> items, Function<T, JobKey> key, ToIntFunction<T> write) {
    Set<JobKey> written = new HashSet<>();
    for (T item : items) {
      (translated(() -> write.applyAsInt(item)) == 1 ? written : missed).add(key.apply(item));
    }
    return written;
  }

  private <T> T translated(Supplier<T> work) {
    try {
      return work.get();
    } catch (DataAccessException e) {
      SQLException error = Database.sqlError(e);
      String undone =
          dialect.hasRolledBack(error) ? "; the server has rolled back the whole transaction" : "";
      throw new StoreException(dialect.name() + ": " + Database.describe(error) + undone, error);
    }
  }
}
