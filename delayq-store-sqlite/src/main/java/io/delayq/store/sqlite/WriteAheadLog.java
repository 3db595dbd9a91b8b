package io.delayq.store.sqlite;

import static java.time.Duration.ofMillis;

import io.delayq.store.StoreException;
import io.delayq.store.sql.internal.Pools;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import javax.sql.DataSource;

/** Puts a file into WAL mode, in which readers and the writer do not block each other. */
final class WriteAheadLog {
  private static final int BUSY = 5;
  private static final int FIRST_SAFE_VERSION = 3_051_003;

  private WriteAheadLog() {}

  /** The mode is kept in the file. SQLite does not wait for the lock that the change needs. */
  static void enable(DataSource driver, String where, Duration limit) {
    long deadline = System.nanoTime() + limit.toNanos();
    while (true) {
      try (Connection connection = driver.getConnection()) {
        if (!isSafe(connection) || switchMode(connection).equals("wal")) {
          return;
        }
        throw new StoreException("cannot open " + where + ": it does not allow WAL mode");
      } catch (SQLException e) {
        if (e.getErrorCode() != BUSY || System.nanoTime() - deadline > 0) {
          throw Pools.cannotOpen(where, e);
        }
        LockSupport.parkNanos(ThreadLocalRandom.current().nextLong(ofMillis(20).toNanos()));
      }
    }
  }

  /** An application's build may choose an older driver, which must keep to the rollback journal. */
  static void requireSafeOrOff(Connection connection) throws SQLException {
    if (!isSafe(connection) && ask(connection, "PRAGMA journal_mode").equals("wal")) {
      throw new StoreException(
          "SQLite "
              + connection.getMetaData().getDatabaseProductVersion()
              + " can corrupt a WAL file; use sqlite-jdbc 3.51.3 or later");
    }
  }

  private static boolean isSafe(Connection connection) throws SQLException {
    return Stream.of(connection.getMetaData().getDatabaseProductVersion().split("\\.", 3))
            .mapToInt(Integer::parseInt)
            .reduce(0, (a, b) -> a * 1000 + b)
        >= FIRST_SAFE_VERSION;
  }

  private static String ask(Connection connection, String pragma) throws SQLException {
    try (Statement statement = connection.createStatement();
        ResultSet answer = statement.executeQuery(pragma)) {
      return answer.next() ? answer.getString(1) : "";
    }
  }

  private static String switchMode(Connection connection) throws SQLException {
    boolean autoCommit = connection.getAutoCommit();
    connection.setAutoCommit(true);
    try {
      return ask(connection, "PRAGMA journal_mode = WAL");
    } finally {
      connection.setAutoCommit(autoCommit);
    }
  }
}
