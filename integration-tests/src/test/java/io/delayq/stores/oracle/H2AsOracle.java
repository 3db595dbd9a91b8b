package io.delayq.stores.oracle;

import io.delayq.contract.internal.Interposer;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Pattern;
import javax.sql.DataSource;
import org.h2.api.ErrorCode;
import org.h2.jdbcx.JdbcDataSource;

/** H2 in Oracle mode, and the shims for what it lacks. It records statements before the shims. */
final class H2AsOracle implements AutoCloseable {
  private static final List<Map.Entry<String, String>> REWRITES =
      List.of(
          Map.entry("(?s)PCTFREE .*| INITRANS \\d+", ""),
          Map.entry("^LOCK TABLE .* MODE", "SELECT id FROM any_lock FOR UPDATE"),
          Map.entry("^WITH ", "WITH RECURSIVE "),
          // H2 takes every column of a recursive query for text.
          Map.entry("\\bt\\.topic\\b", "CAST($0 AS VARBINARY)"),
          Map.entry("sys_extract_utc\\(systimestamp\\)", "localtimestamp"),
          // Oracle's seconds have a fraction.
          Map.entry(
              "extract\\(SECOND FROM (\\w+)\\)", "$0 + extract(MILLISECOND FROM $1) / 1000.0"),
          Map.entry(
              "^UPDATE \\(SELECT .*?\\* FROM (.*) WHERE (.*)\\) SET (.*)",
              "UPDATE $1 SET $3 WHERE $2"));

  private static final Map<Integer, Integer> ERRORS =
      Map.of(
          ErrorCode.DUPLICATE_KEY_1,
          1,
          ErrorCode.LOCK_TIMEOUT_1,
          54,
          ErrorCode.DEADLOCK_1,
          60,
          ErrorCode.TABLE_OR_VIEW_NOT_FOUND_1,
          942,
          // What H2 says instead if the table has appeared by the time it words the error.
          ErrorCode.TABLE_OR_VIEW_NOT_FOUND_WITH_CANDIDATES_2,
          942,
          ErrorCode.TABLE_OR_VIEW_ALREADY_EXISTS_1,
          955,
          ErrorCode.INDEX_ALREADY_EXISTS_1,
          955,
          ErrorCode.STATEMENT_WAS_CANCELED,
          1013);

  private final JdbcDataSource h2 = new JdbcDataSource();
  private final Set<Sent> sent = ConcurrentHashMap.newKeySet();

  /** Stands in for autonomous transactions, and keeps the database alive. */
  private final Connection apart;

  H2AsOracle() throws SQLException {
    h2.setURL("jdbc:h2:mem:" + UUID.randomUUID() + ";MODE=Oracle;TIME ZONE=UTC;LOCK_TIMEOUT=60000");
    apart = h2.getConnection();
    try (Statement statement = apart.createStatement()) {
      statement.execute("CREATE TABLE any_lock AS SELECT 1 id");
    }
  }

  DataSource dataSource() {
    return dataSource(19);
  }

  /** Connections that say they lead to this version of Oracle. */
  DataSource dataSource(int version) {
    Interposer source =
        call -> call.is("getConnection") ? shimmed(h2.getConnection(), version) : call.proceed();
    return source.proxy(DataSource.class, h2);
  }

  Set<Sent> sent() {
    return sent;
  }

  private Connection shimmed(Connection connection, int version) {
    Interposer shims =
        call -> {
          if (call.is("getMetaData")) {
            return oracle(version).proxy(DatabaseMetaData.class, connection.getMetaData());
          }
          return call.is("prepareStatement")
              ? withOracleErrors(() -> prepare(connection, (String) call.argument()))
              : call.proceed();
        };
    return shims.proxy(Connection.class, connection);
  }

  private static Interposer oracle(int version) {
    return call -> {
      if (call.is("getDatabaseProductName")) {
        return "Oracle";
      }
      if (call.is("getDatabaseProductVersion")) {
        return "Oracle Database %1$dc\nVersion %1$d.3.0.0.0".formatted(version);
      }
      return call.is("getDatabaseMajorVersion") ? version : call.proceed();
    };
  }

  private PreparedStatement prepare(Connection connection, String sql) throws SQLException {
    Optional<String> autonomous = Sent.executedBy(sql);
    Connection runner = autonomous.isPresent() && !connection.isClosed() ? apart : connection;
    PreparedStatement statement;
    try {
      statement = runner.prepareStatement(rewrite(autonomous.orElse(sql)));
    } catch (SQLException refused) {
      sent.add(Sent.of(sql, 0, 0));
      throw refused;
    }
    Interposer records =
        call -> {
          if (call.is("execute") || call.is("executeQuery") || call.is("executeBatch")) {
            sent.add(Sent.of(sql, statement.getFetchSize(), statement.getMaxRows()));
          }
          return withOracleErrors(call::proceed);
        };
    return records.proxy(PreparedStatement.class, statement);
  }

  private static String rewrite(String sql) {
    // Numbered, so that clauses can change places.
    AtomicInteger marks = new AtomicInteger();
    String text =
        Pattern.compile("\\?").matcher(sql).replaceAll(m -> "?" + marks.incrementAndGet());
    for (Map.Entry<String, String> rewrite : REWRITES) {
      text = text.replaceAll(rewrite.getKey(), rewrite.getValue());
    }
    return text;
  }

  private interface Step {
    Object run() throws Throwable;
  }

  private static Object withOracleErrors(Step step) throws Throwable {
    try {
      return step.run();
    } catch (SQLException e) {
      int code = ERRORS.getOrDefault(e.getErrorCode(), e.getErrorCode());
      throw new SQLException(e.getMessage(), e.getSQLState(), code, e);
    }
  }

  @Override
  public void close() throws SQLException {
    apart.close();
  }
}
