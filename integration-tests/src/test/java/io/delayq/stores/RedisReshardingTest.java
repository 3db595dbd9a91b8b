package io.delayq.stores;

import static org.assertj.core.api.Assertions.assertThat;

import io.delayq.servers.PrivateStore;
import io.delayq.servers.RedisResharding;
import io.delayq.servers.TestStore;
import io.delayq.store.Bytes;
import io.delayq.store.Lane;
import io.delayq.store.Position;
import io.delayq.store.Range;
import io.delayq.store.Store;
import io.delayq.store.StoredJob;
import io.delayq.store.TopicLane;
import io.delayq.store.Update;
import io.delayq.store.Version;
import io.delayq.store.redis.RedisOptions;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** While a slot is being moved, Redis aborts a script that touches a key which it has emptied. */
class RedisReshardingTest extends RedisFixture {
  private static final TopicLane DONE = new TopicLane(WAITING.topic(), Lane.DONE);

  @Test
  void aWriteThatEmptiesALaneIsWhole() throws Exception {
    PrivateStore cluster = closing(PrivateStore.start(TestStore.REDIS_CLUSTER));
    Store store = open(cluster.url(), RedisOptions.defaults().buckets(1));
    store.insert(dueRows(2));
    // A script is refused during a move unless all its keys exist, that of large bodies too.
    StoredJob old = row(DONE, "old", 1, 0);
    store.insert(
        List.of(
            new StoredJob(old.key(), old.status(), 0, old.envelope(), Bytes.wrap(new byte[5000]))));
    store.claim(claimOf(1));

    whileItsSlotMoves(cluster, () -> assertThat(store.claim(claimOf(1)).jobs()).hasSize(1));
    assertThat(store.look().earliest()).containsOnlyKeys(LEASED, DONE);
    assertThat(all(store, LEASED)).hasSize(2);

    List<Update> outcomes = all(store, LEASED).stream().map(RedisReshardingTest::done).toList();
    whileItsSlotMoves(cluster, () -> assertThat(store.update(outcomes)).hasSize(2));
    assertThat(store.look().earliest()).containsOnlyKeys(DONE);

    List<Version> finished = all(store, DONE).stream().map(StoredJob::version).toList();
    whileItsSlotMoves(cluster, () -> assertThat(store.delete(finished)).hasSize(3));
    assertThat(store.look().earliest()).isEmpty();
  }

  private static void whileItsSlotMoves(PrivateStore cluster, Runnable write) {
    new RedisResharding(cluster).moveASlot(new Random(), "*:stamp", write);
  }

  private static List<StoredJob> all(Store store, TopicLane lane) {
    return store.scan(new Range(lane, Position.START, Position.END, false), 10);
  }

  private static Update done(StoredJob job) {
    return new Update(job.version(), row(DONE, job.key().id(), 2, 0).status());
  }
}
