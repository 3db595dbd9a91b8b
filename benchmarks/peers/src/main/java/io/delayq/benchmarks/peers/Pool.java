package io.delayq.benchmarks.peers;

import com.zaxxer.hikari.HikariDataSource;
import io.delayq.servers.Sql;
import java.net.URI;
import java.sql.Connection;
import java.sql.SQLException;
import javax.sql.DataSource;

/** Connections for a peer. */
final class Pool {
  private static final int SIZE = 32;

  private Pool() {}

  /** Takes a store URL, and has the driver rewrite batches into single statements. */
  static HikariDataSource open(String url) {
    URI store = URI.create(url);
    String[] credentials = store.getUserInfo().split(":", 2);
    String template =
        store.getScheme().equals("mysql")
            ? "jdbc:mysql://%s:%d%s?rewriteBatchedStatements=true&cachePrepStmts=true"
            : "jdbc:postgresql://%s:%d%s?reWriteBatchedInserts=true";
    HikariDataSource pool = new HikariDataSource();
    pool.setJdbcUrl(template.formatted(store.getHost(), store.getPort(), store.getPath()));
    pool.setUsername(credentials[0]);
    pool.setPassword(credentials[1]);
    pool.setMaximumPoolSize(SIZE);
    pool.setTransactionIsolation("TRANSACTION_READ_COMMITTED");
    return pool;
  }

  static boolean findsNothing(DataSource pool, String query) throws SQLException {
    try (Connection connection = pool.getConnection()) {
      return Sql.column(connection, query + " LIMIT 1").isEmpty();
    }
  }
}
