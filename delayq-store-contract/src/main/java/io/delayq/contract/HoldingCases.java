package io.delayq.contract;

import static java.time.Duration.ofHours;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import io.delayq.DelayQ;
import io.delayq.DelayQBuilder;
import io.delayq.handler.AsyncHandler;
import io.delayq.handler.Outcome;
import io.delayq.internal.text.Times;
import io.delayq.job.Attempt;
import io.delayq.job.Job;
import io.delayq.job.JobQuery;
import io.delayq.job.JobState;
import io.delayq.job.NewJob;
import io.delayq.retry.RetryPolicy;
import io.delayq.store.StoredJob;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What happens to a job while a node holds it. */
abstract class HoldingCases extends Cases {
  private final HeldJobs handler = new HeldJobs();
  private final HeldJobs rival = new HeldJobs();

  HoldingCases(StoreContract contract) {
    super(contract);
  }

  private DelayQBuilder holder(HeldJobs jobs) {
    return node().lease(ofSeconds(3)).handleAsync(TOPIC, 1, jobs);
  }

  private DelayQ startHolding(NewJob job, DelayQBuilder holder) {
    DelayQ node = start(holder);
    node.enqueue(job);
    clock.runDue();
    assertThat(find("a").state()).isEqualTo(JobState.RUNNING);
    return node;
  }

  @Test
  void oneHolderKeepsAJobThatOutlastsManyLeases() {
    startHolding(job("a"), holder(handler));
    start(holder(rival));

    clock.advance(ofSeconds(20));
    handler.endAll(Outcome.done());
    clock.runDue();

    assertThat(rival.started()).isEmpty();
    assertThat(find("a").history())
        .extracting(Attempt::duration)
        .containsExactly(Optional.of(ofSeconds(20)));
  }

  @Test
  void twoNodesWithOneSlotEachShareJobsAlmostAsLongAsTheLease() {
    delayq().enqueueAll(jobs(6));
    start(holder(handler));
    start(holder(rival));

    for (int round = 0; round < 3; round++) {
      clock.advance(ofMillis(2900));
      handler.endAll(Outcome.done());
      rival.endAll(Outcome.done());
    }
    clock.runDue();

    assertThat(handler.started()).hasSize(3);
    assertThat(rival.started()).hasSize(3);
    assertThat(delayq().list(JobQuery.on(TOPIC).state(JobState.DONE)).jobs())
        .extracting(Job::attempts)
        .containsExactly(1, 1, 1, 1, 1, 1);
  }

  @Test
  void aCancelOnTheSameNodeAbortsTheRunAtOnce() {
    DelayQ node = startHolding(job("a"), holder(handler));

    assertThat(node.cancel(TOPIC, "a").wasRunning()).isTrue();

    assertThat(handler.first().isAborted()).isTrue();
  }

  @Test
  void onlyAJobThatIsCancelledDuringAnAttemptIsCutShort() {
    DelayQ node = startHolding(job("a"), holder(handler));
    node.enqueue(job("waiting").after(Duration.ofHours(1)));

    node.cancel(TOPIC, "a");
    node.cancel(TOPIC, "waiting");

    assertThat(node.find(TOPIC, "a").orElseThrow().isCutShort()).isTrue();
    assertThat(node.find(TOPIC, "waiting").orElseThrow().isCutShort()).isFalse();
    assertThat(node.retry(TOPIC, "a").job().orElseThrow().isCutShort()).isFalse();
  }

  @ParameterizedTest
  @ValueSource(strings = {"cancel", "replace", "delete"})
  void aLeaseRevokedElsewhereIsAbortedByItsNextRenewalAndWritesNothing(String edit) {
    startHolding(job("a"), holder(handler));
    switch (edit) {
      case "cancel" -> delayq().cancel(TOPIC, "a");
      case "replace" -> delayq().replace(job("a").after(ofHours(1)));
      default -> delayq().delete(TOPIC, "a");
    }
    StoredJob edited = stored("a");

    clock.advance(ofSeconds(1));
    assertThat(handler.first().isAborted()).isTrue();
    handler.endAll(Outcome.done());
    clock.runDue();

    assertThat(stored("a")).isEqualTo(edited);
  }

  @Test
  void aRunningJobCannotBeMovedOrRetried() {
    startHolding(job("a"), holder(handler));

    assertThat(delayq().move(TOPIC, "a", ofHours(1)).applied()).isFalse();
    assertThat(delayq().retry(TOPIC, "a").applied()).isFalse();
  }

  @Test
  void anAttemptThatTimesOutFailsAndFreesItsSlot() {
    DelayQ node =
        startHolding(
            job("a").timeout(ofMillis(1500)).retry(RetryPolicy.defaults().maxAttempts(1)),
            holder(handler));
    node.enqueue(job("b"));

    clock.advance(ofMillis(1499));
    assertThat(handler.first().isAborted()).isFalse();
    clock.advance(ofMillis(1));

    assertThat(handler.first().isAborted()).isTrue();
    assertThat(find("a").lastError()).contains("timed out after 1s500ms");
    assertThat(handler.started()).extracting(Job::id).containsExactly("a", "b");
  }

  @Test
  void closingRenewsARunningJobUntilItEndsAndClaimsNoOther() {
    DelayQ node = startHolding(job("a"), holder(handler).shutdownGrace(ofSeconds(25)));
    node.enqueue(job("b").after(ofSeconds(1)));
    start(holder(rival).handle("alarm", 1, alarm -> handler.endAll(Outcome.done())))
        .enqueue(NewJob.on("alarm").after(ofSeconds(10)));

    node.close();

    assertThat(find("a").state()).isEqualTo(JobState.DONE);
    assertThat(find("a").attempts()).isEqualTo(1);
    assertThat(handler.started()).hasSize(1);
    assertThat(rival.started()).extracting(Job::id).containsExactly("b");
  }

  @Test
  void aJobThatOutlastsTheGraceIsReleasedAndHasUsedNoAttempt() {
    startHolding(job("a"), holder(handler).shutdownGrace(ofSeconds(5))).close();

    assertThat(handler.first().isAborted()).isTrue();
    assertThat(find("a").state()).isEqualTo(JobState.READY);
    assertThat(find("a").history()).isEmpty();
    start(holder(rival));
    clock.runDue();
    assertThat(rival.first().attempts()).isEqualTo(1);
  }

  @Test
  void jobsQueuedBehindOneThatStallsGoBackWithinATenthOfASecond() {
    AsyncHandler stallsAtFive =
        job ->
            job.id().equals(id(5))
                ? handler.handle(job)
                : CompletableFuture.completedStage(Outcome.done());
    delayq().enqueueAll(jobs(50));
    start(node().handleAsync(TOPIC, 1, stallsAtFive));
    clock.runDue();
    assertThat(store().count(LEASED, 0, Times.LAST, 99)).as("claimed ahead").isEqualTo(45);

    clock.advance(ofMillis(100));

    assertThat(store().count(LEASED, 0, Times.LAST, 99)).isEqualTo(1);
    assertThat(find(id(49)).attempts()).isZero();
    assertThat(find(id(49)).dueAt()).isEqualTo(find(id(49)).runAt());
  }
}
