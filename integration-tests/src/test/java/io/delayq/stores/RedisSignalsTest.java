package io.delayq.stores;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.delayq.servers.LocalRedis;
import io.delayq.servers.Relay;
import io.delayq.store.Signals;
import io.delayq.store.StoreException;
import io.delayq.store.redis.RedisSignals;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import redis.clients.jedis.Jedis;

class RedisSignalsTest extends RedisFixture {
  private final BlockingQueue<String> heard = new LinkedBlockingQueue<>();

  @Test
  void aRedisThatIsDownAtStartIsUsedOnceItIsUp() throws Exception {
    Relay relay = closing(new Relay(redis().url()));
    relay.down(true);
    Signals signals = listening(relay.url());
    assertThatThrownBy(() -> signals.publish("lost")).isInstanceOf(StoreException.class);

    relay.down(false);

    assertThat(next()).isEqualTo("subscribed");
    signals.publish("hello");
    assertThat(next()).isEqualTo("hello");
  }

  @Test
  void aHalfOpenSubscriptionIsNoticedAndMadeAgain() throws Exception {
    Relay relay = closing(new Relay(redis().url()));
    Signals signals = listening(relay.url());
    assertThat(next()).isEqualTo("subscribed");

    relay.freeze();

    assertThat(next()).isEqualTo("subscribed");
    signals.publish("hello");
    assertThat(next()).isEqualTo("hello");
  }

  @Test
  void aQuietSubscriptionIsKeptByItsProbes() throws Exception {
    LocalRedis redis = redis();
    Jedis admin = closing(redis.connect());
    listening(redis.url());
    assertThat(next()).isEqualTo("subscribed");
    admin.configResetStat();

    // Three probes take longer than the wait for a reply.
    await()
        .atMost(PATIENCE)
        .until(() -> admin.info("commandstats").matches("(?s).*ping:calls=[3-9].*"));

    assertThat(heard).isEmpty();
  }

  @Test
  void otherNamespacesAndDatabasesAreNotHeard() throws Exception {
    String url = redis().url();
    Signals signals = listening(url);
    assertThat(next()).isEqualTo("subscribed");

    closing(RedisSignals.open(url, "other")).publish("from another namespace");
    closing(RedisSignals.open(url + "/1", options.namespace())).publish("from another database");
    signals.publish("ours");

    assertThat(next()).isEqualTo("ours");
  }

  private Signals listening(String url) {
    Signals signals = closing(RedisSignals.open(url, options.namespace()));
    closing(signals.subscribe(heard::add, () -> heard.add("subscribed")));
    return signals;
  }

  private String next() throws InterruptedException {
    return heard.poll(PATIENCE.toSeconds(), TimeUnit.SECONDS);
  }
}
