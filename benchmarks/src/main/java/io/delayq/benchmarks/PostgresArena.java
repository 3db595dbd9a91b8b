package io.delayq.benchmarks;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.delayq.servers.Postgres;
import io.delayq.servers.PrivateStore;
import io.delayq.servers.Sql;
import java.io.BufferedReader;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.concurrent.Callable;
import java.util.regex.Pattern;

/** PostgreSQL with its defaults. */
final class PostgresArena extends SqlArena {
  private static final Pattern STATEMENT = Pattern.compile("LOG:  (statement:|execute )");

  /** Reading all of a large table would slow the trial, and prune the table as well. */
  private static final int PAGES_SAMPLED = 4_000;

  PostgresArena(PrivateStore server) {
    super(server);
  }

  @Override
  Connection connect(String url) throws SQLException {
    return Postgres.connect(url);
  }

  @Override
  void drop(String url) throws SQLException {
    execute(server.url(), "DROP DATABASE " + nameOf(url));
  }

  @Override
  void settle(String url) throws SQLException {
    execute(url, "VACUUM ANALYZE");
    execute(url, "CHECKPOINT");
  }

  @Override
  long bytes(String url) throws SQLException {
    return number(url, "SELECT pg_database_size(current_database())");
  }

  /** The bytes of the live rows alone, with no index. Those of a large table are estimated. */
  long rowBytes(String url) throws SQLException {
    String sums =
        """
        SELECT format(
          'SELECT (coalesce(sum(pg_column_size(r.*)), 0) / %2$s)::bigint
           FROM %1$s r TABLESAMPLE SYSTEM (100 * %2$s)',
          relid::regclass, least(1, $pages * 8192.0 / pg_relation_size(relid)))
        FROM pg_stat_user_tables WHERE pg_relation_size(relid) > 0"""
            .replace("$pages", Integer.toString(PAGES_SAMPLED));
    long bytes = 0;
    try (Connection connection = connect(url)) {
      for (String sum : Sql.column(connection, sums)) {
        bytes += Long.parseLong(Sql.column(connection, sum).get(0));
      }
    }
    return bytes;
  }

  /** Rewrites the tables, to find what a byte of live rows takes with its indexes and no waste. */
  double packedBytesARowByte(String url) throws SQLException {
    execute(url, "VACUUM FULL");
    long packed = number(url, "SELECT sum(pg_total_relation_size(relid)) FROM pg_stat_user_tables");
    return (double) packed / (double) rowBytes(url);
  }

  @Override
  long updatesDuring(String url, Callable<?> activity) throws Exception {
    long before = updates(url);
    activity.call();
    return updates(url) - before;
  }

  /** A session reports its statistics late, and at the latest as it ends. */
  private long updates(String url) throws Exception {
    String sessions =
        """
        SELECT count(*) FROM pg_stat_activity
        WHERE datname = current_database() AND backend_type = 'client backend'""";
    Stage.await("the end of the node's sessions", () -> number(url, sessions) == 1);
    return number(url, "SELECT sum(n_tup_upd) FROM pg_stat_user_tables");
  }

  /** Holds a snapshot, as a long report would, until the connection is closed. */
  Connection snapshot(String url) throws SQLException {
    Connection report = connect(url);
    report.setAutoCommit(false);
    report.setTransactionIsolation(Connection.TRANSACTION_REPEATABLE_READ);
    Sql.column(report, "SELECT count(*) FROM pg_class");
    return report;
  }

  /** By its own log. */
  @Override
  long statementsDuring(Callable<?> activity) throws Exception {
    setLogging("all");
    try (FileChannel log = FileChannel.open(server.logs().get(0))) {
      log.position(log.size());
      activity.call();
      return new BufferedReader(Channels.newReader(log, ISO_8859_1))
          .lines()
          .filter(STATEMENT.asPredicate())
          .count();
    } finally {
      setLogging("none");
    }
  }

  private void setLogging(String what) throws SQLException, InterruptedException {
    execute(server.url(), "ALTER SYSTEM SET log_statement = '" + what + "'");
    execute(server.url(), "SELECT pg_reload_conf()");
    Thread.sleep(100);
  }
}
