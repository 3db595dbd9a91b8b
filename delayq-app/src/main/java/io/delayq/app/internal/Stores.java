package io.delayq.app.internal;

import io.delayq.input.InvalidInputException;
import io.delayq.internal.text.Texts;
import io.delayq.store.Store;
import io.delayq.store.StoreException;
import io.delayq.store.StoreOptions;
import io.delayq.store.mysql.MySqlStore;
import io.delayq.store.mysql.internal.MySqlLegacySource;
import io.delayq.store.oracle.OracleStore;
import io.delayq.store.postgres.PostgresStore;
import io.delayq.store.postgres.internal.PostgresLegacySource;
import io.delayq.store.redis.RedisOptions;
import io.delayq.store.redis.RedisStore;
import io.delayq.store.sql.internal.legacy.LegacySource;
import io.delayq.store.sqlite.SqliteStore;
import io.delayq.testing.InMemoryStore;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Chooses a store by its URL. */
public final class Stores {
  private enum Kind {
    SQLITE,
    POSTGRES,
    MYSQL,
    ORACLE,
    REDIS,
    MEMORY
  }

  private record Scheme(String prefix, Kind kind) {}

  private static final List<Scheme> SCHEMES =
      List.of(
          new Scheme("sqlite:", Kind.SQLITE),
          new Scheme("jdbc:sqlite:", Kind.SQLITE),
          new Scheme("postgres://", Kind.POSTGRES),
          new Scheme("postgresql://", Kind.POSTGRES),
          new Scheme("jdbc:postgresql:", Kind.POSTGRES),
          new Scheme("mysql://", Kind.MYSQL),
          new Scheme("jdbc:mysql://", Kind.MYSQL),
          new Scheme("mariadb://", Kind.MYSQL),
          new Scheme("jdbc:mariadb://", Kind.MYSQL),
          new Scheme("jdbc:oracle:thin:", Kind.ORACLE),
          new Scheme("redis://", Kind.REDIS),
          new Scheme("rediss://", Kind.REDIS),
          new Scheme("redis+cluster://", Kind.REDIS),
          new Scheme("rediss+cluster://", Kind.REDIS),
          new Scheme("redis+sentinel://", Kind.REDIS),
          new Scheme("rediss+sentinel://", Kind.REDIS),
          new Scheme("memory:", Kind.MEMORY));

  /** Only what is surely a scheme is shown: the start of {@code app:secret@db} is not. */
  private static final Pattern SHOWABLE = Pattern.compile("(jdbc:)?[\\w+.-]+:(//|(?=[^@]*$))");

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
    return switch (find(url).orElseThrow(() -> unknown(url))) {
      case SQLITE -> SqliteStore.open(url, options);
      case POSTGRES -> PostgresStore.open(url, options);
      case MYSQL -> MySqlStore.open(url, options);
      case ORACLE -> OracleStore.open(url, options);
      case REDIS -> RedisStore.open(url, options, redis);
      case MEMORY -> new InMemoryStore();
    };
  }

  /** The SQL for the URL's kind of store, if that has a schema. Nothing is opened. */
  public static Optional<String> schemaSql(String url, StoreOptions options) {
    return switch (find(url).orElseThrow(() -> unknown(url))) {
      case SQLITE -> Optional.of(SqliteStore.schemaSql(options));
      case POSTGRES -> Optional.of(PostgresStore.schemaSql(options));
      case MYSQL -> Optional.of(MySqlStore.schemaSql(options));
      case ORACLE -> Optional.of(OracleStore.schemaSql(options));
      case REDIS, MEMORY -> Optional.empty();
    };
  }

  /** The database that holds a classic table. Nothing is opened. */
  public static LegacySource legacySource(String url) {
    Optional<Kind> kind = find(url);
    if (kind.equals(Optional.of(Kind.POSTGRES))) {
      return new PostgresLegacySource(url);
    }
    if (kind.equals(Optional.of(Kind.MYSQL))) {
      return new MySqlLegacySource(url);
    }
    throw new InvalidInputException("store", "must be a postgres://, mysql:// or mariadb:// URL");
  }

  private static Optional<Kind> find(String url) {
    return SCHEMES.stream()
        .filter(scheme -> url.startsWith(scheme.prefix()))
        .map(Scheme::kind)
        .findFirst();
  }

  private static InvalidInputException unknown(String url) {
    Matcher scheme = SHOWABLE.matcher(url);
    String fault =
        scheme.lookingAt()
            ? "has the unknown scheme " + Texts.quote(scheme.group())
            : "has no scheme";
    List<String> known = SCHEMES.stream().map(Scheme::prefix).toList();
    return new InvalidInputException(
        "store", fault + "; its URL must start with one of " + String.join(" ", known));
  }
}
