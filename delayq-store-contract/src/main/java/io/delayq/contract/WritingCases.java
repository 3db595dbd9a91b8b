package io.delayq.contract;

import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.delayq.internal.text.Times;
import io.delayq.store.Bytes;
import io.delayq.store.JobKey;
import io.delayq.store.Lane;
import io.delayq.store.Leasing;
import io.delayq.store.NamedValues;
import io.delayq.store.Position;
import io.delayq.store.Status;
import io.delayq.store.Store;
import io.delayq.store.StoredJob;
import io.delayq.store.TopicLane;
import io.delayq.store.Update;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Inserts, updates, replaces and deletes of rows, and named values. */
abstract class WritingCases extends Cases {
  WritingCases(StoreContract contract) {
    super(contract);
  }

  @Test
  void everyFieldOfARowIsReadBackAsWritten() {
    Status status =
        new Status(
            Lane.DEAD,
            Times.LAST,
            0,
            4_102_444_800_123L,
            1_000_000_000,
            Long.MIN_VALUE + 1,
            bytes("p"));
    JobKey longest = new JobKey("T".repeat(64), "._-:@+=~".repeat(25));
    StoredJob job = new StoredJob(longest, status, 1, bytes("e"), bytes("b"));

    insert(job);

    assertThat(store().find(List.of(longest, key("absent")))).isEqualTo(Map.of(longest, job));
    assertThat(store().findWithoutBodies(List.of(longest))).containsValue(job.withoutBody());
  }

  @Test
  void aTakenKeyIsLeftAsItIsAndTheRestOfTheBatchIsStored() {
    StoredJob first = insert(row("a", 0)).get(0);

    assertThat(store().insert(List.of(row("b", 0), row("a", 9), row("c", 0))))
        .containsExactlyInAnyOrder(key("b"), key("c"));

    assertThat(stored("a")).isEqualTo(first);
  }

  @Test
  void theHintThatKeysAreLikelyFreeChangesNoAnswer() {
    StoredJob first = row("a", 0);

    assertThat(store().insert(List.of(first), true)).containsExactly(key("a"));
    assertThat(store().insert(List.of(row("b", 0), row("a", 9)), true)).containsExactly(key("b"));

    assertThat(stored("a")).isEqualTo(first);
  }

  @Test
  void largeAndSmallBodiesStayWithTheirJobsThroughEveryWrite() {
    List<StoredJob> jobs =
        IntStream.range(0, 40).mapToObj(n -> withBody(row("j" + n, 0), n % 2 * 5000 + n)).toList();
    List<JobKey> keys = jobs.stream().map(StoredJob::key).toList();
    store().insert(jobs);
    assertThat(store().find(keys).values()).containsExactlyInAnyOrderElementsOf(jobs);

    List<StoredJob> swapped =
        jobs.stream().map(job -> withBody(job, 5100 - job.body().size())).toList();
    swapped.forEach(job -> assertThat(store().replace(job.version(), job)).isTrue());
    assertThat(store().find(keys).values()).containsExactlyInAnyOrderElementsOf(swapped);

    assertThat(store().claim(claimOf(WAITING, Position.START, 40)).jobs())
        .extracting(StoredJob::key, StoredJob::body)
        .containsExactlyInAnyOrderElementsOf(
            swapped.stream().map(job -> tuple(job.key(), job.body())).toList());
  }

  private static StoredJob withBody(StoredJob job, int size) {
    return new StoredJob(
        job.key(), job.status(), job.createdAt(), job.envelope(), bytes("x".repeat(size)));
  }

  @Test
  void keysThatDifferOnlyInCaseAreDistinct() {
    TopicLane upper = new TopicLane("ORDERS", WAITING.lane());
    insert(row("a", 0), row("A", 0), row(upper, "a", now()));

    assertThat(ids(claim(WAITING, 10))).containsExactly("A", "a");
    assertThat(claim(upper, 10)).hasSize(1);
  }

  @Test
  void anUpdateAppliesOnlyAtTheRevisionThatItExpects() {
    List<StoredJob> rows = insert(row("a", 0), row("b", 0));
    store().update(List.of(moveTo(rows.get(0), Lane.WORKER_LOW, now())));
    Update late = complete(rows.get(0));
    Update timely = complete(rows.get(1));

    assertThat(store().update(List.of(late, timely, complete(row("absent", 0)))))
        .containsExactly(key("b"));

    assertThat(stored("a").status().lane()).isEqualTo(Lane.WORKER_LOW);
    assertThat(stored("b")).isEqualTo(rows.get(1).with(timely.next()));
  }

  @Test
  void oneBatchSpansTopicsAndLanes() {
    TopicLane other = new TopicLane("mail", Lane.DELIVERY_HIGH);
    List<StoredJob> rows = insert(row("a", 0), row(other, "a", 5));
    List<Update> updates = List.of(complete(rows.get(0)), moveTo(rows.get(1), Lane.DEAD, 7));

    assertThat(store().update(updates)).hasSize(2);

    assertThat(store().look().earliest())
        .isEqualTo(
            Map.of(new TopicLane(TOPIC, Lane.DONE), now(), new TopicLane("mail", Lane.DEAD), 7L));
  }

