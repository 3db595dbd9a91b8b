package io.delayq.stores.oracle;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.delayq.contract.SqlServerContract;
import io.delayq.contract.internal.Interposer;
import io.delayq.servers.TestStore;
import io.delayq.store.BatchRefusedException;
import io.delayq.store.Bytes;
import io.delayq.store.JobKey;
import io.delayq.store.Lane;
import io.delayq.store.Status;
import io.delayq.store.Store;
import io.delayq.store.StoreOptions;
import io.delayq.store.StoredJob;
import io.delayq.store.oracle.OracleStore;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import javax.sql.DataSource;
import org.junit.jupiter.api.Test;

/** The contract for the Oracle store, whatever database is behind it. */
abstract class OracleContract extends SqlServerContract {
  private final StoreOptions options = StoreOptions.defaults().namespace(TestStore.newNamespace());

  @Override
  protected String newNamespace() {
    return TestStore.newNamespace();
  }

  @Override
  protected Store open(DataSource pool, StoreOptions options) {
    return OracleStore.open(pool, options);
  }

  @Override
  protected String literal(String key) {
    return "hextoraw('" + HexFormat.of().formatHex(key.getBytes(UTF_8)) + "')";
  }

  @Test
  void anInsertDoesNotWaitLongForARivalsUncommittedKey() throws SQLException {
    Status status = new Status(Lane.DONE, 0, 0, 0, 0, 1, Bytes.EMPTY);
    StoredJob job = new StoredJob(new JobKey("t", "a"), status, 0, Bytes.EMPTY, Bytes.EMPTY);
    try (Store store = open(options);
        Connection rival = dataSource().getConnection();
        Statement statement = rival.createStatement()) {
      rival.setAutoCommit(false);
      statement.execute(
          "INSERT INTO %s_job VALUES (%s, %s, 0, 30, 0, 0, 0, 0, 2, NULL, NULL, NULL)"
              .formatted(options.namespace(), literal("t"), literal("a")));

      assertThatThrownBy(() -> store.insert(List.of(job)))
          .isInstanceOf(BatchRefusedException.class);
      rival.rollback();
      assertThat(store.insert(List.of(job))).containsExactly(job.key());
    }
  }

  @Test
  void theMigrationLockOutlastsTheCommitsOfDdlAndThenEnds() throws SQLException {
    List<Boolean> freeAtTheLastStep = new ArrayList<>();
    Interposer probes =
        call -> {
          if (call.is("prepareStatement") && call.argument().toString().contains("INSERT INTO")) {
            freeAtTheLastStep.add(migrationLockIsFree());
          }
          return call.proceed();
        };
    Interposer source = call -> probes.proxy(Connection.class, (Connection) call.proceed());

    open(source.proxy(DataSource.class, dataSource()), options).close();

    assertThat(freeAtTheLastStep).containsExactly(false);
    assertThat(migrationLockIsFree()).isTrue();
  }

  private boolean migrationLockIsFree() throws SQLException {
    String sql = "LOCK TABLE " + options.namespace() + "_lock IN EXCLUSIVE MODE NOWAIT";
    try (Connection connection = dataSource().getConnection();
        PreparedStatement lock = connection.prepareStatement(sql)) {
      lock.execute();
      return true;
    } catch (SQLException e) {
      assertThat(e.getErrorCode()).as("the code of %s", e).isEqualTo(54);
      return false;
    }
  }
}
