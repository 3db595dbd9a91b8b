package io.delayq.e2e;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.delayq.DelayQ;
import io.delayq.app.MainInThisJvm;
import io.delayq.app.internal.Stores;
import io.delayq.job.JobState;
import io.delayq.job.NewJob;
import io.delayq.servers.TestStore;
import io.delayq.store.StoreOptions;
import io.delayq.stores.Drivers;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class MigrateTest {
  private final String namespace = TestStore.newNamespace();
  private final StoreOptions unmigrated =
      StoreOptions.defaults().namespace(namespace).migrate(false);
  @TempDir Path folder;

  @ParameterizedTest
  @EnumSource(names = {"SQLITE", "POSTGRES", "MYSQL", "MARIADB"})
  void thePrintedSqlAppliedTwiceGivesAStoreThatWorks(TestStore store) throws Exception {
    String sql = migrate(store.url(), "--print").out();
    assertThatThrownBy(() -> Stores.open(store.url(), unmigrated))
        .hasMessageContainingAll(namespace, "no schema", "delayq migrate --print");

    try (Connection connection =
            store == TestStore.SQLITE
                ? DriverManager.getConnection("jdbc:" + store.url())
                : Drivers.of(store).getConnection();
        Statement statement = connection.createStatement()) {
      for (String each : (sql + sql).strip().split(";\n", -1)) {
        statement.execute(each);
      }
    }

    try (DelayQ delayq =
        DelayQ.builder(Stores.open(store.url(), unmigrated)).handle("t", 1, job -> {}).start()) {
      delayq.enqueue(NewJob.on("t").id("a"));
      Patience.await("the job to run")
          .until(() -> delayq.find("t", "a").orElseThrow().state() == JobState.DONE);
    }
  }

  @Test
  void itCreatesASqliteFileThatIsMissing() {
    assertThat(migrate("sqlite:" + folder.resolve("new.db")).out()).contains("created format 1");
    assertThat(folder.resolve("new.db")).exists();
  }

  @ParameterizedTest
  @EnumSource(names = {"SQLITE", "POSTGRES", "MYSQL"})
  void itSaysWhatItFoundAndDid(TestStore store) {
    assertThat(migrate(store.url()).out())
        .contains(namespace, "found no schema, and created format 1");
    assertThat(migrate(store.url()).out()).contains("up to date");
    assertThat(migrate(store.url(), "--json").out()).contains("\"schema\":\"current\"");
    Stores.open(store.url(), unmigrated).close();
  }

  @Test
  void printingCreatesNoFile() {
    assertThat(migrate("sqlite:" + folder.resolve("new.db"), "--print").out())
        .contains(namespace + "_job");
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void oraclesScriptNeedsOnlyTheSchemeAndCommits() {
    assertThat(migrate("jdbc:oracle:thin:", "--print").out())
        .contains("CREATE TABLE " + namespace + "_job")
        .endsWith("\nCOMMIT;\n");
  }

  @ParameterizedTest
  @ValueSource(strings = {"memory:", "redis://"})
  void aStoreWithNoSchemaHasNoSql(String url) {
    MainInThisJvm run = migrate(url, "--print");
    assertThat(run.out()).isEmpty();
    assertThat(run.err()).contains("no SQL");
  }

  private MainInThisJvm migrate(String url, String... flags) {
    MainInThisJvm run =
        MainInThisJvm.run(
            Map.of("DELAYQ_STORE", url, "DELAYQ_NAMESPACE", namespace, "DELAYQ_MIGRATE", "false"),
            Stream.concat(Stream.of("migrate"), Stream.of(flags)).toArray(String[]::new));
    assertThat(run.status()).as(run.err()).isZero();
    return run;
  }
}
