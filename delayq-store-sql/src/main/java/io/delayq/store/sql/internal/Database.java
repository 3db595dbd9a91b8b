package io.delayq.store.sql.internal;

import static java.util.Objects.requireNonNullElse;

import io.delayq.internal.jooq.exception.DataAccessException;
import io.delayq.internal.text.Texts;
import io.delayq.store.BatchRefusedException;
import io.delayq.store.StoreException;
import io.delayq.store.StoreOptions;
import java.io.IOException;
import java.net.UnknownHostException;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLTransientConnectionException;
import java.time.Duration;
import java.util.function.Consumer;
import java.util.function.Function;

/** Lends sessions, bounds their time, and turns every error into a {@link StoreException}. */
public record Database(
    Connections readers, Connections writers, Dialect dialect, StoreOptions options) {
  private static final int TRIES = 5;

  /** Runs statements that each commit by themselves. */
  public <T> T run(Function<Session, T> work) {
    return withConnection(readers, connection -> work.apply(session(connection)));
  }

  /** As {@link #run}, for one write: a node that freezes cannot keep its lock. */
  public <T> T write(Function<Session, T> work) {
    return withConnection(
        writers,
        connection -> {
          dialect.beforeWrite(connection);
          return work.apply(session(connection));
        });
  }

  /** Runs one transaction. It may be run again, so the work must have no other effect. */
  public <T> T transaction(Function<Session, T> work) {
    return withConnection(
        writers,
        connection -> {
          dialect.beforeWrite(connection);
          dialect.begin(connection);
          try {
            T result = work.apply(session(connection));
            dialect.end(connection, true);
            return result;
          } catch (SQLException | RuntimeException | Error e) {
            rollBack(connection, e);
            throw e;
          }
        });
  }

  /** As {@link #transaction}, for work with no result. */
  public void inTransaction(Consumer<Session> work) {
    transaction(
        session -> {
          work.accept(session);
          return true;
        });
  }

  /** The same database, reached through other connections. */
  Database through(Connections connections) {
    return new Database(connections, connections, dialect, options);
  }

  /** Checks the server, and names it. */
  String describe() {
    return withConnection(
        readers,
        connection -> {
          dialect.check(connection);
          return dialect.describe(connection.getMetaData());
        });
  }

  private Session session(Connection connection) {
    return new Session(connection, dialect.configuration(), dialect, options);
  }

  /** A session on a caller's connection, which stays as it is. */
  Session join(Connection connection) {
    return new Session(connection, dialect.configurationForCallers(), dialect, options);
  }

  private <T> T withConnection(Connections source, Connections.Work<T> work) {
    Connections.Work<T> prepared =
        connection -> {
          dialect.prepare(connection);
          return work.on(connection);
        };
    for (int tries = 1; ; tries++) {
      try {
        return source.with(connection -> bounded(connection, source.networkTimeout(), prepared));
      } catch (SQLException | DataAccessException e) {
        SQLException error = sqlError(e);
        Dialect.Fault fault = dialect.faultOf(error);
        if (fault == Dialect.Fault.READ_ONLY) {
          source.reconnect();
        }
        // Writes look before they insert, so a taken key means that a rival came in between.
        boolean race = fault == Dialect.Fault.RACE || fault == Dialect.Fault.DUPLICATE;
        if (!race || tries == TRIES) {
          String message = dialect.name() + ": " + describe(error);
          throw fault == Dialect.Fault.OUTAGE || fault == Dialect.Fault.READ_ONLY
              ? new StoreException(message, error)
              : new BatchRefusedException(message, error);
        }
      }
    }
  }

  /** A lent pool may have autocommit off and no time-out. It gets its settings back. */
  public static <T> T bounded(Connection connection, Duration limit, Connections.Work<T> work)
      throws SQLException {
    boolean autoCommit = connection.getAutoCommit();
    int timeout = connection.getNetworkTimeout();
    connection.setNetworkTimeout(Runnable::run, (int) limit.toMillis());
    try {
      if (!autoCommit) {
        connection.setAutoCommit(true);
      }
      return work.on(connection);
    } finally {
      if (!connection.isClosed()) {
        connection.setNetworkTimeout(Runnable::run, timeout);
        if (!autoCommit) {
          connection.setAutoCommit(false);
        }
      }
    }
  }

  private void rollBack(Connection connection, Throwable cause) {
    try {
      dialect.end(connection, false);
    } catch (SQLException alsoFailed) {
      cause.addSuppressed(alsoFailed);
    }
  }

  /** The driver's own error within one of jOOQ's. */
  public static SQLException sqlError(Exception e) {
    if (e instanceof SQLException error) {
      return error;
    }
    return e.getCause() instanceof SQLException error ? error : new SQLException(e.getMessage(), e);
  }

  /** One line. Later lines may quote a row, and a pool's time-out hides the cause beneath it. */
  public static String describe(SQLException error) {
    Throwable telling =
        error instanceof SQLTransientConnectionException && error.getCause() != null
            ? error.getCause()
            : error;
    String line = String.valueOf(telling.getMessage()).lines().findFirst().orElse("");
    Throwable root = telling;
    for (int depth = 0; root.getCause() != null && depth < 10; depth++) {
      root = root.getCause();
    }
    return Texts.oneLine(root instanceof IOException io ? line + " (" + plain(io) + ")" : line);
  }

  private static String plain(IOException error) {
    String message = requireNonNullElse(error.getMessage(), "the connection broke");
    // The message of a failed lookup may be the bare name.
    return error instanceof UnknownHostException ? "unknown host " + message : message;
  }
}
