package io.delayq.contract;

import static java.time.Duration.ofHours;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.delayq.ConnectionProvider;
import io.delayq.DelayQ;
import io.delayq.access.OutOfScopeException;
import io.delayq.access.Scope;
import io.delayq.contract.internal.Interposer;
import io.delayq.encryption.Encryption;
import io.delayq.handler.Outcome;
import io.delayq.handler.RunningJob;
import io.delayq.internal.text.Times;
import io.delayq.job.BatchCounts;
import io.delayq.job.Debounce;
import io.delayq.job.Enqueued;
import io.delayq.job.Job;
import io.delayq.job.JobQuery;
import io.delayq.job.JobState;
import io.delayq.job.NewJob;
import io.delayq.job.Producer;
import io.delayq.store.JobKey;
import io.delayq.store.StoreException;
import io.delayq.store.StoredJob;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

/** Writes that join a caller's transaction, at the database's usual isolation level. */
abstract class TransactionCases extends SqlCases {
  TransactionCases(SqlStoreContract contract) {
    super(contract);
  }

  @Test
  void enqueueReplaceAndCancelCommitWithTheCallersTransaction() throws SQLException {
    delayq().enqueueAll(List.of(job("replaced").body("old"), job("cancelled")));
    Connection caller = begin();
    Producer joined = delayq().using(caller);

    assertThat(joined.enqueue(job("new").after(ofMinutes(30))).created()).isTrue();
    assertThat(joined.replace(job("replaced").body("new")).created()).isFalse();
    assertThat(joined.cancel(TOPIC, "cancelled").applied()).isTrue();
    assertThat(joined.cancel(TOPIC, "unknown").applied()).isFalse();
    assertThat(stored("new")).as("before the commit").isNull();
    caller.commit();

    assertThat(find("new").runAt()).isEqualTo(clock.instant().plus(ofMinutes(30)));
    assertThat(find("replaced").bodyAsText()).isEqualTo("new");
    assertThat(find("cancelled").state()).isEqualTo(JobState.CANCELLED);
    assertThat(List.of(caller.isClosed(), caller.getAutoCommit())).containsOnly(false);
  }

  @Test
  void aRollbackLeavesNothingAndAbortsNoRun() throws SQLException {
    HeldJobs held = new HeldJobs();
    DelayQ node = start(node().handleAsync(TOPIC, 9, held));
    node.enqueueAll(List.of(job("running"), job("waiting").after(ofHours(1))));
    clock.runDue();
    Map<JobKey, StoredJob> before = store().find(List.of(key("running"), key("waiting")));
    Connection caller = begin();

    node.using(caller).enqueueAll(jobs(3));
    node.using(caller).replace(job("waiting"));
    assertThat(node.using(caller).cancel(TOPIC, "running").wasRunning()).isTrue();
    caller.rollback();
    clock.advance(ofSeconds(2));

    assertThat(node.topics().count(JobQuery.on(TOPIC))).isEqualTo(2);
    assertThat(store().find(before.keySet())).isEqualTo(before);
    assertThat(held.started()).hasSize(1).noneMatch(RunningJob::isAborted);
  }

  @Test
  void aTakenIdDoesNotAbortTheCallersOtherWrites() throws SQLException {
    delayq().enqueue(job("taken").body("first"));
    Connection caller = begin();
    Producer joined = delayq().using(caller);

    execute(caller, "UPDATE delayq_format SET version = 8");
    List<Enqueued> answers = joined.enqueueAll(List.of(job("before"), job("taken"), job("then")));
    Enqueued again = joined.enqueue(job("taken"));
    caller.commit();

    assertThat(answers).extracting(Enqueued::created).containsExactly(true, false, true);
    assertThat(again.job().bodyAsText()).isEqualTo("first");
    assertThat(store().count(WAITING, 0, Times.LAST, 9)).isEqualTo(3);
    try (Statement statement = caller.createStatement();
        ResultSet own =
            statement.executeQuery("SELECT version FROM " + options.namespace() + "_format")) {
      assertThat(own.next() ? own.getInt(1) : 0).isEqualTo(8);
    }
  }

  @Test
  void aGroupsJobsKeepTheirOrderAndStartSoonAfterTheCommit() throws SQLException {
    assumeLines();
    List<String> ran = new ArrayList<>();
    DelayQ node = start(node().pollInterval(ofHours(1)).handle(TOPIC, 9, job -> ran.add(job.id())));
    node.topics().configure(TOPIC, topic -> topic.groups(GroupCases.ORDERED));
    Connection caller = begin();
    node.using(caller).enqueue(job("undone").group("a"));
    caller.rollback();

    node.using(caller).enqueueAll(List.of(job("3").group("a"), job("2").group("a")));
    node.using(caller).enqueue(job("1").group("a"));
    node.using(caller).enqueue(job("alone").group("b").after(ofMillis(5)));
    caller.commit();
    node.enqueue(job("0").group("a"));
    clock.advance(ofMillis(10));

    assertThat(ran).containsExactly("3", "2", "1", "0", "alone");
    assertThat(store().look().earliest().keySet())
        .noneMatch(lane -> lane.topic().equals("_intents"));
  }