  @Test
  void aReplaceOverwritesTheWholeRowOnlyAtTheRevisionThatItExpects() {
    StoredJob old = insert(row("a", 0)).get(0);
    Status status = row(new TopicLane(TOPIC, Lane.DELIVERY_LOW), "a", 77).status();
    StoredJob fresh = new StoredJob(old.key(), status, 5, bytes("new"), Bytes.EMPTY);

    assertThat(store().replace(old.version(), fresh)).isTrue();
    assertThat(store().replace(old.version(), row("a", 1))).isFalse();

    assertThat(stored("a")).isEqualTo(fresh);
    assertThat(store().look().earliest()).containsOnlyKeys(fresh.lane());
  }

  @Test
  void aDeleteFreesTheKeyAndLeavesNoTrace() {
    StoredJob job = insert(row("a", 0)).get(0);

    assertThat(store().delete(List.of(job.version()))).containsExactly(key("a"));

    assertThat(stored("a")).isNull();
    assertThat(store().look().earliest()).isEmpty();
    assertThat(store().insert(List.of(row("a", 0)))).hasSize(1);
  }

  @Test
  void aPurgeOrARedriveThatRacesAReplaceLeavesTheNewJob() {
    StoredJob dead = insert(row(new TopicLane(TOPIC, Lane.DEAD), "a", 1)).get(0);
    StoredJob fresh = row("a", 60_000);
    store().replace(dead.version(), fresh);

    assertThat(store().delete(List.of(dead.version()))).isEmpty();
    assertThat(store().update(List.of(moveTo(dead, WAITING.lane(), now())))).isEmpty();

    assertThat(stored("a")).isEqualTo(fresh);
  }

  @Test
  void emptyBatchesDoNothing() {
    assertThat(store().insert(List.of())).isEmpty();
    assertThat(store().update(List.of())).isEmpty();
    assertThat(store().delete(List.of())).isEmpty();
    assertThat(store().find(List.of())).isEmpty();
  }

  @Test
  void tenThousandLeasesAreRenewedLapseAndAreRedrivenAndPurgedTogether() {
    List<JobKey> keys = insertDue(10_000).stream().map(StoredJob::key).toList();
    List<StoredJob> leased = claim(WAITING, 10_000);

    clock.jump(LEASE.dividedBy(2));
    Leasing.Renewals renewals = closing(store().openRenewals());
    assertThat(renewals.renew(leased.stream().map(this::renewal).toList())).hasSize(10_000);
    clock.jump(LEASE.minusMillis(1));
    assertThat(claim(LEASED, 10_000)).isEmpty();
    clock.jump(ofMillis(1));
    List<StoredJob> lapsed = claim(LEASED, 10_000);

    assertThat(store().update(lapsed.stream().map(job -> moveTo(job, WAITING.lane(), 0)).toList()))
        .hasSize(10_000);
    assertThat(
            store().delete(store().find(keys).values().stream().map(StoredJob::version).toList()))
        .hasSize(10_000);
    assertThat(store().look().earliest()).isEmpty();
  }

  @Test
  void namespacesShareNothing() {
    insert(row("a", 0));
    store().swap("name", null, new NamedValues.Value(1, bytes("v")));

    Store other = open(untouched);

    assertThat(other.find(List.of(key("a")))).isEmpty();
    assertThat(other.look().earliest()).isEmpty();
    assertThat(other.values("")).isEmpty();
  }

  @Test
  void aNamedValueChangesOnlyAtTheRevisionThatIsExpected() {
    NamedValues.Value first = new NamedValues.Value(Long.MAX_VALUE, Bytes.wrap(new byte[] {0, -1}));
    NamedValues.Value second = new NamedValues.Value(Long.MAX_VALUE - 1, bytes("x".repeat(40_000)));

    assertThat(store().swap("a/b", first, second)).isFalse();
    assertThat(store().swap("a/b", null, first)).isTrue();
    assertThat(store().swap("a/b", null, second)).isFalse();
    assertThat(store().swap("a/b", second, second)).isFalse();
    assertThat(store().value("a/b")).contains(first);
    assertThat(store().swap("a/b", first, second)).isTrue();
    assertThat(store().swap("a/b", first, null)).isFalse();
    assertThat(store().value("a/b")).contains(second);
    assertThat(store().swap("a/b", second, null)).isTrue();
    assertThat(store().value("a/b")).isEmpty();
  }

  @Test
  void namedValuesAreListedByAPrefixThatHasNoWildcards() {
    NamedValues.Value value = new NamedValues.Value(1, bytes("v"));
    Stream.of("a_/1", "a_/2", "ab/1", "A_/1", "a*")
        .forEach(name -> store().swap(name, null, value));

    assertThat(store().values("a_/")).isEqualTo(Map.of("a_/1", value, "a_/2", value));
    assertThat(store().values("a*")).containsOnlyKeys("a*");
    assertThat(store().values("")).hasSize(5);
  }
}
