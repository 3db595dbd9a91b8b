package io.delayq.stores;

import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.delayq.DelayQ;
import io.delayq.app.internal.Stores;
import io.delayq.contract.internal.Interposer;
import io.delayq.handler.AsyncHandler;
import io.delayq.handler.Outcome;
import io.delayq.input.InvalidInputException;
import io.delayq.internal.text.ServerUrl;
import io.delayq.job.Job;
import io.delayq.job.NewJob;
import io.delayq.servers.TestStore;
import io.delayq.store.Store;
import io.delayq.store.StoreException;
import io.delayq.store.StoreOptions;
import io.delayq.store.mysql.MySqlStore;
import io.delayq.store.postgres.PostgresStore;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.SQLException;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import javax.sql.DataSource;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** What each SQL server must do, but not through the store's ports alone. */
@ParameterizedClass
@EnumSource(names = {"POSTGRES", "MYSQL", "MARIADB"})
class SqlServersTest {
  private final StoreOptions options = StoreOptions.defaults().namespace(TestStore.newNamespace());
  private final TestStore server;

  SqlServersTest(TestStore server) {
    this.server = server;
  }

  @Test
  void anyTextSurvivesALatin1Database() throws SQLException {
    String latin1 =
        server == TestStore.POSTGRES
            ? "ENCODING 'LATIN1' LOCALE 'C' TEMPLATE template0"
            : "CHARACTER SET latin1";
    Drivers.run(Drivers.of(server), "CREATE DATABASE " + options.namespace() + " " + latin1);
    String text = "Zoë 東京 " + Character.toString(0x1F600);
    AsyncHandler echoes =
        job -> CompletableFuture.completedStage(Outcome.failedForGood(job.bodyAsText()));

    Store store = Stores.open(withDatabase(options.namespace()), options);
    try (DelayQ delayq = DelayQ.builder(store).handleAsync("t", 1, echoes).start()) {
      delayq.enqueue(NewJob.on("t").id("a").body(text).header("X-Text", text));
      Job job =
          await()
              .atMost(ofSeconds(60))
              .until(() -> delayq.find("t", "a").orElseThrow(), j -> j.state().isFinished());

      assertThat(job.lastError()).contains(text);
      assertThat(job.headers()).containsEntry("X-Text", text);
    }
  }

  @Test
  void aWrongPasswordIsNamedAndNotShown() {
    assertRefused(() -> Stores.open(server.url(), options.password("wr0ng-secret")), "password");
  }

  @Test
  void aMissingDatabaseIsNamed() {
    assertRefused(() -> Stores.open(withDatabase("no_such_database"), options), "database");
  }

  @Test
  void aParameterThatTheDriverDoesNotKnowIsNamed() {
    assertRefused(
        () -> Stores.open(withDatabase("x").replaceFirst("(\\?.*)?$", "?sslmod=x"), options),
        "sslmod");
  }

  @Test
  void aServerThatReportsAnOldVersionIsRefused() {
    boolean postgres = server == TestStore.POSTGRES;
    Interposer oldVersion =
        call ->
            call.is("getDatabaseProductVersion")
                ? (postgres ? "9.4.26" : "5.7.44")
                : call.is("getDatabaseMajorVersion") ? (Object) (postgres ? 9 : 5) : call.proceed();
    Interposer connections =
        call ->
            call.is("getMetaData")
                ? oldVersion.proxy(DatabaseMetaData.class, (DatabaseMetaData) call.proceed())
                : call.proceed();
    Interposer source = call -> connections.proxy(Connection.class, (Connection) call.proceed());
    DataSource old = source.proxy(DataSource.class, Drivers.of(server));

    assertRefused(
        () -> (postgres ? PostgresStore.open(old, options) : MySqlStore.open(old, options)).close(),
        "or later");
  }

  private void assertRefused(Runnable open, String cause) {
    String password = ServerUrl.parse(server.url(), Optional.empty(), Optional.empty()).password();
    assertThatThrownBy(open::run)
        .isInstanceOfAny(StoreException.class, InvalidInputException.class)
        .hasMessageContaining(cause)
        .hasMessageNotContainingAny("\n", "wr0ng-secret", ":" + password + "@");
  }

  private String withDatabase(String database) {
    return server.url().replaceFirst("(://[^/]*/)[^?]*", "$1" + database);
  }
}
