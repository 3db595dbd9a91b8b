package io.delayq.benchmarks;

import io.delayq.servers.PrivateStore;
import io.delayq.servers.TestStore;
import java.io.IOException;
import java.util.concurrent.Callable;

/** One database server, on which all systems take their turns. */
abstract class Arena implements AutoCloseable {
  final PrivateStore server;

  Arena(PrivateStore server) {
    this.server = server;
  }

  static Arena start(TestStore kind) throws Exception {
    PrivateStore server = PrivateStore.start(kind);
    return switch (kind) {
      case POSTGRES -> new PostgresArena(server);
      case MYSQL -> new MySqlArena(server);
      case REDIS -> new RedisArena(server);
      case SQLITE -> new SqliteArena(server);
      default -> throw new IllegalArgumentException("nothing is measured on " + kind);
    };
  }

  /** The URL of an empty database. */
  abstract String create() throws Exception;

  abstract void drop(String url) throws Exception;

  /** Does now the housekeeping that would otherwise fall into a trial. */
  void settle(String url) throws Exception {}

  /** What the database takes on disk, or in memory for Redis. */
  abstract long bytes(String url) throws Exception;

  /** How many times a row is updated while this is done. It must close what it connects. */
  long updatesDuring(String url, Callable<?> activity) throws Exception {
    throw new UnsupportedOperationException(server.kind() + " does not count its updates");
  }

  /** How many statements or commands the server gets from its clients while this is done. */
  long statementsDuring(Callable<?> activity) throws Exception {
    throw new UnsupportedOperationException(server.kind() + " does not count its statements");
  }

  @Override
  public void close() throws IOException {
    server.close();
  }
}
