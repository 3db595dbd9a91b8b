package io.delayq.store.postgres.internal;

import static java.util.Objects.requireNonNull;

import io.delayq.input.InvalidInputException;
import io.delayq.internal.text.ServerUrl;
import java.util.stream.Stream;
import org.postgresql.PGProperty;
import org.postgresql.ds.PGSimpleDataSource;

/** Sets up the PostgreSQL JDBC driver for a store's URL, without connecting. */
public final class PostgresDriver {
  private static final int CONNECT_SECONDS = 5;

  private PostgresDriver() {}

  public static PGSimpleDataSource of(ServerUrl server) {
    server.requireKnownParameters(
        Stream.of(PGProperty.values()).map(PGProperty::getName).toList(),
        ", which the PostgreSQL JDBC driver does not know");
    PGSimpleDataSource driver = new PGSimpleDataSource();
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
    driver.setSocketTimeout(2 * CONNECT_SECONDS);
    driver.setTcpKeepAlive(true);
    server
        .parameters()
        .forEach(
            (name, value) -> driver.setProperty(requireNonNull(PGProperty.forName(name)), value));
    return driver;
  }
}