  @Test
  void aBatchAndItsFollowerCommitOrRollBackTogether() throws SQLException {
    List<String> ran = new ArrayList<>();
    DelayQ node = start(node().pollInterval(ofHours(1)).handle(TOPIC, 9, job -> ran.add(job.id())));
    Connection caller = begin();

    node.using(caller).enqueueAll(List.of(job("undone")), job("never"));
    caller.rollback();
    node.using(caller)
        .enqueueAll(
            List.of(job("a").then(job("b").after(ofMillis(5))), job("cancelled")), job("all"));
    node.using(caller).cancel(TOPIC, "cancelled");
    caller.commit();
    clock.advance(ofMillis(50));

    assertThat(ran).containsExactly("a", "all", "b");
    assertThat(find("all").batch()).contains(new BatchCounts(2, 1, 0, 1));
  }

  @Test
  void aDebouncedCallCountsOnlyIfItIsCommitted() throws SQLException {
    HeldJobs held = new HeldJobs();
    DelayQ node = start(node().handleAsync(TOPIC, 9, held));
    NewJob edit = job("doc").after(ofSeconds(1)).debounce(Debounce.untilQuiet());
    Connection caller = begin();
    node.using(caller).enqueueAll(List.of(edit.body("absorbed"), edit.body("first")));
    caller.commit();
    clock.advance(ofSeconds(1));

    node.using(caller).enqueue(edit.body("second"));
    caller.commit();
    node.using(caller).enqueue(edit.body("undone"));
    caller.rollback();
    held.endAll(Outcome.done());
    clock.advance(ofSeconds(1));

    assertThat(held.started()).extracting(Job::bodyAsText).containsExactly("first", "second");
  }

  @Test
  void aCancelInATransactionEndsAWaitSoonAfterTheCommit() throws SQLException {
    delayq().enqueue(job("a"));
    CompletableFuture<Optional<Job>> answer = delayq().awaitAsync(TOPIC, "a", ofSeconds(30));
    clock.runDue();
    Connection caller = begin();

    delayq().using(caller).cancel(TOPIC, "a");
    caller.commit();
    clock.advance(ofMillis(20));

    assertThat(answer.getNow(Optional.empty()).map(Job::state)).contains(JobState.CANCELLED);
  }

  @Test
  void aJobOfATransactionIsEncryptedAndKeptToItsScope() throws SQLException {
    Encryption encryption =
        Encryption.withKeys(List.of(Base64.getEncoder().encodeToString(new byte[32])));
    DelayQ node =
        start(DelayQ.builder(encryption.around(Interposer.NOTHING.around(store()))).driver(clock));
    Connection caller = begin();
    Producer joined = node.as("alice", Scope.everything().topics(List.of(TOPIC))).using(caller);

    joined.enqueue(job("a").body("secret"));
    assertThatThrownBy(() -> joined.enqueue(NewJob.on("other")))
        .isInstanceOf(OutOfScopeException.class);
    caller.commit();

    assertThat(stored("a").body()).isNotEqualTo(bytes("secret"));
    assertThat(node.find(TOPIC, "a").orElseThrow().bodyAsText()).isEqualTo("secret");
  }

  @Test
  void aTransactionSeesItsOwnJobs() throws SQLException {
    Connection caller = begin();
    Producer joined = delayq().using(caller);

    joined.enqueue(job("a"));
    assertThat(joined.enqueue(job("a")).created()).isFalse();
    assertThat(joined.cancel(TOPIC, "a").applied()).isTrue();
    caller.commit();

    assertThat(find("a").state()).isEqualTo(JobState.CANCELLED);
  }

  @Test
  void aJobRunsSoonAfterTheCommitWithoutWaitingForThePoll() throws SQLException {
    HeldJobs held = new HeldJobs();
    DelayQ node = start(node().pollInterval(ofHours(1)).handleAsync(TOPIC, 1, held));
    clock.runDue();
    Connection caller = begin();

    node.using(caller).enqueue(job("a"));
    caller.commit();

    clock.advance(ofMillis(10));

    assertThat(held.started()).hasSize(1);
  }

  @Test
  void aProviderIsAskedForEachCallAndGetsItsConnectionBackAlsoAfterAnError() throws SQLException {
    Connection caller = connect();
    List<Connection> released = new ArrayList<>();
    Producer joined = delayq().using(ConnectionProvider.of(() -> caller, released::add));

    joined.enqueue(job("a"));
    caller.close();
    Instant before = clock.instant();

    assertThatThrownBy(() -> joined.enqueue(job("b"))).isInstanceOf(StoreException.class);
    assertThat(clock.instant()).as("no time spent on trying again").isEqualTo(before);
    assertThat(released).containsExactly(caller, caller);
    assertThat(stored("a")).isNotNull();
  }
}
