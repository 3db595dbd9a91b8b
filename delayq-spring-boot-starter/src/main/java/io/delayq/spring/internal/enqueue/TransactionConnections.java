package io.delayq.spring.internal.enqueue;

import io.delayq.ConnectionProvider;
import io.delayq.store.StoreException;
import java.sql.Connection;
import java.sql.SQLException;
import javax.sql.DataSource;
import org.springframework.jdbc.datasource.ConnectionHolder;
import org.springframework.jdbc.datasource.DataSourceTransactionManager;
import org.springframework.jdbc.datasource.DataSourceUtils;
import org.springframework.jdbc.datasource.SimpleConnectionHandle;
import org.springframework.transaction.IllegalTransactionStateException;
import org.springframework.transaction.support.TransactionSynchronizationManager;

/** The connection of the current transaction, which must be on the jobs' own database. */
record TransactionConnections(DataSource pool) implements ConnectionProvider {
  /**
   * JPA lends out its session's connection, which is back in auto-commit once that has committed.
   */
  boolean haveCommitted() {
    try {
      return TransactionSynchronizationManager.getResource(pool) instanceof ConnectionHolder held
          && isLent(held)
          && held.getConnection().getAutoCommit();
    } catch (SQLException e) {
      throw new StoreException("the transaction's connection is broken: " + e.getMessage(), e);
    }
  }

  @Override
  public Connection acquire() throws SQLException {
    // A query during another database's transaction binds a connection too, which nobody commits.
    if (TransactionSynchronizationManager.getResource(pool) instanceof ConnectionHolder held
        && (isLent(held) || new JdbcTransactions(pool).haveOneActive())) {
      Connection connection = DataSourceUtils.getConnection(pool);
      if (!connection.getAutoCommit()) {
        CommitActions.current().usesConnection(connection);
        return connection;
      }
      release(connection);
    }
    throw new IllegalTransactionStateException(
        "The transaction of "
            + TransactionSynchronizationManager.getCurrentTransactionName()
            + " is not on the DataSource that holds the jobs. Put @DelayQDataSource on the"
            + " transaction's, or inject DelayQ to write the job apart from the transaction.");
  }

  @Override
  public void release(Connection connection) {
    DataSourceUtils.releaseConnection(connection, pool);
  }

  @Override
  public boolean afterCommit(Runnable action) {
    CommitActions.current().add(action);
    return true;
  }

  private static boolean isLent(ConnectionHolder held) {
    return held.getConnectionHandle() != null
        && !(held.getConnectionHandle() instanceof SimpleConnectionHandle);
  }

  /** Spring tells only a transaction manager whether a bound connection is a transaction's. */
  @SuppressWarnings("serial") // It is never serialized.
  private static final class JdbcTransactions extends DataSourceTransactionManager {
    JdbcTransactions(DataSource pool) {
      super(pool);
    }

    boolean haveOneActive() {
      return isExistingTransaction(doGetTransaction());
    }
  }
}
