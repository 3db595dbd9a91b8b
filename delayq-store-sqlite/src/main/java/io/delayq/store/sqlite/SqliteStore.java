package io.delayq.store.sqlite;

import static java.time.Duration.ofSeconds;

import io.delayq.input.InvalidInputException;
import io.delayq.internal.text.Texts;
import io.delayq.store.Store;
import io.delayq.store.StoreException;
import io.delayq.store.StoreOptions;
import io.delayq.store.sql.internal.Migrations;
import io.delayq.store.sql.internal.Pools;
import io.delayq.store.sql.internal.SchemaBehindException;
import io.delayq.store.sql.internal.SqlStore;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.sql.DataSource;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteDataSource;

/** Opens a store in a SQLite file, which processes on one host may share. */
public final class SqliteStore {
  private static final Pattern URL = Pattern.compile("(?is)(?:jdbc:)?sqlite:(?://)?(.*)");
  private static final Duration LOCK_WAIT = ofSeconds(10);
  private static final Duration GIVING_WAY = ofSeconds(2);

  private SqliteStore() {}

  /** The SQL that creates or upgrades the schema of the options' namespace, to apply yourself. */
  public static String schemaSql(StoreOptions options) {
    return Migrations.sql(new SqliteDialect(), options);
  }

  /** Opens the file, and creates it and its schema if need be. */
  public static Store open(Path file) {
    return open(file, StoreOptions.defaults());
  }

  /** Opens the file that {@code sqlite:PATH} or {@code jdbc:sqlite:PATH} names. */
  public static Store open(String url, StoreOptions options) {
    return open(file(url), options);
  }

  /** As {@link #open(DataSource, StoreOptions)}, with the default options. */
  public static Store open(DataSource pool) {
    return open(pool, StoreOptions.defaults());
  }

  /**
   * Uses the caller's pool, which is never closed, and puts its file into WAL mode if the driver is
   * 3.51.3 or later. Its connections need a busy time-out, and {@code synchronous=FULL} for jobs to
   * survive a power cut.
   */
  public static Store open(DataSource pool, StoreOptions options) {
    String where = "the SQLite database";
    WriteAheadLog.enable(pool, where, LOCK_WAIT);
    return open(Pools.lent(pool), fileOf(pool, where), options);
  }

  /** Opens the file with these options. */
  public static Store open(Path file, StoreOptions options) {
    SQLiteConfig config = new SQLiteConfig();
    config.setSynchronous(SQLiteConfig.SynchronousMode.FULL);
    // On macOS a plain fsync leaves the data in the drive's cache.
    config.enableFullSync(true);
    config.setBusyTimeout((int) LOCK_WAIT.toMillis());
    config.setGetGeneratedKeys(false);
    config.setJournalSizeLimit(64 << 20);
    SQLiteDataSource driver = new SQLiteDataSource(config);
    driver.setUrl("jdbc:sqlite:" + file.toAbsolutePath().toUri());
    String where = "the SQLite file " + Texts.oneLine(file.toAbsolutePath().toString());
    if (!options.migrates() && !Files.exists(file)) {
      throw SchemaBehindException.absent(where, options.namespace());
    }
    File real = withoutLinks(file, where);
    // Even opening takes room, for the WAL's index.
    new Headroom(real).releaseIfNeeded();
    WriteAheadLog.enable(driver, where, LOCK_WAIT);
    return open(Pools.withOneWriter(driver, LOCK_WAIT), real, options);
  }

  private static Store open(Pools pools, File file, StoreOptions options) {
    FileDialect dialect = new FileDialect(new RightOfWay(file, GIVING_WAY), new Headroom(file));
    return SqlStore.open(pools, dialect, options);
  }

  /** SQLite keeps its own files beside this one, however a process names it. */
  private static File withoutLinks(Path file, String where) {
    try {
      return file.toFile().getCanonicalFile();
    } catch (IOException e) {
      throw new StoreException("cannot open " + where + ": " + e.getMessage(), e);
    }
  }

  private static File fileOf(DataSource pool, String where) {
    try (Connection connection = pool.getConnection();
        Statement statement = connection.createStatement();
        ResultSet main = statement.executeQuery("PRAGMA database_list")) {
      main.next();
      return new File(main.getString("file"));
    } catch (SQLException e) {
      throw Pools.cannotOpen(where, e);
    }
  }

  static Path file(String url) {
    Matcher parts = URL.matcher(url);
    String path = parts.matches() ? parts.group(1) : "";
    if (path.isBlank() || path.startsWith(":") || path.startsWith("file:") || path.contains("?")) {
      throw new InvalidInputException(
          "store", "must be sqlite: and a file's path with no parameters, or memory: for no file");
    }
    try {
      return Path.of(path);
    } catch (InvalidPathException e) {
      throw new InvalidInputException("store", "has no valid path: " + e.getReason());
    }
  }
}
