package io.delayq.benchmarks;

import io.delayq.servers.PrivateStore;
import io.delayq.servers.Sql;
import java.net.URI;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;

/** A SQL server, on which each trial has a database of its own. */
abstract class SqlArena extends Arena {
  private int databases;

  SqlArena(PrivateStore server) {
    super(server);
  }

  abstract Connection connect(String url) throws SQLException;

  @Override
  final String create() throws SQLException {
    String name = "bench" + ++databases;
    execute(server.url(), "CREATE DATABASE " + name);
    return URI.create(server.url()).resolve(name).toString();
  }

  static String nameOf(String url) {
    return url.substring(url.lastIndexOf('/') + 1);
  }

  /** Locks these jobs' rows, as a caller's transaction would, until the connection is closed. */
  final Connection lock(String url, String topic, List<String> ids) throws SQLException {
    Connection caller = connect(url);
    caller.setAutoCommit(false);
    try (PreparedStatement lock =
        caller.prepareStatement("SELECT 1 FROM delayq_job WHERE topic = ? AND id = ? FOR UPDATE")) {
      lock.setString(1, topic);
      for (String id : ids) {
        lock.setString(2, id);
        try (ResultSet row = lock.executeQuery()) {
          if (!row.next()) {
            throw new SQLException("there is no job " + id + " to lock");
          }
        }
      }
    }
    return caller;
  }

  final void execute(String url, String statement) throws SQLException {
    try (Connection connection = connect(url)) {
      // Vacuuming millions of rows takes longer than any statement of a test.
      connection.setNetworkTimeout(Runnable::run, (int) Duration.ofMinutes(10).toMillis());
      Sql.execute(connection, statement);
    }
  }

  final long number(String url, String query) throws SQLException {
    try (Connection connection = connect(url)) {
      return Long.parseLong(Sql.column(connection, query).get(0));
    }
  }
}
