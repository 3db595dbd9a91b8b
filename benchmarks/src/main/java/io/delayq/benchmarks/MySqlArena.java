package io.delayq.benchmarks;

import io.delayq.servers.MySqlFamily;
import io.delayq.servers.PrivateStore;
import io.delayq.servers.Sql;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.concurrent.Callable;

/** MySQL with its defaults, which include the binary log. */
final class MySqlArena extends SqlArena {
  MySqlArena(PrivateStore server) {
    super(server);
  }

  @Override
  Connection connect(String url) throws SQLException {
    return MySqlFamily.connect(url);
  }

  @Override
  void drop(String url) throws SQLException {
    execute(server.url(), "DROP DATABASE " + nameOf(url));
  }

  @Override
  void settle(String url) throws SQLException {
    try (Connection connection = connect(url)) {
      for (String table : Sql.column(connection, "SHOW TABLES")) {
        Sql.execute(connection, "ANALYZE TABLE " + table);
      }
    }
  }

  @Override
  long updatesDuring(String url, Callable<?> activity) throws Exception {
    String updates =
        """
        SELECT variable_value FROM performance_schema.global_status
        WHERE variable_name = 'Innodb_rows_updated'""";
    long before = number(url, updates);
    activity.call();
    return number(url, updates) - before;
  }

  @Override
  long statementsDuring(Callable<?> activity) throws Exception {
    String questions =
        """
        SELECT variable_value FROM performance_schema.global_status
        WHERE variable_name = 'Questions'""";
    try (Connection observer = connect(server.url())) {
      long before = Long.parseLong(Sql.column(observer, questions).get(0));
      activity.call();
      // The second reading counts itself.
      return Long.parseLong(Sql.column(observer, questions).get(0)) - before - 1;
    }
  }

  @Override
  long bytes(String url) throws SQLException {
    return number(
        url,
        """
        SELECT sum(file_size) FROM information_schema.innodb_tablespaces
        WHERE name LIKE concat(database(), '/%')""");
  }
}
