package io.delayq.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.delayq.DelayQ;
import io.delayq.app.MainInThisJvm;
import io.delayq.app.internal.Stores;
import io.delayq.encryption.Encryption;
import io.delayq.job.NewJob;
import io.delayq.servers.RedisClients;
import io.delayq.servers.ServerFirst;
import io.delayq.servers.TestStore;
import io.delayq.store.StoreOptions;
import io.delayq.stores.Drivers;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import redis.clients.jedis.UnifiedJedis;

/** A server with keys, and the commands that open its store. */
class EncryptionTest extends EndToEnd {
  private static final String OLD =
      Base64.getEncoder().encodeToString("o".repeat(32).getBytes(UTF_8));
  private static final String NEW =
      Base64.getEncoder().encodeToString("n".repeat(32).getBytes(UTF_8));

  private Map<String, Object> secretive(String id, String delay) {
    Map<String, Object> job = job(id, delay);
    job.putAll(
        Map.of(
            "url",
            receiver.url() + "?secret",
            "headers",
            Map.of("X-Key", "secret key"),
            "body",
            "secret " + id));
    return job;
  }

  private MainInThisJvm run(TestStore store, String... arguments) {
    return MainInThisJvm.run(
        Map.of("DELAYQ_STORE", store.url(), "DELAYQ_NAMESPACE", namespace), arguments);
  }

  /** Every column or field, read with the database's own driver. */
  private String dump(TestStore store) throws SQLException {
    StringBuilder all = new StringBuilder();
    if (store.name().startsWith("REDIS")) {
      try (UnifiedJedis redis = RedisClients.of(store)) {
        for (String key :
            redis.scanIteration(1000, namespace + ":*", "hash").collect(new ArrayList<>())) {
          redis
              .hgetAll(key.getBytes(UTF_8))
              .forEach(
                  (field, value) ->
                      all.append(new String(field, UTF_8)).append(new String(value, UTF_8)));
        }
      }
      return all.toString();
    }
    try (Connection connection = Drivers.of(store).getConnection();
        Statement statement = connection.createStatement()) {
      for (String table : List.of("_job", "_value")) {
        ResultSet rows = statement.executeQuery("SELECT * FROM " + namespace + table);
        while (rows.next()) {
          for (int column = 1; column <= rows.getMetaData().getColumnCount(); column++) {
            Object value = rows.getObject(column);
            all.append(value instanceof byte[] bytes ? new String(bytes, UTF_8) : value);
          }
        }
      }
    }
    return all.toString();
  }

  @ExtendWith(ServerFirst.class)
  @ParameterizedTest
  @EnumSource(names = {"SQLITE", "POSTGRES", "MYSQL", "REDIS"})
  void aStoreInTheClearIsEncryptedBesideALiveServerAndItsDumpThenHasNoSecret(TestStore store)
      throws Exception {
    try (DelayQ earlier =
        DelayQ.builder(Stores.open(store.url(), StoreOptions.defaults().namespace(namespace)))
            .start()) {
      earlier.enqueue(NewJob.on("orders").id("earlier").after(Duration.ofDays(1)).body("secret"));
    }
    receiver.replyWith("secret reply");
    Api api = serve(store, "--encryption-key", OLD).api();
    api.enqueue(secretive("first", "0s"));
    assertThat(api.awaitDone("first").path("result").asText()).isEqualTo("secret reply");
    assertThat(dump(store)).containsOnlyOnce("secret");

    MainInThisJvm rekey = run(store, "rekey", "--encryption-key", OLD);

    assertThat(rekey.status()).as(rekey.err()).isZero();
    assertThat(rekey.out()).endsWith(": 1" + System.lineSeparator());
    assertThat(dump(store)).contains("earlier", "first").doesNotContain("secret");
    assertThat(api.job("earlier").path("body").asText()).isEqualTo("secret");
  }

  @Test
  void aServerWithTheWrongKeySaysSoAndACopyWithNoKeyKeepsTheJobWhole() throws Exception {
    ServerProcess first = serve(TestStore.SQLITE, "--encryption-key", OLD, "--deliver=false");
    first.api().enqueue(secretive("a", "0s"));
    first.kill();
    String oldId = Encryption.withKeys(List.of(OLD)).keyIds().get(0);

    ServerProcess wrong = serve(TestStore.SQLITE, "--encryption-key", NEW);
    Patience.await("the warning")
        .until(
            wrong::log,
            log -> log.contains("goes back to the store: it is encrypted with the key " + oldId));
    Patience.await("the job to be back")
        .until(() -> wrong.api().job("a"), job -> job.path("state").asText().equals("delayed"));
    wrong.kill();
    MainInThisJvm refused = run(TestStore.SQLITE, "rekey", "--encryption-key", NEW);
    assertThat(refused.status()).isEqualTo(1);
    assertThat(refused.err()).contains("Also give the key " + oldId);

    String copy = "sqlite:" + folder.resolve("copy.db");
    assertThat(
            run(TestStore.SQLITE, "copy", "--from", TestStore.SQLITE.url(), "--to", copy).status())
        .isZero();
    Api api =
        serve(TestStore.SQLITE, "--store", copy, "--encryption-key", NEW, "--encryption-key", OLD)
            .api();
    api.post(Api.in("orders", "/jobs/a/retry"), Map.of(), 200);

    assertThat(api.awaitDone("a").path("attempts").asInt()).isEqualTo(1);
    assertThat(api.job("a").path("body").asText()).isEqualTo("secret a");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "not base64!",
        "c2hvcnQ=",
        "0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef"
      })
  void aKeyOfAnotherFormIsRefusedAndNotShown(String key) {
    MainInThisJvm refused = run(TestStore.SQLITE, "rekey", "--encryption-key", key);

    assertThat(refused.status()).isEqualTo(2);
    assertThat(refused.err())
        .contains("--encryption-key", "openssl rand -base64 32")
        .doesNotContain(key);
  }
}
