package io.delayq.contract;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.time.Duration.ofDays;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.delayq.DelayQ;
import io.delayq.DelayQBuilder;
import io.delayq.contract.internal.Interposer;
import io.delayq.encryption.Encryption;
import io.delayq.encryption.Rekeyed;
import io.delayq.handler.Handler;
import io.delayq.handler.Outcome;
import io.delayq.internal.signing.KeyRing;
import io.delayq.job.Body;
import io.delayq.job.Debounce;
import io.delayq.job.JobQuery;
import io.delayq.job.JobState;
import io.delayq.job.NewJob;
import io.delayq.pull.LeasedJob;
import io.delayq.retry.RetryPolicy;
import io.delayq.schedule.Schedule;
import io.delayq.signing.SigningKey;
import io.delayq.signing.SigningSecret;
import io.delayq.store.Bytes;
import io.delayq.store.NamedValues;
import io.delayq.store.Position;
import io.delayq.store.Range;
import io.delayq.store.Signals;
import io.delayq.store.Store;
import io.delayq.store.StoredJob;
import io.delayq.store.TopicLane;
import io.delayq.topic.Breaker;
import io.delayq.topic.DownHost;
import io.delayq.topic.GroupRules;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.LongConsumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a store sees of encrypted jobs, and what becomes of them without their key. */
abstract class EncryptionCases extends NodeCases {
  private static final String OLD =
      Base64.getEncoder().encodeToString("o".repeat(32).getBytes(UTF_8));
  private static final String NEW =
      Base64.getEncoder().encodeToString("n".repeat(32).getBytes(UTF_8));
  private static final NewJob SECRETIVE =
      NewJob.on(TOPIC).header("k", "secret header").body("secret body");

  private final List<String> ran = new ArrayList<>();

  EncryptionCases(StoreContract contract) {
    super(contract);
  }

  private DelayQBuilder nodeWith(String... keys) {
    Store shared = Interposer.NOTHING.around(store());
    return DelayQ.builder(
            keys.length == 0 ? shared : Encryption.withKeys(List.of(keys)).around(shared))
        .driver(clock)
        .signals(Signals.NONE)
        .shutdownGrace(Duration.ZERO);
  }

  private DelayQ startRunning(String... keys) {
    return start(
        nodeWith(keys)
            .handle(
                TOPIC,
                9,
                job -> ran.add(job.id() + " " + job.bodyAsText() + " " + job.attempts())));
  }

  private Rekeyed rekey(String... keys) {
    return Encryption.withKeys(List.of(keys)).rekey(store(), rewritten -> {});
  }

  /** Every byte that the store holds. */
  private String dump() {
    List<Bytes> all = new ArrayList<>();
    for (TopicLane lane : store().look().earliest().keySet()) {
      List<StoredJob> rows =
          store()
              .scan(new Range(lane, store().firstPlace(), Position.before(1L << 49), false), 1000);
      store()
          .find(rows.stream().map(StoredJob::key).toList())
          .values()
          .forEach(
              row -> Collections.addAll(all, row.envelope(), row.body(), row.status().progress()));
    }
    Stream.of("key/", "topic/", "host/")
        .forEach(
            prefix -> store().values(prefix).values().forEach(value -> all.add(value.bytes())));
    return all.stream()
        .map(bytes -> new String(bytes.array(), UTF_8))
        .collect(Collectors.joining("\n"));
  }

  /** Stores one of everything that is covered, and leaves nothing running. */
  private void fill(String... keys) {
    assumeLines();
    try (DelayQ node = start(nodeWith(keys))) {
      node.keys()
          .save(
              "k",
              SigningKey.of(List.of(SigningSecret.of("secret key".repeat(3).getBytes(UTF_8)))));
      node.schedules().save(Schedule.every("s", ofDays(1), SECRETIVE));
      node.topics().configure("alarming", topic -> topic.onDead(SECRETIVE));
      node.enqueueAll(
          List.of(
              SECRETIVE.id("a-done").then(SECRETIVE.after(ofDays(1))),
              SECRETIVE.id("b-failed"),
              SECRETIVE.id("url").url("http://127.0.0.1/secret-url")));
      List<LeasedJob> jobs = pull(node, 2);
      node.leases().settle(jobs.get(0), Outcome.done("secret result"));
      node.leases()
          .settle(
              jobs.get(1),
              Outcome.failed("secret error")
                  .withReply(500, "secret reply")
                  .retryingIn(Duration.ZERO));
      node.enqueue(SECRETIVE.id("grouped").group("acme"));
      clock.runDue();
    }
  }

