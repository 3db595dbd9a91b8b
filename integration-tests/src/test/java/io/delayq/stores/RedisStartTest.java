package io.delayq.stores;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.delayq.DelayQ;
import io.delayq.internal.text.ServerUrl;
import io.delayq.job.NewJob;
import io.delayq.servers.LocalRedis;
import io.delayq.servers.TestStore;
import io.delayq.store.Bytes;
import io.delayq.store.Lane;
import io.delayq.store.NamedValues;
import io.delayq.store.Store;
import io.delayq.store.TopicLane;
import io.delayq.store.redis.RedisOptions;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import redis.clients.jedis.Jedis;

/** Signing in, and the checks at start. */
class RedisStartTest extends RedisFixture {
  /** The grant that docs/stores/redis.md gives. */
  private static final String GRANT =
      "~%1$s:* &%1$s:* +@scripting +@hash +@sortedset +set +mget +exists +time +publish +subscribe +ping +wait +select +info";

  @ParameterizedTest
  @EnumSource(names = {"REDIS", "REDIS_CLUSTER", "REDIS_SENTINEL"})
  void aWrongPasswordIsNamedAndNotShown(TestStore store) {
    assertThat(refusal(signedIn(store.url(), ":s3cr3t"))).contains("WRONGPASS");
  }

  @Test
  void aMissingPasswordOrDatabaseOrMasterIsNamed() throws IOException {
    LocalRedis redis = redis();

    assertThat(refusal("redis://" + redis.address())).contains("NOAUTH");
    assertThat(refusal(redis.url() + "/99")).contains("DB index is out of range");
    assertThat(refusal(TestStore.REDIS_SENTINEL.url() + "x")).contains("no master named");
  }

  @Test
  void aServerThatIsDownIsNamed() throws IOException {
    LocalRedis redis = redis();
    redis.close();

    assertThat(refusal(redis.url())).contains(redis.address(), "refused");
  }

  @Test
  void aServerOfAnotherKindThanItsUrlSaysIsRefused() {
    String node = TestStore.REDIS_CLUSTER.url().replace("+cluster", "").replaceFirst(",.*", "");
    String sentinel =
        TestStore.REDIS_SENTINEL.url().replace("+sentinel", "").replaceFirst(",.*", "");

    assertThat(refusal(node)).contains("redis+cluster://");
    assertThat(refusal(sentinel)).contains("redis+sentinel://");
    assertThat(refusal(TestStore.REDIS.url().replace("redis:", "redis+cluster:")))
        .contains("cluster support disabled");
  }

  @Test
  void anAclUserNeedsNoMoreThanTheDocumentedGrant() throws Exception {
    LocalRedis redis = redis("user app on >a@b " + GRANT.formatted(options.namespace()));
    String url = "redis://app:a%40b@" + redis.address() + "/3";
    CountDownLatch subscribed = new CountDownLatch(1);
    BlockingQueue<String> heard = new LinkedBlockingQueue<>();
    Store store = open(url);
    closing(store.signals().subscribe(heard::add, subscribed::countDown));
    DelayQ node = closing(DelayQ.builder(open(url)).handle("orders", 1, job -> {}).start());
    subscribed.await();

    node.enqueue(NewJob.on("orders").id("a"));

    await().atMost(PATIENCE).until(() -> count(store, new TopicLane("orders", Lane.DONE)) == 1);
    assertThat(heard.poll(PATIENCE.toSeconds(), TimeUnit.SECONDS)).contains("orders");
    assertThat(store.look().earliest()).hasSize(1);
    assertThat(node.delete("orders", "a")).isTrue();
    assertThat(store.swap("v", null, new NamedValues.Value(1, Bytes.wrap(new byte[1])))).isTrue();
    await().atMost(PATIENCE).until(() -> store.values("node/").size() == 1);
    assertThat(store.values("")).hasSize(2).containsKey("v");
  }

  @Test
  void databasesShareNothing() throws IOException {
    String url = redis().url();
    open(url + "/1").insert(dueRows(3));

    assertThat(count(open(url + "/1"), WAITING)).isEqualTo(3);
    assertThat(count(open(url), WAITING)).isZero();
  }

  @Test
  void tlsWantsATrustedCertificateThatNamesTheHost() throws IOException {
    LocalRedis redis = closing(LocalRedis.startWithTls());
    String trusting = redis.tlsUrl() + "?trust-cert=" + redis.certificate();

    assertThat(open(trusting).insert(dueRows(3))).hasSize(3);
    assertThat(refusal(redis.tlsUrl())).contains("certification path");
    assertThat(refusal(trusting.replace("127.0.0.1", "localhost")))
        .contains("No name matching localhost");
  }

