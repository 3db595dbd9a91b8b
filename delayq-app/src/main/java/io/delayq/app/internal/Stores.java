package io.delayq.app.internal;

import io.delayq.input.InvalidInputException;
import io.delayq.internal.text.ServerUrl;
import io.delayq.internal.text.StoreKind;
import io.delayq.store.Store;
import io.delayq.store.StoreException;
import io.delayq.store.StoreOptions;
import io.delayq.store.mysql.MySqlStore;
import io.delayq.store.mysql.internal.MySqlDriver;
import io.delayq.store.oracle.OracleStore;
import io.delayq.store.postgres.PostgresStore;
import io.delayq.store.postgres.internal.PostgresDriver;
import io.delayq.store.redis.RedisOptions;
import io.delayq.store.redis.RedisStore;
import io.delayq.store.sql.internal.legacy.LegacySource;
import io.delayq.store.sqlite.SqliteStore;
import io.delayq.testing.InMemoryStore;
import java.util.Optional;

/** Chooses a store by its URL. */
public final class Stores {
  private Stores() {}

  /**
   * Opens the store that the URL names.
   *
   * @throws InvalidInputException if no store has that scheme
   * @throws StoreException if the store cannot be opened
   */
  public static Store open(String url, StoreOptions options) {
    return open(url, options, RedisOptions.defaults());
  }

  /** The same, with the options that apply if the store is Redis. */
  public static Store open(String url, StoreOptions options, RedisOptions redis) {
    return switch (StoreKind.of(url)) {
      case SQLITE -> SqliteStore.open(url, options);
      case POSTGRES -> PostgresStore.open(url, options);
      case MYSQL -> MySqlStore.open(url, options);
      case ORACLE -> OracleStore.open(url, options);
      case REDIS -> RedisStore.open(url, options, redis);
      case MEMORY -> new InMemoryStore();
    };
  }

  /** Whether the URL names the store that ends with the process. */
  public static boolean isInMemory(String url) {
    return StoreKind.MEMORY.matches(url);
  }

  /** The SQL for the URL's kind of store, if that has a schema. Nothing is opened. */
  public static Optional<String> schemaSql(String url, StoreOptions options) {
    return switch (StoreKind.of(url)) {
      case SQLITE -> Optional.of(SqliteStore.schemaSql(options));
      case POSTGRES -> Optional.of(PostgresStore.schemaSql(options));
      case MYSQL -> Optional.of(MySqlStore.schemaSql(options));
      case ORACLE -> Optional.of(OracleStore.schemaSql(options));
      case REDIS, MEMORY -> Optional.empty();
    };
  }

  /** The database that holds a classic table. Nothing is opened. */
  public static LegacySource legacySource(String url) {

    boolean mysql = StoreKind.MYSQL.matches(url);
    if (!mysql && !StoreKind.POSTGRES.matches(url)) {
      throw new InvalidInputException("store", "must be a postgres://, mysql:// or mariadb:// URL");
    }
    ServerUrl server = ServerUrl.parse(url, Optional.empty(), Optional.empty());
    return new LegacySource(
        server, mysql ? MySqlDriver.of(server) : PostgresDriver.of(server), mysql);
  }
}