  private void assertAllIsThereWith(String key) {
    DelayQ node = startRunning(key);
    assertThat(node.find(TOPIC, "a-done").orElseThrow().result()).contains("secret result");
    assertThat(node.find(TOPIC, "b-failed").orElseThrow().lastError()).contains("secret error");
    assertThat(node.schedules().find("s").orElseThrow().schedule().job().body())
        .isEqualTo(SECRETIVE.body());
    assertThat(node.topics().get("alarming").settings().onDead()).isPresent();
    assertThat(KeyRing.read(Encryption.withKeys(List.of(key)).around(store()), "k")).isPresent();
    clock.advance(ofSeconds(32));
    assertThat(ran).containsExactlyInAnyOrder("b-failed secret body 2", "grouped secret body 1");
  }

  @Test
  void theStoreHoldsNothingOfItInTheClear() {
    fill(OLD);

    assertThat(dump()).doesNotContain("secret");
    assertAllIsThereWith(OLD);
  }

  @Test
  void rekeyEncryptsWhatWasInTheClear() {
    fill();
    assertThat(dump())
        .contains(
            "secret header",
            "secret body",
            "secret key",
            "secret-url",
            "secret result",
            "secret error",
            "secret reply");

    assertThat(rekey(NEW).rewritten()).isEqualTo(8);

    assertThat(dump()).doesNotContain("secret");
    assertAllIsThereWith(NEW);
  }

