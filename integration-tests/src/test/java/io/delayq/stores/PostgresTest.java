package io.delayq.stores;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.delayq.DelayQ;
import io.delayq.job.NewJob;
import io.delayq.servers.Postgres;
import io.delayq.servers.PrivateStore;
import io.delayq.servers.Sql;
import io.delayq.servers.TestStore;
import io.delayq.store.Bytes;
import io.delayq.store.NamedValues;
import io.delayq.store.Signals;
import io.delayq.store.Store;
import io.delayq.store.StoreException;
import io.delayq.store.StoreOptions;
import io.delayq.store.postgres.PostgresStore;
import java.net.URI;
import java.sql.Connection;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

/** What only PostgreSQL does. */
class PostgresTest {
  private final StoreOptions options = StoreOptions.defaults().namespace(TestStore.newNamespace());
  private final String url = TestStore.POSTGRES.url();

  @Test
  void hintsResumeAfterTheListeningConnectionIsCut() throws Exception {
    String name = options.namespace();
    String named = url + (url.contains("?") ? "&" : "?") + "ApplicationName=" + name;
    AtomicInteger subscriptions = new AtomicInteger();
    BlockingQueue<String> heard = new LinkedBlockingQueue<>();
    try (Store store = PostgresStore.open(named, options)) {
      Signals.Subscription subscription =
          store.signals().subscribe(heard::add, subscriptions::incrementAndGet);
      await().atMost(ofSeconds(60)).until(() -> subscriptions.get() == 1);

      Drivers.run(
          Drivers.of(TestStore.POSTGRES),
          "SELECT count(pg_terminate_backend(pid)) FROM pg_stat_activity WHERE query LIKE 'LISTEN%'"
              + (" AND application_name = '" + name + "'"));
      await().atMost(ofSeconds(60)).until(() -> subscriptions.get() == 2);
      store.signals().publish("hello");

      assertThat(heard.poll(60, TimeUnit.SECONDS)).isEqualTo("hello");
      subscription.close();
    }
  }

  @Test
  void ofSeveralHostsTheOneThatTakesWritesIsUsed() throws Exception {
    try (PrivateStore standby = PrivateStore.start(TestStore.POSTGRES);
        PrivateStore primary = PrivateStore.start(TestStore.POSTGRES)) {
      try (Connection connection = Postgres.connect(standby.url())) {
        Sql.execute(connection, "ALTER ROLE CURRENT_USER SET default_transaction_read_only = on");
      }
      Store store = PostgresStore.open(urlOfBoth(standby, primary), options);

      try (DelayQ delayq = DelayQ.builder(store).start()) {
        assertThat(delayq.enqueue(NewJob.on("orders")).created()).isTrue();
      }
    }
  }

  @Test
  void aPrimaryThatIsDemotedAndKeepsItsConnectionsIsLeft() throws Exception {
    try (PrivateStore old = PrivateStore.start(TestStore.POSTGRES);
        PrivateStore next = PrivateStore.start(TestStore.POSTGRES);
        Store successor = PostgresStore.open(next.url(), options);
        Store store = PostgresStore.open(urlOfBoth(old, next), options)) {
      try (Connection connection = Postgres.connect(old.url())) {
        Sql.execute(connection, "ALTER SYSTEM SET default_transaction_read_only = on");
        Sql.execute(connection, "SELECT pg_reload_conf()");
      }
      NamedValues.Value value = new NamedValues.Value(1, Bytes.EMPTY);
      AtomicInteger names = new AtomicInteger();

      await()
          .atMost(ofSeconds(60))
          .ignoreException(StoreException.class)
          .until(
              () -> {
                String name = "value-" + names.incrementAndGet();
                return store.swap(name, null, value) && successor.value(name).isPresent();
              });
    }
  }

  @Test
  void aBusyNodeVacuumsItsTableWithoutAutovacuum() throws Exception {
    String table = options.namespace() + "_job";
    String vacuums = "SELECT vacuum_count FROM pg_stat_user_tables WHERE relname = '" + table + "'";
    List<NewJob> jobs = Collections.nCopies(1000, NewJob.on("orders"));
    try (Connection connection = Postgres.connect(url);
        DelayQ delayq =
            DelayQ.builder(PostgresStore.open(url, options))
                .handle("orders", 4, job -> {})
                .start()) {
      Sql.execute(connection, "ALTER TABLE " + table + " SET (autovacuum_enabled = false)");

      await()
          .atMost(ofMinutes(2))
          .pollInterval(ofMillis(100))
          .untilAsserted(
              () -> {
                delayq.enqueueAll(jobs);
                assertThat(Sql.column(connection, vacuums)).doesNotContain("0").hasSize(1);
              });
    }
  }

  private static String urlOfBoth(PrivateStore first, PrivateStore second) {
    URI uri = URI.create(first.url());
    return second.url().replace("@", "@" + uri.getHost() + ":" + uri.getPort() + ",");
  }
}
