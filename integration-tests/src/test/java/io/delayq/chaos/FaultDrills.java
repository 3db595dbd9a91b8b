package io.delayq.chaos;

import static io.delayq.chaos.Blow.CUT_CONNECTIONS;
import static io.delayq.chaos.Blow.DROP_REPLIES;
import static io.delayq.chaos.Blow.FAIL_OVER;
import static io.delayq.chaos.Blow.FREEZE_A_NODE;
import static io.delayq.chaos.Blow.KILL_ALL_NODES;
import static io.delayq.chaos.Blow.KILL_A_NODE;
import static io.delayq.chaos.Blow.KILL_THE_STORE;
import static io.delayq.chaos.Blow.LOCK_THE_FILE;
import static io.delayq.chaos.Blow.MOVE_A_SLOT;
import static org.assertj.core.api.Assertions.assertThat;

import io.delayq.history.Rule;
import io.delayq.servers.PgBouncer;
import io.delayq.servers.TestStore;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/**
 * Three nodes under load, through fault after fault. {@code bin/chaos} runs these by their tags.
 */
@Timeout(value = 1, unit = TimeUnit.HOURS)
class FaultDrills {
  private static final int JOBS = Integer.getInteger("chaos.jobs", 100_000);
  private static final int FAULTS = Integer.getInteger("chaos.faults", 20);
  private static final int RATE = 400;

  /** Here the host's clock is the store's, so the nodes' clocks are right. */
  @Test
  @Tag("sqlite")
  void sqlite() throws Exception {
    try (Stage stage = new Stage("sqlite", TestStore.SQLITE)) {
      for (int i = 0; i < 3; i++) {
        stage.nodes.start(stage.store.url(), Map.of());
      }
      run(stage, KILL_A_NODE, FREEZE_A_NODE, KILL_ALL_NODES, LOCK_THE_FILE);
    }
  }

  @Test
  @Tag("postgres")
  void postgres() throws Exception {
    throughRelays("postgres", TestStore.POSTGRES, "");
  }

  @Test
  @Tag("mysql")
  void mysql() throws Exception {
    // To the node that is an hour behind, the server's new certificate is not yet valid.
    throughRelays("mysql", TestStore.MYSQL, "?sslMode=DISABLED&allowPublicKeyRetrieval=true");
  }

  @Test
  @Tag("redis")
  void redis() throws Exception {
    throughRelays("redis", TestStore.REDIS, "");
  }

  @Test
  @Tag("sentinel")
  void sentinel() throws Exception {
    try (Stage stage = new Stage("sentinel", TestStore.REDIS_SENTINEL)) {
      startWithWrongClocks(stage, stage.store::url, "--redis-replicas=1");
      run(stage, FAIL_OVER, KILL_A_NODE, FAIL_OVER, FREEZE_A_NODE, KILL_THE_STORE);
    }
  }

  @Test
  @Tag("cluster")
  void cluster() throws Exception {
    try (Stage stage = new Stage("cluster", TestStore.REDIS_CLUSTER)) {
      startWithWrongClocks(stage, stage.store::url, "--redis-replicas=1");
      run(stage, FAIL_OVER, MOVE_A_SLOT, KILL_A_NODE, FREEZE_A_NODE, KILL_THE_STORE);
    }
  }

  @Test
  @Tag("pgbouncer")
  void postgresBehindAPoolerInTransactionMode() throws Exception {
    try (Stage stage = new Stage("pgbouncer", TestStore.POSTGRES);
        PgBouncer pooler = PgBouncer.before(stage.store.url())) {
      startWithWrongClocks(stage, pooler::url);
      run(stage, KILL_A_NODE, FREEZE_A_NODE, KILL_THE_STORE);
    }
  }

  /** The control: the failovers are harsh enough to lose jobs, and the drill sees it if they do. */
  @Test
  @Tag("unconfirmed")
  void aFailoverLosesJobsThatNoReplicaConfirmed() throws Exception {
    try (Stage stage = new Stage("unconfirmed", TestStore.REDIS_SENTINEL)) {
      stage.nodes.start(stage.store.url(), Map.of());

      assertThat(new Round(stage).run(List.of(FAIL_OVER), 2_000, RATE).verdict().count(Rule.LOST))
          .isPositive();
    }
  }

  private static void throughRelays(String name, TestStore kind, String parameters)
      throws Exception {
    try (Stage stage = new Stage(name, kind)) {
      startWithWrongClocks(stage, () -> stage.relay() + parameters);
      run(stage, KILL_A_NODE, FREEZE_A_NODE, KILL_THE_STORE, CUT_CONNECTIONS, DROP_REPLIES);
    }
  }

  private static void startWithWrongClocks(Stage stage, Callable<String> url, String... flags)
      throws Exception {
    List<Skew> skews = List.of(new Skew(0), new Skew(1), new Skew(-1));
    for (Skew skew : skews) {
      stage.nodes.start(url.call(), skew.variables(), flags);
    }
    for (int i = 0; i < skews.size(); i++) {
      skews.get(i).requireOf(stage.nodes.all().get(i));
    }
  }

  private static void run(Stage stage, Blow... kinds) throws Exception {
    List<Blow> blows =
        new ArrayList<>(IntStream.range(0, FAULTS).mapToObj(i -> kinds[i % kinds.length]).toList());
    Collections.shuffle(blows);
    new Round(stage).run(blows, JOBS, RATE).requireSound();
  }
}