  @Test
  void aRekeyThatIsStoppedCanBeRunAgainAndThenTheOldKeyCanGo() {
    fill(OLD);
    LongConsumer stopping =
        rewritten -> {
          if (rewritten > 3) {
            throw new CancellationException();
          }
        };
    assertThatThrownBy(() -> Encryption.withKeys(List.of(NEW, OLD)).rekey(store(), stopping))
        .isInstanceOf(CancellationException.class);

    Rekeyed withoutTheOldKey = rekey(NEW);
    assertThat(withoutTheOldKey.missingKeys())
        .containsExactlyElementsOf(Encryption.withKeys(List.of(OLD)).keyIds());
    assertThat(rekey(NEW, OLD).rewritten()).isPositive().isEqualTo(withoutTheOldKey.unreadable());

    assertThat(rekey(NEW, OLD).rewritten()).isZero();
    assertAllIsThereWith(NEW);
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aNodeWithAWrongKeyOrNoneLosesNoJobAndSaysWhichKeyItLacks(boolean wrong) {
    fill(OLD);

    try (DelayQ keyless = wrong ? startRunning(NEW) : startRunning()) {
      keyless.topics().configure(TOPIC, topic -> topic.retention(ofSeconds(1)));
      clock.advance(ofSeconds(65));

      assertThat(ran).isEmpty();
      assertThat(keyless.find(TOPIC, "b-failed").orElseThrow().lastError().orElseThrow())
          .contains(Encryption.withKeys(List.of(OLD)).keyIds().get(0), "encryption-key");
      assertThatThrownBy(() -> keyless.topics().configure("alarming", topic -> topic.paused(false)))
          .hasMessageContaining("encryption-key");
      keyless.topics().configure(TOPIC, topic -> topic.retention(null));
    }

    assertAllIsThereWith(OLD);
  }

  @Test
  void aNodeThatCannotReadATopicsOnDeadLeavesItsFollowerToOneThatCan() {
    DelayQ keyless = start(nodeWith());
    keyless.topics().configure(TOPIC, topic -> topic.onDead(NewJob.on("alarms")));
    keyless.enqueue(NewJob.on(TOPIC).id("a"));
    LeasedJob job = pull(keyless, 1).get(0);
    store()
        .values("topic/")
        .forEach(
            (name, value) ->
                Encryption.withKeys(List.of(OLD)).around(store()).swap(name, value, value));

    keyless.leases().settle(job, Outcome.failedForGood("no"));
    clock.advance(ofSeconds(2));
    DelayQ keyed = start(nodeWith(OLD));
    clock.advance(ofSeconds(40));

    assertThat(keyed.list(JobQuery.on("alarms")).jobs()).hasSize(1);
  }

  @Test
  void aNodeThatCannotEraseATopicsSettingsErasesNoneOfItsJobs() {
    DelayQ keyed = start(nodeWith(OLD));
    keyed.topics().configure(TOPIC, topic -> topic.eraseBody(true));
    keyed.enqueue(SECRETIVE.id("a"));

    assertThatThrownBy(() -> start(nodeWith(NEW)).topics().delete(TOPIC))
        .hasMessageContaining("encryption-key");

    assertThat(keyed.find(TOPIC, "a")).isPresent();
  }

  @Test
  void aRekeyIsNotCompleteWhileANodeKeepsWritingWithTheOldKey() {
    DelayQ forgotten = start(nodeWith(OLD));
    Interposer overtaken =
        call -> {
          if (call.is("look")) {
            forgotten.enqueue(SECRETIVE);
          }
          return call.proceed();
        };

    Rekeyed rekeyed =
        Encryption.withKeys(List.of(NEW, OLD)).rekey(overtaken.around(store()), rewritten -> {});

    assertThat(rekeyed.busy()).isPositive();
  }

  @Test
  void aRunningJobAndTheDebouncedRunBehindItAreCoveredAndStillNameTheirHolder() {
    assumeStamps();
    HeldJobs held = new HeldJobs();
    DelayQ node = start(nodeWith(OLD).name("holder").handleAsync(TOPIC, 1, held));
    node.enqueue(SECRETIVE.id("a"));
    clock.runDue();
    held.endAll(Outcome.failed("secret error").retryingIn(Duration.ZERO));
    clock.runDue();
    assertThat(node.find(TOPIC, "a").orElseThrow().heldBy()).contains("holder");

    node.enqueue(SECRETIVE.id("a").after(ofSeconds(1)).debounce(Debounce.untilQuiet()));
    clock.advance(LEASE);

    assertThat(dump()).doesNotContain("secret");
    assertThat(node.find(TOPIC, "a").orElseThrow().heldBy()).contains("holder");
    held.endAll(Outcome.done());
    clock.runDue();
    assertThat(held.started()).hasSize(3);
  }

  @Test
  void aRowThatIsAlteredOrCopiedToAnotherIdIsDeadAndNeverRuns() {
    start(nodeWith(OLD)).enqueue(SECRETIVE.id("altered"));
    StoredJob row = stored("altered");
    byte[] body = row.body().array().clone();
    body[body.length - 1]++;
    store()
        .replace(
            row.version(),
            new StoredJob(row.key(), row.status(), 0, row.envelope(), Bytes.wrap(body)));
    insert(new StoredJob(key("copied"), row.status(), 0, row.envelope(), row.body()));

    DelayQ node = startRunning(OLD);
    clock.runDue();

    assertThat(ran).isEmpty();
    assertThat(node.topics().count(JobQuery.on(TOPIC).state(JobState.DEAD))).isEqualTo(2);
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void bytesThatAreAddedBehindAnEnvelopeOrABodyFailTheirCheck(boolean toTheBody) {
    start(nodeWith(OLD)).enqueue(SECRETIVE.id("a"));
    StoredJob row = stored("a");
    byte[] part = (toTheBody ? row.body() : row.envelope()).array();
    // Two zeros are a field that any envelope may have.
    Bytes longer = Bytes.wrap(Arrays.copyOf(part, part.length + 2));
    store()
        .replace(
            row.version(),
            toTheBody
                ? new StoredJob(row.key(), row.status(), 0, row.envelope(), longer)
                : new StoredJob(row.key(), row.status(), 0, longer, row.body()));

    DelayQ node = startRunning(OLD);
    clock.runDue();

    assertThat(node.find(TOPIC, "a").orElseThrow().lastError().orElseThrow())
        .contains("no version");
    assertThat(ran).isEmpty();
  }

  @Test
  void alteredSettingsPauseTheirTopicEvenIfItHasRulesForGroups() {
    DelayQ node = start(nodeWith(OLD));
    node.topics()
        .configure(TOPIC, topic -> topic.eraseBody(true).groups(GroupRules.none().concurrency(2)));
    NamedValues.Value stored = store().value("topic/" + TOPIC).orElseThrow();
    byte[] altered = stored.bytes().array().clone();
    altered[altered.length - 1]++;

    store().swap("topic/" + TOPIC, stored, new NamedValues.Value(1, Bytes.wrap(altered)));

    assertThat(node.topics().get(TOPIC).settings().isPaused()).isTrue();
  }

  @Test
  void aHostThatIsDownIsCoveredWithItsError() {
    assumeLines();
    Outcome down = Outcome.failed("secret error").withReply(503, "secret reply");
    DelayQ node = start(nodeWith(OLD).deliver(job -> CompletableFuture.completedStage(down), 1, 1));
    node.topics().configure(TOPIC, topic -> topic.breaker(Breaker.defaults().failures(1)));
    node.enqueueAll(
        Stream.of("a", "b").map(id -> SECRETIVE.id(id).url("http://secret.test/")).toList());
    poll();
    node.close();
    assertThat(store().values("host/")).hasSize(1);
    assertThat(dump()).doesNotContain("secret");

    rekey(NEW, OLD);

    assertThat(rekey(NEW).unreadable()).isZero();
    assertThat(start(nodeWith(NEW)).hosts())
        .extracting(DownHost::lastError)
        .containsExactly("secret error");
  }

  @Test
  void theLargestBodyFitsAndOneThatLooksEncryptedIsOnlyABody() {
    DelayQ node = start(nodeWith(OLD));
    node.enqueue(job("large").body(new byte[Body.MAX_BYTES]));
    byte[] lookalike = stored("large").envelope().array();
    delayq().enqueue(job("plain").body(lookalike));

    assertThat(node.find(TOPIC, "large").orElseThrow().body().size()).isEqualTo(Body.MAX_BYTES);
    assertThat(node.find(TOPIC, "plain").orElseThrow().body().bytes()).isEqualTo(lookalike);
  }

  @Test
  void rotatingTheKeyUnderLoadLosesNothing() throws Exception {
    Set<String> done = ConcurrentHashMap.newKeySet();
    CountDownLatch all = new CountDownLatch(2000);
    Handler failingOnce =
        job -> {
          if (job.attempts() == 1) {
            throw new IllegalStateException("not yet");
          }
          if (job.bodyAsText().equals(job.id()) && done.add(job.id())) {
            all.countDown();
          }
        };
    RetryPolicy soon = RetryPolicy.ofDelays(List.of(ofMillis(50)));
    Function<List<String>, DelayQBuilder> builder =
        keys -> DelayQ.builder(Encryption.withKeys(keys).around(open(untouched)));
    try (DelayQ before = builder.apply(List.of(OLD)).start()) {
      for (int from = 0; from < 2000; from += 1000) {
        before.enqueueAll(
            IntStream.range(from, from + 1000)
                .mapToObj(n -> job(id(n)).body(id(n)).retry(soon).after(ofMillis(n)))
                .toList());
      }
    }

    try (DelayQ during = builder.apply(List.of(NEW, OLD)).handle(TOPIC, 8, failingOnce).start()) {
      Rekeyed rekeyed =
          Encryption.withKeys(List.of(NEW, OLD)).rekey(open(untouched), rewritten -> {});
      assertThat(List.of(rekeyed.busy(), rekeyed.unreadable())).containsOnly(0L);
      assertThat(during.isReady()).isTrue();
    }
    DelayQ after = start(builder.apply(List.of(NEW)).handle(TOPIC, 8, failingOnce));

    assertThat(all.await(1, TimeUnit.MINUTES)).isTrue();
    assertThat(after.topics().count(JobQuery.on(TOPIC).state(JobState.DEAD))).isZero();
    assertThat(
            Encryption.withKeys(List.of(NEW)).rekey(open(untouched), rewritten -> {}).unreadable())
        .isZero();
  }
}
