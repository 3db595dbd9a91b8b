package io.delayq.stores;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.delayq.servers.LocalRedis;
import io.delayq.servers.RedisMasters;
import io.delayq.servers.TestStore;
import io.delayq.store.Claim;
import io.delayq.store.Lane;
import io.delayq.store.Outlook;
import io.delayq.store.Position;
import io.delayq.store.Range;
import io.delayq.store.Store;
import io.delayq.store.StoreException;
import io.delayq.store.StoredJob;
import io.delayq.store.TopicLane;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.zip.CRC32;
import org.junit.jupiter.api.Test;
import redis.clients.jedis.Jedis;

/** How jobs lie in the buckets, and what it costs to find them. */
class RedisBucketsTest extends RedisFixture {
  @Test
  void oneTopicSpreadsOverAllMastersAndIsClaimedInDueOrder() {
    Store store = open(TestStore.REDIS_CLUSTER.url());
    List<StoredJob> due = dueRows(3000);
    store.insert(due);

    assertThat(closing(RedisMasters.ofCluster()).all())
        .hasSize(3)
        .extracting(
            master ->
                master.keys(options.namespace() + ":*/jobs").stream().mapToLong(master::hlen).sum())
        .allSatisfy(jobs -> assertThat(jobs).isBetween(750L, 1350L));
    List<StoredJob> claimed = new ArrayList<>();
    List.of(1, 7, 92, 500, 2400).forEach(size -> claimed.addAll(store.claim(claimOf(size)).jobs()));
    assertThat(keys(claimed)).isEqualTo(keys(due));
  }

  @Test
  void dueOrderHoldsWhenAllTheFirstJobsAreInOneBucket() {
    Store store = open(TestStore.REDIS.url());
    List<StoredJob> due = new ArrayList<>();
    for (int n = 0; n < 2000; n++) {
      CRC32 checksum = new CRC32();
      checksum.update(("job-" + n).getBytes(UTF_8));
      due.add(row(WAITING, "job-" + n, checksum.getValue() % 10, 0));
    }
    due.sort(Comparator.comparing(StoredJob::position));
    store.insert(due);

    Range all = new Range(WAITING, Position.START, Position.END, false);
    assertThat(store.scan(all, 300)).isEqualTo(due.subList(0, 300));
    assertThat(keys(store.claim(claimOf(300)).jobs())).isEqualTo(keys(due.subList(0, 300)));
  }

  @Test
  void whatOtherMastersLeasedWhileOneFailedIsGivenToTheRepeatedClaim() {
    List<Jedis> masters = closing(RedisMasters.ofCluster()).all();
    String user = options.namespace();
    for (Jedis master : masters) {
      master.aclSetUser(user, "on", ">s3cr3t", "~*", "+@all");
      closing(() -> master.aclDelUser(user));
    }
    Store store = open(signedIn(TestStore.REDIS_CLUSTER.url(), user + ":s3cr3t"));
    store.insert(dueRows(100));
    Claim claim = claimOf(100);

    masters.get(0).aclSetUser(user, "-hset");
    assertThatThrownBy(() -> store.claim(claim)).isInstanceOf(StoreException.class);
    int leased = count(store, LEASED);
    masters.get(0).aclSetUser(user, "+hset");

    assertThat(leased).isBetween(1, 99);
    assertThat(store.claim(claim.again()).jobs()).hasSize(leased);
    assertThat(store.claim(claimOf(100)).jobs()).hasSize(100 - leased);
  }

  @Test
  void aLookAtAThousandUnchangedTopicsIsTwoCommands() throws IOException {
    LocalRedis redis = redis();
    Jedis admin = closing(redis.connect());
    Store store = open(redis.url());
    store.insert(
        IntStream.range(0, 1000)
            .mapToObj(n -> row(new TopicLane("t" + n, Lane.DONE), "job-" + n, n, 0))
            .toList());
    Outlook first = store.look();
    admin.configResetStat();

    assertThat(store.look().earliest()).hasSize(1000).isEqualTo(first.earliest());

    assertThat(
            admin
                .info("commandstats")
                .lines()
                .filter(line -> line.matches("cmdstat_(?!config|ping).*")))
        .extracting(line -> line.replaceFirst(",.*", ""))
        .containsExactlyInAnyOrder("cmdstat_mget:calls=1", "cmdstat_time:calls=1");
  }

  @Test
  void erasedJobsAndTheirClaimsLeaveNoKeys() throws IOException {
    LocalRedis redis = redis();
    Store store = open(redis.url());
    store.insert(dueRows(100));

    store.delete(store.claim(claimOf(100)).jobs().stream().map(StoredJob::version).toList());

    assertThat(closing(redis.connect()).keys("*"))
        .hasSize(11)
        .allMatch(key -> key.matches(".*:(stamp|format)"));
  }
}
