package io.delayq.servers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import redis.clients.jedis.HostAndPort;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.UnifiedJedis;

class RedisTest {
  @ParameterizedTest
  @EnumSource(names = {"REDIS", "REDIS_CLUSTER", "REDIS_SENTINEL"})
  void everyThrowAwayNodeWantsItsPassword(TestStore store) {
    RedisUrl wrong = RedisUrl.parse(throwAway(store).replace(Credentials.PASSWORD, "wrong"));

    for (HostAndPort node : wrong.nodes()) {
      assertThatThrownBy(() -> wrong.connect(node).ping()).hasMessageContaining("WRONGPASS");
    }
  }

  @Test
  void theSentinelsMasterKeepsALogAndHasAReplica() {
    RedisUrl url = RedisUrl.parse(throwAway(TestStore.REDIS_SENTINEL));

    try (Jedis master = url.connect(new RedisSentinel().masters(url).get(0))) {
      assertThat(master.info()).contains("role:master", "connected_slaves:1", "aof_enabled:1");
    }
  }

  @Test
  void droppingAPrefixReachesAllThreeMastersAndLeavesTheRestAlone() {
    String url = throwAway(TestStore.REDIS_CLUSTER);
    RedisUrl parts = RedisUrl.parse(url);
    String dropped = TestStore.newNamespace();
    String kept = TestStore.newNamespace();
    try (UnifiedJedis cluster = RedisClients.of(TestStore.REDIS_CLUSTER)) {
      for (String tag : List.of(":{a}", ":{b}", ":{c}")) {
        cluster.set(dropped + tag, "");
        cluster.set(kept + tag, "");
      }
    }

    new RedisCluster().drop(url, dropped);

    assertThat(parts.nodes()).hasSize(3);
    for (HostAndPort node : parts.nodes()) {
      try (Jedis master = parts.connect(node)) {
        assertThat(master.keys(dropped + "*")).isEmpty();
        assertThat(master.keys(kept + "*")).hasSize(1);
      }
    }
  }

  private static String throwAway(TestStore store) {
    Server server = SharedServers.OF_THIS_JVM.get(store);
    assumeFalse(server.source().equals(store.variable()), "the server is not ours");
    return server.url();
  }
}
