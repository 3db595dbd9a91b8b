package io.delayq.benchmarks;

import io.delayq.servers.PrivateStore;
import io.delayq.servers.Sql;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;

/** A SQLite file. */
final class SqliteArena extends Arena {
  SqliteArena(PrivateStore server) {
    super(server);
  }

  @Override
  String create() throws IOException {
    // A trial that failed has left its jobs.
    drop(server.url());
    return server.url();
  }

  @Override
  void drop(String url) throws IOException {
    for (String suffix : List.of("", "-wal", "-shm")) {
      Files.deleteIfExists(Path.of(fileOf(url) + suffix));
    }
  }

  @Override
  void settle(String url) throws SQLException {
    try (Connection connection = DriverManager.getConnection("jdbc:" + url)) {
      Sql.execute(connection, "PRAGMA wal_checkpoint(TRUNCATE)");
    }
  }

  @Override
  long bytes(String url) throws IOException {
    return Files.size(Path.of(fileOf(url)));
  }

  private static String fileOf(String url) {
    return url.substring("sqlite:".length());
  }
}