  @Test
  void aPolicyThatEvictsIsRefusedUnlessItIsAllowed() throws IOException {
    String url = redis("maxmemory-policy allkeys-lru").url();

    assertThat(refusal(url)).contains("allkeys-lru", "noeviction", "redis-allow-eviction");
    assertThat(open(url, RedisOptions.defaults().allowEviction(true)).insert(dueRows(1)))
        .hasSize(1);
  }

  @Test
  void thePolicyIsReadFromInfoOrConfigWhicheverIsNotHidden() throws IOException {
    String noConfig = "rename-command CONFIG \"\"";
    String noInfo = "rename-command INFO \"\"";

    assertThat(open(redis(noConfig).url()).description()).matches("(Redis|Valkey) \\d.*");
    assertThat(refusal(redis(noConfig, "maxmemory-policy allkeys-lfu").url()))
        .contains("allkeys-lfu");
    assertThat(open(redis(noInfo).url()).description()).isEqualTo("Redis");
    assertThat(refusal(redis(noInfo, noConfig).url())).contains("maxmemory-policy is hidden");
  }

  @ParameterizedTest
  @ValueSource(strings = {"volatile-lru", "volatile-lfu", "volatile-random", "volatile-ttl"})
  void aPolicyThatEvictsOnlyKeysThatExpireIsAcceptedAndDropsNoJob(String policy)
      throws IOException {
    LocalRedis redis = redis("maxmemory-policy " + policy);
    Jedis admin = closing(redis.connect());
    Store store = open(redis.url());
    store.insert(dueRows(100));
    store.claim(claimOf(50));
    admin.set("cached", "x");
    admin.expire("cached", 3600);

    admin.configSet("maxmemory", "1");

    await().atMost(PATIENCE).until(() -> !admin.exists("cached"));
    assertThat(List.of(count(store, WAITING), count(store, LEASED))).containsOnly(50);
    assertThat(store.risks()).noneMatch(risk -> risk.contains("maxmemory-policy"));
  }

  /** Other commands under that name give other errors, nil and a number. */
  @ParameterizedTest
  @ValueSource(strings = {"DEBUG", "SETEX", "GETSET", "SETNX"})
  void aHostMayHideConfigInItsOwnWords(String standIn) throws IOException {
    String url = redis("rename-command CONFIG \"\"", "rename-command " + standIn + " CONFIG").url();

    assertThat(open(url).risks()).singleElement().asString().contains("appendfsync is hidden");
  }

  @ParameterizedTest
  @EnumSource(names = {"REDIS", "REDIS_CLUSTER", "REDIS_SENTINEL"})
  void aLoneWordBeforeTheHostIsThePassword(TestStore store) {
    String password = ServerUrl.parse(store.url(), Optional.empty(), Optional.empty()).password();

    assertThat(open(signedIn(store.url(), password)).insert(dueRows(1))).hasSize(1);
    assertThat(refusal(signedIn(store.url(), "s3cr3t"))).contains("WRONGPASS");
  }

  @Test
  void orElseAUserWhoNeedsNone() throws IOException {
    LocalRedis redis = redis("user app on nopass " + GRANT.formatted(options.namespace()));

    assertThat(open("redis://app@" + redis.address()).insert(dueRows(1))).hasSize(1);
  }

  @Test
  void aNodeThatDisagreesOnTheBucketsIsRefused() {
    open(TestStore.REDIS.url(), RedisOptions.defaults().buckets(4));

    assertThat(refusal(TestStore.REDIS.url())).contains("redis-buckets is 10", "has 4");
  }

  @Test
  void aNewerFormatOpensUnlessItSaysThatItNeedsANewerReader() throws IOException {
    LocalRedis redis = redis();
    Jedis admin = closing(redis.connect());
    String format = options.namespace() + ":format";
    open(redis.url()).insert(dueRows(1));

    admin.hset(format, "version", "99");
    assertThat(count(open(redis.url()), WAITING)).isEqualTo(1);
    assertThat(admin.hget(format, "version")).isEqualTo("99");

    admin.hset(format, "minReader", "99");
    assertThat(refusal(redis.url())).contains("format 99", "upgrade DelayQ");
  }
}
