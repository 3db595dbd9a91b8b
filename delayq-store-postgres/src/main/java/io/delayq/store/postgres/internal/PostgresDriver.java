package io.delayq.store.postgres.internal;

import static java.util.Objects.requireNonNull;

import io.delayq.input.InvalidInputException;
import io.delayq.internal.text.ServerUrl;
import io.delayq.store.sql.internal.Parameters;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Map;
import java.util.Properties;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.postgresql.Driver;
import org.postgresql.PGProperty;
import org.postgresql.ds.PGSimpleDataSource;

/** Sets up the PostgreSQL JDBC driver for a store's URL, without connecting. */
public final class PostgresDriver {
  private static final int CONNECT_SECONDS = 5;
  private static final int ANSWER_SECONDS = 10;

  /** With the words of libpq, Prisma and node-postgres, and the marks of Vercel's URLs. */
  private static final Parameters PARAMETERS =
      new Parameters(
              "the PostgreSQL JDBC driver",
              Stream.of(PGProperty.values()).map(PGProperty::getName).toList())
          .reading("schema", name -> Map.of("currentSchema", identifier(name)))
          .reading("search_path", path -> Map.of("currentSchema", path))
          .reading("fallback_application_name", name -> Map.of("ApplicationName", name))
          .choosing("pgbouncer", Map.of("true", Map.of("prepareThreshold", "0"), "false", Map.of()))
          .choosing(
              "sslaccept",
              Map.of("strict", Map.of("sslmode", "verify-full"), "accept_invalid_certs", Map.of()))
          .choosing(
              "keepalives",
              Map.of("1", Map.of("tcpKeepAlive", "true"), "0", Map.of("tcpKeepAlive", "false")))
          .choosing(
              "load_balance_hosts",
              Map.of("random", Map.of("loadBalanceHosts", "true"), "disable", Map.of()))
          .choosing(
              "target_session_attrs",
              Map.of(
                  "any", Map.of("targetServerType", "any"),
                  "read-write", Map.of("targetServerType", "primary"),
                  "primary", Map.of("targetServerType", "primary"),
                  "read-only", Map.of("targetServerType", "secondary"),
                  "standby", Map.of("targetServerType", "secondary"),
                  "prefer-standby", Map.of("targetServerType", "preferSecondary")))
          .ignoring("connection_limit", "pool_timeout", "pool", "statement_cache_size")
          .ignoring("keepalives_idle", "keepalives_interval", "keepalives_count")
          .ignoring("client_encoding", "encoding", "charset", "useUnicode", "characterEncoding")
          .ignoring("timezone", "serverVersion", "uselibpqcompat", "supa", "workaround");

  private PostgresDriver() {}

  public static PGSimpleDataSource of(ServerUrl server) {
    Map<String, String> parameters = parameters(server);
    PGSimpleDataSource driver = new Direct();
    try {
      driver.setUrl("jdbc:postgresql://" + server.location());
    } catch (IllegalArgumentException e) {
      throw new InvalidInputException(
          "store", "has a host or a database name that PostgreSQL does not take");
    }
    driver.setUser(server.user());
    driver.setPassword(server.password());
    driver.setApplicationName("delayq");
    driver.setConnectTimeout(CONNECT_SECONDS);
    driver.setSocketTimeout(ANSWER_SECONDS);
    driver.setSslResponseTimeout(1000 * ANSWER_SECONDS);
    driver.setTcpKeepAlive(true);
    parameters.forEach(
        (name, value) -> driver.setProperty(requireNonNull(PGProperty.forName(name)), value));
    return driver;
  }

  /** What the URL asks for, in the driver's words. */
  public static Map<String, String> parameters(ServerUrl server) {
    Map<String, String> parameters = PARAMETERS.of(server);
    Tls.settle(parameters);
    return parameters;
  }

  /** Prisma's name is exact, and a search path folds the case of one that has no quotes. */
  private static String identifier(String name) {
    return name.matches("[a-z_][a-z\\d_]*") ? name : '"' + name.replace("\"", "\"\"") + '"';
  }

  /** Does without {@code DriverManager}, which would first load every driver on the class path. */
  private static final class Direct extends PGSimpleDataSource {
    private static final long serialVersionUID = 1L;

    @Override
    public Connection getConnection(@Nullable String user, @Nullable String password)
        throws SQLException {
      Properties login = new Properties();
      PGProperty.USER.set(login, user);
      PGProperty.PASSWORD.set(login, password);
      return requireNonNull(new Driver().connect(getUrl(), login));
    }
  }
}
