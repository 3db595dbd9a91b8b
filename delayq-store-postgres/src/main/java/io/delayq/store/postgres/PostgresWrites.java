package io.delayq.store.postgres;

import io.delayq.internal.jooq.Field;
import io.delayq.internal.jooq.exception.DataAccessException;
import io.delayq.store.Bytes;
import io.delayq.store.Claim;
import io.delayq.store.Claimed;
import io.delayq.store.JobKey;
import io.delayq.store.Replacement;
import io.delayq.store.StoredJob;
import io.delayq.store.Update;
import io.delayq.store.Version;
import io.delayq.store.sql.internal.Database;
import io.delayq.store.sql.internal.Dialect;
import io.delayq.store.sql.internal.JobRows;
import io.delayq.store.sql.internal.JobWrites;
import io.delayq.store.sql.internal.Session;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * Each write is one statement. It locks its rows first, passing over locked ones, and then reaches
 * them by {@code ctid}, which cannot change while the lock is held.
 */
final class PostgresWrites implements JobWrites {
  private static final String INSERT =
      "INSERT INTO delayq_job (" + JobRows.names(true) + ") $given";
  private static final String INSERT_IF_FREE =
      INSERT + " ON CONFLICT DO NOTHING RETURNING topic, id";

  /** The given rows whose jobs are free and as expected. */
  private static final String GIVEN =
      """
      ($given) given (given_topic, given_id, expected$more), LATERAL (
        SELECT ctid AS row_id FROM delayq_job WHERE id = given_id AND topic = given_topic
        AND revision = expected FOR UPDATE SKIP LOCKED) locked""";

  private static final String UPDATE = setting(JobRows.STATUS);
  private static final String REPLACE =
      setting(JobRows.COLUMNS.stream().skip(2).map(Field::getName).toList());

  /** By an array, since a join would ask the file system for the table's size at each row. */
  private static final String DELETE =
      "DELETE FROM delayq_job WHERE ctid = ANY (ARRAY(SELECT row_id FROM "
          + GIVEN.replace("$more", "")
          + ")) RETURNING topic, id";

  private final Database database;
  private final Dialect dialect;
  private final Vacuums vacuums;

  PostgresWrites(Database database) {
    this.database = database;
    this.dialect = database.dialect();
    this.vacuums = new Vacuums(database);
  }

  /**
   * A plain insert spares the server a second search of the index, and a WAL record, for each job.
   */
  @Override
  public Set<JobKey> insert(List<StoredJob> jobs, boolean likelyFree) {
    if (!likelyFree) {
      return write(INSERT_IF_FREE, inKeyOrder(jobs));
    }
    Columns given = new Columns(inKeyOrder(jobs));
    return database.run(
        session -> {
          try {
            write(session, INSERT, given);
            return jobs.stream().map(StoredJob::key).collect(Collectors.toSet());
          } catch (DataAccessException e) {
            if (dialect.faultOf(Database.sqlError(e)) != Dialect.Fault.DUPLICATE) {
              throw e;
            }
            return write(session, INSERT_IF_FREE, given);
          }
        });
  }

  /** So that two batches with the same ids cannot deadlock. */
  private static List<List<Object>> inKeyOrder(List<StoredJob> jobs) {
    return jobs.stream().sorted(Comparator.comparing(StoredJob::key)).map(JobRows::values).toList();
  }

  @Override
  public Set<JobKey> update(List<Update> updates) {
    return change(
        UPDATE,
        updates.stream()
            .map(update -> row(update.expected(), JobRows.values(update.next())))
            .toList());
  }

  @Override
  public Set<JobKey> replace(List<Replacement> replacements) {
    return change(
        REPLACE,
        replacements.stream()
            .map(
                each ->
                    row(
                        each.expected(),
                        JobRows.values(each.job()).subList(2, JobRows.COLUMNS.size())))
            .toList());
  }

  @Override
  public Set<JobKey> delete(List<Version> expected) {
    return change(DELETE, expected.stream().map(version -> row(version, List.of())).toList());
  }

  @Override
  public List<Claimed> claimAll(List<Claim> claims, Function<Claim, Bytes> stamps) {
    List<Claimed> answers =
        database.run(session -> PostgresClaims.claimAll(session, claims, stamps));
    answers.forEach(claimed -> vacuums.note(claimed.jobs().size()));
    return answers;
  }

  private Set<JobKey> change(String statement, List<List<Object>> rows) {
    Set<JobKey> changed = write(statement, rows);
    vacuums.note(changed.size());
    return changed;
  }

  private Set<JobKey> write(String statement, List<List<Object>> rows) {
    Columns given = new Columns(rows);
    return database.run(session -> write(session, statement, given));
  }

  private static Set<JobKey> write(Session session, String statement, Columns given) {
    String sql = session.inNamespace(statement.replace("$given", given.query()));
    return session.withConnection(
        connection -> Guardrails.writeJobs(connection, sql, given.arrays()));
  }

  private static List<Object> row(Version expected, List<Object> next) {
    List<Object> row = new ArrayList<>(3 + next.size());
    Collections.addAll(row, expected.key().topic(), expected.key().id(), expected.revision());
    row.addAll(next);
    return row;
  }

  private static String setting(List<String> columns) {
    return "UPDATE delayq_job job SET "
        + columns.stream().map(name -> name + " = new_" + name).collect(Collectors.joining(", "))
        + " FROM "
        + GIVEN.replace(
            "$more", columns.stream().map(name -> ", new_" + name).collect(Collectors.joining()))
        + " WHERE job.ctid = row_id RETURNING topic, id";
  }
}
