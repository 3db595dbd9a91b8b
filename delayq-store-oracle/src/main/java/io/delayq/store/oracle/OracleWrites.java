package io.delayq.store.oracle;

import io.delayq.internal.jooq.exception.DataAccessException;
import io.delayq.store.BatchRefusedException;
import io.delayq.store.StoredJob;
import io.delayq.store.Update;
import io.delayq.store.sql.internal.Database;
import io.delayq.store.sql.internal.JobRows;
import io.delayq.store.sql.internal.LockingWrites;
import io.delayq.store.sql.internal.Session;
import java.io.InterruptedIOException;
import java.util.List;
import java.util.stream.Stream;

/** The portable writes, in the forms that take Oracle's hints. */
final class OracleWrites extends LockingWrites {
  private static final int UNHEARD_MILLIS = 1000 * (OracleDialect.INSERT_SECONDS + 3);
  static final String SKIP_LOCKED = "FOR UPDATE SKIP LOCKED";

  /** In the form of {@link OracleDialect#update}. */
  private static final String UPDATE_SQL =
      "UPDATE (SELECT * FROM delayq_job %s WHERE topic = ? AND id = ?) SET %s = ?"
          .formatted(Hints.BY_KEY, String.join(" = ?, ", JobRows.STATUS));

  OracleWrites(Database database) {
    super(database, SKIP_LOCKED, new OracleClaims(database));
  }

  /**
   * An insert that waits too long is cancelled. But a server with {@code DISABLE_OOB}, or behind a
   * proxy that drops urgent data, does not hear that while it waits. Then the connection is given
   * up.
   */
  @Override
  protected void insertRows(Session session, List<StoredJob> jobs) {
    session.withConnection(
        connection -> {
          int usual = connection.getNetworkTimeout();
          connection.setNetworkTimeout(Runnable::run, UNHEARD_MILLIS);
          try {
            super.insertRows(session, jobs);
            return true;
          } catch (DataAccessException e) {
            if (e.getCause(InterruptedIOException.class) != null) {
              throw new BatchRefusedException("Oracle: an insert has waited too long for a key", e);
            }
            throw e;
          } finally {
            if (!connection.isClosed()) {
              connection.setNetworkTimeout(Runnable::run, usual);
            }
          }
        });
  }

  @Override
  protected void updateRows(Session session, List<Update> updates) {
    session.batch(UPDATE_SQL, updates.stream().map(OracleWrites::keyThenStatus).toList());
  }

  private static Object[] keyThenStatus(Update update) {
    Stream<Object> key = Stream.of(update.key().topic(), update.key().id());
    return Stream.concat(key, JobRows.values(update.next()).stream()).toArray();
  }
}
