package io.delayq;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Gives the connection of the transaction that the calling thread is in. */
@FunctionalInterface
public interface ConnectionProvider {
  /** A provider from the two functions that a framework has for this. */
  static ConnectionProvider of(Supplier<Connection> acquire, Consumer<Connection> release) {
    return new ConnectionProvider() {
      @Override
      public Connection acquire() {
        return acquire.get();
      }

      @Override
      public void release(Connection connection) {
        release.accept(connection);
      }
    };
  }

  /** The connection for one call. DelayQ never commits it, closes it or changes its settings. */
  Connection acquire() throws SQLException;

  /** The call is over. */
  default void release(Connection connection) {}

  /**
   * Arranges for the action to run once the current transaction has committed, and says whether it
   * will. Nodes and listeners then hear of a job at once. Otherwise nodes must look for it.
   */
  default boolean afterCommit(Runnable action) {
    return false;
  }
}
