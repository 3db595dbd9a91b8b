package io.delayq.chaos;

import static io.delayq.e2e.Patience.await;
import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;

import io.delayq.servers.Postgres;
import io.delayq.servers.Sql;
import io.delayq.servers.TestStore;
import java.sql.Connection;
import java.time.Duration;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** While an old snapshot is open, PostgreSQL can remove no row version that a job leaves behind. */
@Tag("snapshot")
@Timeout(value = 30, unit = TimeUnit.MINUTES)
class SnapshotDrill {
  private static final int JOBS = 200_000;
  private static final int BATCH = 500;

  /** So that the dead rows soon outnumber the living. */
  private static final int MOST_WAITING = 5_000;

  @Test
  void anOldSnapshotCostsUnderHalfTheThroughput() throws Exception {
    double before = jobsASecond(false);
    double hindered = jobsASecond(true);
    double after = jobsASecond(false);

    assertThat(hindered).isGreaterThan(Math.max(before, after) / 2);
  }

  private static double jobsASecond(boolean snapshot) throws Exception {
    try (Stage stage = new Stage(snapshot ? "snapshot" : "no-snapshot", TestStore.POSTGRES);
        Connection report = Postgres.connect(stage.store.url())) {
      stage.nodes.start(stage.store.url(), Map.of()).awaitReadiness();
      try (Traffic traffic = new Traffic(stage.nodes.all())) {
        traffic.configure(Map.of());
        traffic.pull(Topics.PULLED, BATCH);
        traffic.pull(Topics.PULLED, BATCH);
        pass(JOBS / 10, traffic);
        if (snapshot) {
          report.setAutoCommit(false);
          report.setTransactionIsolation(Connection.TRANSACTION_REPEATABLE_READ);
          Sql.column(report, "SELECT count(*) FROM delayq_job");
        }
        long began = System.nanoTime();
        pass(JOBS, traffic);
        double rate = JOBS * 1e9 / (System.nanoTime() - began);

        Judgement judgement = traffic.judge(Set.of(), Map.of());
        System.out.printf("  %s%n  %,.0f jobs a second%n", judgement, rate);
        judgement.requireSound();
        return rate;
      }
    }
  }

  private static void pass(int jobs, Traffic traffic) throws Exception {
    for (int sent = 0; sent < jobs; sent += BATCH) {
      traffic.producer.enqueue(Topics.PULLED, BATCH, Duration.ZERO);
      awaitBacklogOf(MOST_WAITING, traffic);
    }
    awaitBacklogOf(0, traffic);
  }

  private static void awaitBacklogOf(int jobs, Traffic traffic) {
    await("the workers")
        .pollDelay(Duration.ZERO)
        .pollInterval(ofMillis(5))
        .until(() -> traffic.producer.accepted() - traffic.attempts.jobsSeen() <= jobs);
  }
}
