package io.delayq.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.zaxxer.hikari.HikariDataSource;
import io.delayq.contract.internal.Interposer;
import io.delayq.internal.text.Times;
import io.delayq.store.Lane;
import io.delayq.store.Leasing;
import io.delayq.store.Position;
import io.delayq.store.Store;
import io.delayq.store.StoreException;
import io.delayq.store.StoredJob;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import javax.sql.DataSource;
import org.junit.jupiter.api.Test;

/** Migrations, formats and lent pools. */
abstract class SchemaCases extends SqlCases {
  SchemaCases(SqlStoreContract contract) {
    super(contract);
  }

  @Test
  void whenTheMigratingNodeDiesTheOthersFinishItsWork() throws Exception {
    CountDownLatch halfWay = new CountDownLatch(1);
    CountDownLatch othersStarted = new CountDownLatch(7);
    List<Connection> connections = new CopyOnWriteArrayList<>();
    AtomicInteger creates = new AtomicInteger();
    Interposer diesHalfWay =
        call -> {
          if (call.is("prepareStatement")
              && call.argument().toString().contains("CREATE ")
              && creates.incrementAndGet() == 2) {
            halfWay.countDown();
            othersStarted.await();
            // All that the server sees of a killed process is that its connections are gone.
            for (Connection connection : connections) {
              connection.close();
            }
          }
          return call.proceed();
        };
    Interposer watchesConnections =
        call -> {
          Connection connection = (Connection) call.proceed();
          connections.add(connection);
          return diesHalfWay.proxy(Connection.class, connection);
        };
    DataSource doomed = watchesConnections.proxy(DataSource.class, sql.dataSource());

    together(
        8,
        n ->
            () -> {
              if (n == 0) {
                return assertThatThrownBy(() -> sql.open(doomed, untouched))
                    .isInstanceOf(StoreException.class);
              }
              halfWay.await();
              othersStarted.countDown();
              return open(untouched).insert(List.of(row(id(n), 0)));
            });

    assertThat(open(untouched).count(WAITING, 0, Times.LAST, 99)).isEqualTo(7);
  }

  @Test
  void everyStepOfTheSchemaCanBeRunAgain() throws SQLException {
    StoredJob job = insert(row("a", 0)).get(0);
    execute(connect(), "DELETE FROM delayq_format");

    assertThat(open(options).find(List.of(job.key()))).containsValue(job);
    assertThat(open(options.migrate(false)).look().earliest()).hasSize(1);
  }

  @Test
  void withMigrationOffAMissingSchemaIsRefusedWithAdvice() {
    assertThatThrownBy(() -> open(untouched.migrate(false)))
        .isInstanceOf(StoreException.class)
        .hasMessageContainingAll(untouched.namespace(), "migrate on");
  }

  @Test
  void aNewerFormatOpensUnlessItNeedsANewerReader() throws SQLException {
    insertDue(1);
    Connection owner = connect();

    execute(owner, "UPDATE delayq_format SET version = 7");
    assertThat(open(options).look().earliest()).hasSize(1);
    execute(owner, "UPDATE delayq_format SET min_reader = 5");
    assertThatThrownBy(() -> open(options)).hasMessageContainingAll("format 5", "upgrade DelayQ");
  }

  @Test
  void writesCommitOnALentPoolWithAutocommitOff() {
    HikariDataSource pool = pool(1, false);
    try (Store lent = sql.open(pool, options.clock(clock))) {
      lent.insert(List.of(row("a", 0)));
      StoredJob leased = lent.claim(claimOf(WAITING, Position.START, 1)).jobs().get(0);
      lent.update(List.of(complete(leased)));
    }

    assertThat(stored("a").status().lane()).isEqualTo(Lane.DONE);
    assertThat(pool.isClosed()).isFalse();
  }

  @Test
  void leasesAreRenewedWhileHandlersHoldTheRestOfThePool() throws SQLException {
    insertDue(1);
    StoredJob leased = claim(WAITING, 1).get(0);
    HikariDataSource pool = pool(2, true);
    Store lent = closing(sql.open(pool, options));
    Leasing.Renewals renewals = closing(lent.openRenewals());

    closing(pool.getConnection());

    assertThatThrownBy(lent::look).isInstanceOf(StoreException.class);
    assertThat(renewals.renew(List.of(renewal(leased)))).hasSize(1);
  }
}
