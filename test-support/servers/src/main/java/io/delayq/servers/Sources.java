package io.delayq.servers;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Map;
import java.util.function.BooleanSupplier;

/** Gets a server from the first source that has one: the environment, Docker, a local process. */
final class Sources {
  private final Map<String, String> environment;
  private final BooleanSupplier dockerAnswers;

  Sources(Map<String, String> environment, BooleanSupplier dockerAnswers) {
    this.environment = environment;
    this.dockerAnswers = dockerAnswers;
  }

  Server provide(TestStore store) throws Exception {
    return switch (store) {
      case MEMORY -> new Server("memory:", "in process", "Java " + Runtime.version(), () -> {});
      case SQLITE -> sqliteIn(Sandbox.inMemory());
      case POSTGRES -> provide(store, new Postgres());
      case MYSQL -> provide(store, new MySql());
      case MARIADB -> provide(store, new MariaDb());
      case ORACLE -> provide(store, new Oracle());
      case REDIS -> provide(store, new Redis());
      case REDIS_CLUSTER -> provide(store, new RedisCluster());
      case REDIS_SENTINEL -> provide(store, new RedisSentinel());
    };
  }

  private Server provide(TestStore store, Product product) throws Exception {
    String given = environment.getOrDefault(store.variable(), "");
    if (!given.isEmpty()) {
      return new Server(
          given,
          store.variable(),
          product.version(given),
          () -> product.drop(given, Namespaces.PREFIX));
    }
    if (product.runsInContainer() && dockerAnswers.getAsBoolean()) {
      String url = product.startContainer();
      return new Server(url, "Testcontainers", product.version(url), () -> {});
    }
    return startIn(Sandbox.inMemory(), product);
  }

  /** A SQLite file in the sandbox, which closes with it. */
  static Server sqliteIn(Sandbox sandbox) throws Exception {
    return in(sandbox, "temporary file", Sources::sqliteFile, Sources::sqliteVersion);
  }

  /** Local processes in the sandbox, which closes with them. */
  static Server startIn(Sandbox sandbox, Product product) throws Exception {
    return in(sandbox, "local process", product::startIn, product::version);
  }

  private static Server in(
      Sandbox sandbox, String source, Step<Sandbox> start, Step<String> version) throws Exception {
    try {
      String url = start.apply(sandbox);
      return new Server(url, source, version.apply(url), sandbox);
    } catch (Exception e) {
      sandbox.close();
      throw e;
    }
  }

  private static String sqliteFile(Sandbox sandbox) {
    return "sqlite:" + sandbox.resolve("delayq.db");
  }

  private static String sqliteVersion(String url) throws SQLException {
    // Not the tests' file: a store should be the one to create that.
    try (Connection connection = DriverManager.getConnection("jdbc:sqlite::memory:")) {
      return "SQLite " + Sql.column(connection, "SELECT sqlite_version()").get(0);
    }
  }

  private interface Step<T> {
    String apply(T input) throws Exception;
  }
}
