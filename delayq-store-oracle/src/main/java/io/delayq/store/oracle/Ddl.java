package io.delayq.store.oracle;

import io.delayq.internal.jooq.exception.DataAccessException;
import io.delayq.internal.jooq.impl.DSL;
import io.delayq.store.sql.internal.Database;
import io.delayq.store.sql.internal.Session;
import java.sql.SQLException;
import java.util.function.Consumer;

/**
 * Changes the schema under a table lock, which ends with its transaction or its session.
 *
 * <p>DDL commits, and that would free the lock. So each step runs in an autonomous transaction,
 * which needs neither a second connection nor the grant that {@code DBMS_LOCK} does.
 */
final class Ddl {
  private static final int NO_SUCH_TABLE = 942;
  private static final int NAME_TAKEN = 955;

  private static final String APART =
      "DECLARE PRAGMA AUTONOMOUS_TRANSACTION; BEGIN EXECUTE IMMEDIATE {0}; COMMIT; END;";

  private Ddl() {}

  /** Asks the table itself, and so finds it through a synonym too. */
  static boolean hasTable(Session session, String table) {
    return succeeds(
        () -> session.firstNumber("SELECT 1 FROM {0} WHERE 1 = 0", Session.sql(table)),
        NO_SUCH_TABLE);
  }

  static void whileLocked(Database database, Consumer<Session> migrations) {
    database.inTransaction(
        session -> {
          apply(session, "CREATE TABLE delayq_lock (id NUMBER(1))");
          // Less than the network time-out. Running out counts as a race, so it is tried again.
          session.execute("LOCK TABLE delayq_lock IN EXCLUSIVE MODE WAIT 15");
          migrations.accept(session);
        });
  }

  /** Runs and commits one step, unless what it creates is there. */
  static void apply(Session session, String statement) {
    succeeds(() -> session.execute(APART, DSL.inline(session.inNamespace(statement))), NAME_TAKEN);
  }

  /** A failed statement leaves its transaction as it was. */
  private static boolean succeeds(Runnable statement, int expectedError) {
    try {
      statement.run();
      return true;
    } catch (DataAccessException e) {
      if (e.getCause() instanceof SQLException error && error.getErrorCode() == expectedError) {
        return false;
      }
      throw e;
    }
  }
}
