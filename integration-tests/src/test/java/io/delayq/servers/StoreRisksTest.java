package io.delayq.servers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import io.delayq.app.internal.Stores;
import io.delayq.store.Store;
import io.delayq.store.StoreOptions;
import io.delayq.store.sqlite.SqliteStore;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.sqlite.SQLiteDataSource;
import redis.clients.jedis.Jedis;

/** Each store notices when its server stops being durable. No developer's own server is changed. */
class StoreRisksTest {
  private final StoreOptions options = StoreOptions.defaults().namespace(TestStore.newNamespace());

  @ParameterizedTest
  @ValueSource(strings = {"fsync", "synchronous_commit"})
  void postgresNamesASettingThatIsOff(String setting) throws SQLException {
    String url = throwAway(TestStore.POSTGRES);
    try (Store store = Stores.open(url, options);
        Connection admin = Postgres.connect(url)) {
      assertThat(store.risks()).isEmpty();
      try {
        alterSystem(admin, "SET " + setting + " = off");

        assertThat(await().until(store::risks, risks -> !risks.isEmpty()))
            .singleElement()
            .asString()
            .startsWith(setting + " is off, so");
      } finally {
        alterSystem(admin, "RESET " + setting);
        await().until(store::risks, List::isEmpty);
      }
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"MYSQL", "MARIADB"})
  void mySqlNamesALogThatIsNotFlushedAtCommit(TestStore server) throws SQLException {
    String url = throwAway(server);
    try (Store store = Stores.open(url, options);
        Connection admin = MySqlFamily.connect(url)) {
      assertThat(store.risks()).isEmpty();
      try {
        Sql.execute(admin, "SET GLOBAL innodb_flush_log_at_trx_commit = 2");

        assertThat(store.risks())
            .singleElement()
            .asString()
            .startsWith("innodb_flush_log_at_trx_commit is 2, so");
      } finally {
        Sql.execute(admin, "SET GLOBAL innodb_flush_log_at_trx_commit = 1");
      }
    }
  }

  @Test
  void redisNamesItsEvictionAndItsPersistence() throws IOException {
    try (LocalRedis redis = LocalRedis.start();
        Jedis admin = redis.connect();
        Store store = Stores.open(redis.url(), options)) {
      assertThat(store.risks()).isEmpty();

      admin.configSet("maxmemory-policy", "allkeys-lru");
      admin.configSet("appendfsync", "everysec");

      assertThat(store.risks())
          .map(risk -> risk.replaceFirst(", so .*", ""))
          .containsExactly("maxmemory-policy is allkeys-lru", "appendfsync is everysec");
    }
  }

  @Test
  void aClusterNamesTheMasterThatDiffers() {
    String url = throwAway(TestStore.REDIS_CLUSTER);
    URI master = URI.create(url.replace("+cluster", "").replaceFirst(",.*", ""));
    try (Store store = Stores.open(url, options);
        Jedis admin = new Jedis(master)) {
      try {
        admin.configSet("appendfsync", "no");

        assertThat(store.risks())
            .singleElement()
            .asString()
            .startsWith("on " + master.getHost() + ":" + master.getPort() + ", appendfsync is no");
      } finally {
        admin.configSet("appendfsync", "always");
      }
    }
  }

  @Test
  void sqliteNamesALentPoolThatDoesNotSyncEachCommit(@TempDir Path folder) {
    SQLiteDataSource pool = new SQLiteDataSource();
    pool.setUrl("jdbc:sqlite:" + folder.resolve("jobs.db"));
    pool.setSynchronous("NORMAL");
    try (Store own = SqliteStore.open(folder.resolve("jobs.db"));
        Store lent = SqliteStore.open(pool)) {
      assertThat(own.risks()).isEmpty();
      assertThat(lent.risks()).singleElement().asString().startsWith("synchronous is below FULL");
    }
  }

  private static String throwAway(TestStore store) {
    Server server = SharedServers.OF_THIS_JVM.get(store);
    assumeFalse(server.source().equals(store.variable()), "the server is not ours");
    return server.url();
  }

  private static void alterSystem(Connection admin, String change) throws SQLException {
    Sql.execute(admin, "ALTER SYSTEM " + change);
    Sql.execute(admin, "SELECT pg_reload_conf()");
  }
}
