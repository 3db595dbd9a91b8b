package io.delayq.spring.internal;

import io.delayq.internal.text.StoreKind;
import io.delayq.store.Store;
import io.delayq.store.StoreException;
import io.delayq.store.StoreOptions;
import io.delayq.store.mysql.MySqlStore;
import io.delayq.store.oracle.OracleStore;
import io.delayq.store.postgres.PostgresStore;
import io.delayq.store.redis.RedisOptions;
import io.delayq.store.redis.RedisStore;
import io.delayq.store.sqlite.SqliteStore;
import io.delayq.testing.InMemoryStore;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Locale;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.springframework.core.env.Environment;
import org.springframework.util.ClassUtils;

/** Opens the store that the properties or the application's database call for. */
record StoreOpener(DelayQProperties properties, Environment environment) {
  Store open(JobsDatabase database) {
    String url = properties.store();
    if (url != null) {
      return open(url, properties.storeUser(), properties.storePassword());
    }
    if (database.pool() != null) {
      return open(database.pool());
    }
    // Without Boot's JDBC starter, these properties make no DataSource.
    url = environment.getProperty("spring.datasource.url");
    if (url == null) {
      throw new IllegalStateException(
          "DelayQ needs a store: give the application a DataSource, or set delayq.store");
    }
    return open(
        url,
        environment.getProperty("spring.datasource.username"),
        environment.getProperty("spring.datasource.password"));
  }

  private Store open(String url, @Nullable String user, @Nullable String password) {
    StoreKind kind = StoreKind.of(url);
    StoreOptions options = optionsFor(kind);
    options = user == null ? options : options.user(user);
    options = password == null ? options : options.password(password);
    return switch (kind) {
      case POSTGRES -> PostgresStore.open(url, options);
      case MYSQL -> MySqlStore.open(url, options);
      case ORACLE -> OracleStore.open(url, options);
      case SQLITE -> SqliteStore.open(url, options);
      case REDIS -> openRedis(url, options);
      case MEMORY -> new InMemoryStore();
    };
  }

  private Store open(DataSource pool) {
    String product = productOf(pool);
    return switch (product) {
      case "PostgreSQL" -> PostgresStore.open(pool, optionsFor(StoreKind.POSTGRES));
      case "MySQL", "MariaDB" -> MySqlStore.open(pool, optionsFor(StoreKind.MYSQL));
      case "Oracle" -> OracleStore.open(pool, optionsFor(StoreKind.ORACLE));
      case "SQLite" -> SqliteStore.open(pool, optionsFor(StoreKind.SQLITE));
      default ->
          throw new IllegalStateException(
              "DelayQ has no store for "
                  + product
                  + ": set delayq.store, or put @DelayQTest on a test");
    };
  }

  private Store openRedis(String url, StoreOptions options) {
    DelayQProperties.Redis given = properties.redis();
    RedisOptions redis =
        RedisOptions.defaults().replicas(given.replicas()).allowEviction(given.allowEviction());
    return RedisStore.open(
        url, options, given.buckets() == null ? redis : redis.buckets(given.buckets()));
  }

  /** Fails if the application lacks that store's module, before any class of it is loaded. */
  private StoreOptions optionsFor(StoreKind kind) {
    String module = kind.name().toLowerCase(Locale.ROOT);
    if (kind != StoreKind.MEMORY
        && !ClassUtils.isPresent(
            "io.delayq.store." + module + ".package-info", StoreOpener.class.getClassLoader())) {
      throw new IllegalStateException(
          "DelayQ needs the dependency io.delayq:delayq-store-" + module + " for this database");
    }
    return StoreOptions.defaults().namespace(properties.namespace()).migrate(properties.migrate());
  }

  private static String productOf(DataSource pool) {
    try (Connection connection = pool.getConnection()) {
      return connection.getMetaData().getDatabaseProductName();
    } catch (SQLException e) {
      throw new StoreException("the DataSource gave no connection: " + e.getMessage(), e);
    }
  }
}
