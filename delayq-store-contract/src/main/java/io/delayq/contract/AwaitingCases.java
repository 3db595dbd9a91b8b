package io.delayq.contract;

import static java.time.Duration.ofHours;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import io.delayq.DelayQ;
import io.delayq.contract.internal.Interposer;
import io.delayq.handler.Outcome;
import io.delayq.job.Job;
import io.delayq.job.JobState;
import io.delayq.job.NewJob;
import io.delayq.job.WaitingFor;
import io.delayq.pull.LeasedJob;
import io.delayq.store.Signals;
import io.delayq.testing.InMemoryStore;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Callers who wait for a job to finish. */
abstract class AwaitingCases extends NodeCases {
  private static final Duration WAIT = ofSeconds(30);

  AwaitingCases(StoreContract contract) {
    super(contract);
  }

  private CompletableFuture<Optional<Job>> awaitOn(DelayQ node, String id) {
    CompletableFuture<Optional<Job>> answer = node.awaitAsync(TOPIC, id, WAIT);
    clock.runDue();
    return answer;
  }

  private static Optional<JobState> stateIn(CompletableFuture<Optional<Job>> answer) {
    return answer.getNow(Optional.empty()).map(Job::state);
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 60})
  void theAnswerComesWithTheFinishAndHasTheResultWhateverTheRetention(int seconds) {
    configure(topic -> topic.retention(ofSeconds(seconds)));
    DelayQ node = start(node().handle(TOPIC, 1, job -> job.result("42")));
    Job job = node.enqueue(job("a").body("question").after(ofMillis(2500))).job();

    Job finished = node.await(TOPIC, "a", WAIT).orElseThrow();

    assertThat(clock.instant()).isEqualTo(job.runAt());
    assertThat(finished.result()).contains("42");
    assertThat(finished.bodyAsText()).isEqualTo("question");
  }

  @Test
  void aJobThatIsFinishedOrMissingNeedsNoWait() {
    delayq().enqueue(job("a"));
    delayq().cancel(TOPIC, "a");

    assertThat(stateIn(awaitOn(delayq(), "a"))).contains(JobState.CANCELLED);
    assertThat(awaitOn(delayq(), "unknown")).isCompletedWithValue(Optional.empty());
  }

  @Test
  void afterTheWaitTheJobComesAsItIsThen() {
    delayq().enqueue(job("a").after(ofSeconds(5)));
    CompletableFuture<Optional<Job>> answer = awaitOn(delayq(), "a");

    clock.advance(WAIT.minusMillis(1));
    assertThat(answer).isNotDone();

    clock.advance(ofMillis(1));
    assertThat(answer.join().orElseThrow().waitingFor()).contains(WaitingFor.WORKER);
  }

  @Test
  void aFailureThatIsRetriedDoesNotEndTheWaitAndAnErasureDoes() {
    delayq().enqueue(job("a"));
    CompletableFuture<Optional<Job>> answer = awaitOn(delayq(), "a");

    delayq().leases().settle(pull(delayq(), 1).get(0), Outcome.failed("not yet"));
    poll();
    assertThat(answer).isNotDone();

    delayq().delete(TOPIC, "a");
    clock.advance(ofMillis(10));
    assertThat(answer).isCompletedWithValue(Optional.empty());
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 5})
  void aFinishOnAnotherNodeIsSeenWithinTwoPollIntervalsThoughNoHintArrives(int secondsLater) {
    delayq().enqueue(job("a").then(NewJob.on("next")));
    LeasedJob job = pull(delayq(), 1).get(0);
    CompletableFuture<Optional<Job>> answer = awaitOn(start(node()), "a");
    clock.advance(ofSeconds(secondsLater));

    delayq().leases().settle(job, Outcome.done("42"));
    clock.advance(ofSeconds(2));

    assertThat(stateIn(answer)).contains(JobState.DONE);
    assertThat(answer.join().orElseThrow().followedBy()).isPresent();
  }

  @Test
  void withHintsItIsSeenAtOnce() {
    Signals hints = new InMemoryStore().signals();
    DelayQ running =
        start(node().signals(hints).pollInterval(ofHours(1)).handle(TOPIC, 1, job -> {}));
    DelayQ waiting = start(node().signals(hints).pollInterval(ofHours(1)));
    running.enqueueAll(List.of(job("a").after(ofSeconds(1)), job("b").after(ofSeconds(2))));
    CompletableFuture<Optional<Job>> answer = awaitOn(waiting, "b");

    clock.advance(ofMillis(2010));

    assertThat(stateIn(answer)).contains(JobState.DONE);
  }

  @Test
  void aThousandCallersWhoWaitAddNoCallToAnIdleNode() {
    List<String> calls = new ArrayList<>();
    DelayQ node = start(node(Interposer.recording(calls)));
    node.enqueueAll(jobs(1000));
    List<CompletableFuture<Optional<Job>>> answers =
        IntStream.range(0, 1000).mapToObj(n -> node.awaitAsync(TOPIC, id(n), WAIT)).toList();
    clock.advance(ofSeconds(2));
    calls.clear();

    clock.advance(ofSeconds(20));

    assertThat(calls).hasSize(20).containsOnly("look");
    assertThat(answers).noneMatch(CompletableFuture::isDone);
    clock.advance(ofSeconds(8));
    assertThat(answers).allMatch(answer -> stateIn(answer).equals(Optional.of(JobState.READY)));
  }

  @Test
  void aNodeThatClosesAnswersWithTheJobAsItIs() {
    DelayQ node = start(node());
    node.enqueue(job("a"));
    CompletableFuture<Optional<Job>> answer = awaitOn(node, "a");

    node.close();

    assertThat(stateIn(answer)).contains(JobState.READY);
  }
}
