package io.delayq.contract;

import static java.time.Duration.ofDays;
import static java.time.Duration.ofHours;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.tuple;

import io.delayq.DelayQ;
import io.delayq.contract.internal.Interposer;
import io.delayq.handler.Handler;
import io.delayq.handler.Outcome;
import io.delayq.job.Debounce;
import io.delayq.job.Edit;
import io.delayq.job.Enqueued;
import io.delayq.job.Job;
import io.delayq.job.JobQuery;
import io.delayq.job.JobState;
import io.delayq.job.NewJob;
import io.delayq.pull.LeaseStatus;
import io.delayq.pull.LeasedJob;
import io.delayq.store.Lane;
import io.delayq.store.StoreException;
import io.delayq.store.TopicLane;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Many calls for one id, and the few runs that they end in. */
abstract class DebounceCases extends NodeCases {
  private static final Duration DELAY = ofSeconds(10);

  private final HeldJobs held = new HeldJobs();
  private final List<String> ran = new ArrayList<>();

  DebounceCases(StoreContract contract) {
    super(contract);
  }

  private static NewJob edit(String content) {
    return job("doc").body(content).after(DELAY).debounce(Debounce.maxWait(ofMinutes(1)));
  }

  private DelayQ startRunning() {
    long start = now();
    return start(
        node()
            .handle(TOPIC, 9, job -> ran.add(job.bodyAsText() + " at " + (now() - start) / 1000)));
  }

  /** Starts a node on which the first edit is running. */
  private DelayQ startHolding(Interposer link) {
    DelayQ node = start(node(link).handleAsync(TOPIC, 9, held));
    node.enqueue(edit("first"));
    clock.advance(DELAY);
    return node;
  }

  private Interposer finishingTheRunBefore(String method) {
    return Interposer.once(
        method,
        call -> {
          held.endAll(Outcome.done());
          clock.runDue();
          return call.proceed();
        });
  }

  private List<String> started() {
    return held.started().stream().map(Job::bodyAsText).toList();
  }

  @Test
  void callsEndInOneRunWithTheNewestContentOnceTheyPause() {
    DelayQ node = startRunning();

    Enqueued first = node.enqueue(edit("a"));
    clock.advance(ofSeconds(9));
    Enqueued second = node.enqueue(edit("b"));
    clock.advance(ofMinutes(2));

    assertThat(List.of(first.created(), second.created())).containsExactly(true, false);
    assertThat(second.job().dueAt()).isEqualTo(first.job().dueAt().plusSeconds(9));
    assertThat(ran).containsExactly("b at 19");
  }

  @Test
  void callsThatNeverPauseRunEveryMaxWait() {
    DelayQ node = startRunning();

    for (int second = 0; second < 180; second += 5) {
      node.enqueue(edit("edit " + second));
      clock.advance(ofSeconds(5));
    }

    assertThat(ran).containsExactly("edit 55 at 60", "edit 115 at 120", "edit 175 at 180");
  }

  @Test
  void withoutMaxWaitOnlyAPauseLetsItRun() {
    DelayQ node = startRunning();

    for (int second = 0; second < 90; second += 9) {
      node.enqueue(edit("edit " + second).debounce(Debounce.untilQuiet()));
      clock.advance(ofSeconds(9));
    }
    poll();

    assertThat(ran).containsExactly("edit 81 at 91");
  }

  @Test
  void aRunningJobIsLeftToFinishAndExactlyOneRunFollows() {
    startHolding(Interposer.NOTHING);

    List<Enqueued> answers = List.of(delayq().enqueue(edit("b")), delayq().enqueue(edit("c")));
    clock.advance(ofSeconds(20));
    assertThat(answers).noneMatch(Enqueued::created);
    assertThat(started()).containsExactly("first");
    assertThat(held.first().isAborted()).isFalse();

    held.endAll(Outcome.done());
    clock.runDue();
    assertThat(started()).containsExactly("first", "c");

    held.endAll(Outcome.done());
    clock.advance(ofSeconds(20));
    assertThat(started()).hasSize(2);
    assertThat(lanesInUse()).containsExactly(new TopicLane(TOPIC, Lane.DONE));
  }

  @Test
  void theRunThatFollowsStillWaitsForItsDelay() {
    DelayQ node = startHolding(Interposer.NOTHING);
    node.enqueue(edit("b"));

    held.endAll(Outcome.done());
    clock.advance(DELAY.minusMillis(1));
    assertThat(find("doc").state()).isEqualTo(JobState.DELAYED);

    clock.advance(ofMillis(1));
    assertThat(started()).containsExactly("first", "b");
  }

  @Test
  void aCallBehindARunThatFailsTakesThePlaceOfItsRetry() {
    startHolding(Interposer.NOTHING).enqueue(edit("b"));

    held.endAll(Outcome.failed("no").retryingIn(ofHours(1)));
    clock.advance(DELAY);

    assertThat(held.started())
        .extracting(Job::bodyAsText, Job::attempts)
        .containsExactly(tuple("first", 1), tuple("b", 1));
  }

  @Test
  void aCallDuringABackoffStartsAfresh() {
    DelayQ node = startHolding(Interposer.NOTHING);
    held.endAll(Outcome.failed("no").retryingIn(ofHours(1)));
    clock.advance(ofSeconds(55));

    Enqueued answer = node.enqueue(edit("b"));

    assertThat(answer.created()).isFalse();
    assertThat(answer.job().dueAt()).isEqualTo(clock.instant().plus(DELAY));
    clock.advance(DELAY);
    assertThat(started()).containsExactly("first", "b");
  }

  @Test
  void aCallWhoseJobIsClaimedBetweenItsReadAndItsWriteRunsAfterThatRun() {
    delayq().enqueue(edit("first"));
    clock.advance(DELAY);
    List<LeasedJob> claimed = new ArrayList<>();
    Interposer overtaken =
        Interposer.once(
            "replace",
            call -> {
              claimed.addAll(pull(delayq(), 1));
              return call.proceed();
            });

    start(node(overtaken)).enqueue(edit("b"));
    clock.advance(DELAY);
    assertThat(pull(delayq(), 1)).isEmpty();

    assertThat(delayq().leases().settle(claimed.get(0), Outcome.done()))
        .isEqualTo(LeaseStatus.ACCEPTED);
    clock.runDue();
    assertThat(pull(delayq(), 1)).extracting(Job::bodyAsText).containsExactly("b");
  }

  @Test
  void aCallWhoseJobFinishesBetweenItsReadAndItsWriteIsNotLost() {
    startHolding(Interposer.NOTHING);

    start(node(finishingTheRunBefore("insert"))).enqueue(edit("b"));
    clock.advance(DELAY);

    assertThat(started()).containsExactly("first", "b");
  }

  @Test
  void aCallThatAbsorbsAnotherJustAsThatStartsRunsAfterItAndKeepsItsMaxWait() {
    Interposer slowToEraseTheRerun = Interposer.once("delete", call -> Set.of());
    startHolding(slowToEraseTheRerun).enqueue(edit("b"));
    clock.advance(ofSeconds(55));
    DelayQ other = start(node(finishingTheRunBefore("replace")));
    clock.runDue();

    Enqueued answer = other.enqueue(edit("c"));
    assertThat(started()).containsExactly("first", "b");
    assertThat(answer.job().dueAt()).isEqualTo(clock.instant().plusSeconds(5));

    held.endAll(Outcome.done());
    clock.advance(ofSeconds(5));
    assertThat(started()).containsExactly("first", "b", "c");
  }

  @Test
  void aWriteThatArrivesLateDoesNotBringOlderContentBack() throws Throwable {
    startHolding(Interposer.NOTHING);
    List<Interposer.Call> heldUp = new ArrayList<>();
    Interposer delaying =
        Interposer.once(
            "insert",
            call -> {
              heldUp.add(call);
              throw new StoreException("no reply");
            });
    start(node(delaying)).enqueue(edit("older"));
    held.endAll(Outcome.done());
    clock.runDue();
    delayq().enqueue(edit("newer"));

    heldUp.get(0).proceed();
    clock.advance(ofSeconds(12));
    held.endAll(Outcome.done());
    clock.advance(ofSeconds(12));

    assertThat(started()).containsExactly("first", "newer");
  }

  @ParameterizedTest
  @EnumSource(names = {"DONE", "FAILED_FOR_GOOD"})
  void theIdOfAFinishedJobGetsAFreshOne(Outcome.Kind ending) {
    DelayQ node = startHolding(Interposer.NOTHING);
    held.endAll(ending == Outcome.Kind.DONE ? Outcome.done() : Outcome.failedForGood("no"));
    clock.runDue();

    Enqueued answer = node.enqueue(edit("b"));
    clock.advance(DELAY);

    assertThat(answer.created()).isTrue();
    assertThat(started()).containsExactly("first", "b");
    assertThat(find("doc").history()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"cancel", "delete", "delete if running", "replace", "purge"})
  void withdrawingARunningJobAlsoDropsTheRunBehindIt(String how) {
    configure(topic -> topic.retention(Duration.ZERO));
    DelayQ node = startHolding(Interposer.NOTHING);
    node.enqueue(edit("b"));

    switch (how) {
      case "cancel" -> node.cancel(TOPIC, "doc");
      case "delete" -> node.delete(TOPIC, "doc");
      case "delete if running" ->
          assertThat(node.ifState(JobState.RUNNING).delete(TOPIC, "doc").wasRunning()).isTrue();
      case "replace" -> node.replace(job("doc").after(ofDays(1)));
      default -> node.topics().purge(JobQuery.on(TOPIC).state(JobState.RUNNING));
    }
    clock.advance(ofSeconds(70));

    assertThat(started()).containsExactly("first");
    assertThat(lanesInUse()).isSubsetOf(WAITING);
  }

  @Test
  void aDeleteThatIsRefusedForTheJobsStateLeavesTheRunBehindIt() {
    delayq().enqueue(job("doc").body("first"));
    LeasedJob running = pull(delayq(), 1).get(0);
    start(node()).enqueue(edit("b"));
    clock.runDue();
    AtomicBoolean armed = new AtomicBoolean();
    Interposer overtaken =
        call -> {
          if (call.isWrite() && armed.getAndSet(false)) {
            store().update(List.of(complete(stored(running.id()))));
          }
          return call.proceed();
        };
    DelayQ deleting = start(node(overtaken));
    clock.runDue();
    armed.set(true);

    Edit answer = deleting.ifState(JobState.RUNNING).delete(TOPIC, "doc");
    clock.advance(DELAY);

    assertThat(answer.applied()).isFalse();
    assertThat(pull(delayq(), 1)).extracting(Job::bodyAsText).containsExactly("b");
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1})
  void aReplaceThatDiesAfterSoManyWritesLeavesEitherItsJobOrTheRunBehind(int writes) {
    startHolding(Interposer.NOTHING).enqueue(edit("b"));
    AtomicReference<Interposer> link = new AtomicReference<>(Interposer.NOTHING);
    DelayQ dying = start(node(call -> link.get().intercept(call)));
    clock.runDue();
    link.set(dyingAfter(writes));

    assertThatExceptionOfType(StoreException.class)
        .isThrownBy(() -> dying.replace(job("doc").body("c")));
    held.endAll(Outcome.done());
    clock.advance(ofSeconds(20));

    assertThat(started()).containsExactly("first", writes == 0 ? "b" : "c");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aRunThatWasLeftBehindAnErasedJobWaitsForALaterEnqueueOfItsId(boolean grouped) {
    DelayQ holder = start(node().handleAsync(TOPIC, 9, held));
    holder.topics().configure(TOPIC, topic -> topic.retention(Duration.ZERO));
    holder.enqueue(job("doc").body("first"));
    clock.advance(ofSeconds(2));
    DelayQ other = start(node());
    other.enqueue(edit("b"));
    clock.runDue();
    held.endAll(Outcome.done());
    clock.runDue();

    NewJob later = job("doc").body("c").after(DELAY.multipliedBy(2));
    assertThat(other.enqueue(grouped ? later.group("acme") : later).created()).isTrue();
    clock.advance(DELAY.multipliedBy(3));

    assertThat(started()).containsExactly("first", "c");
    held.endAll(Outcome.done());
    clock.advance(ofSeconds(5));
    assertThat(started()).containsExactly("first", "c", "b");
  }

  @Test
  void theFollowerOfARunIsMadeBeforeTheNextRunTakesItsPlace() {
    DelayQ node = start(node().handleAsync(TOPIC, 9, held));
    node.enqueue(edit("first").then(NewJob.on("after")));
    clock.advance(DELAY);
    node.enqueue(edit("b"));

    held.endAll(Outcome.done());
    clock.runDue();

    assertThat(node.topics().count(JobQuery.on("after"))).isEqualTo(1);
    assertThat(find("doc").bodyAsText()).isEqualTo("b");
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3})
  void theRunFollowsOnceIfTheHolderDiesAfterSoManyWritesOfItsFinish(int writes) {
    configure(topic -> topic.retention(Duration.ZERO));
    AtomicReference<Interposer> link = new AtomicReference<>(Interposer.NOTHING);
    startHolding(call -> link.get().intercept(call));
    delayq().enqueue(edit("b"));
    clock.runDue();
    link.set(dyingAfter(writes));

    held.endAll(Outcome.done());
    startRunning();
    clock.advance(ofSeconds(75));

    assertThat(ran).containsExactly("b at 10");
    assertThat(lanesInUse()).isEmpty();
  }

  @Test
  void aJobThatWasNotDebouncedItselfGetsItsRunToo() {
    DelayQ node = start(node().pollInterval(ofHours(1)).handleAsync(TOPIC, 9, held));
    node.enqueue(job("doc").body("plain"));
    clock.runDue();
    node.enqueue(edit("b"));
    clock.advance(ofSeconds(1));

    held.endAll(Outcome.done());
    clock.advance(DELAY);

    assertThat(started()).containsExactly("plain", "b");
  }

  @Test
  void aGroupsJobKeepsItsGroup() {
    assumeLines();
    DelayQ node = start(node().handleAsync(TOPIC, 9, held));
    node.enqueueAll(
        List.of(edit("a").group("acme"), job("other").after(ofDays(1)), edit("b").group("acme")));
    clock.advance(DELAY);
    node.enqueue(edit("c").group("acme"));

    held.endAll(Outcome.done());
    clock.advance(DELAY);

    assertThat(held.started())
        .extracting(Job::bodyAsText, Job::group)
        .containsExactly(tuple("b", Optional.of("acme")), tuple("c", Optional.of("acme")));
  }

  @Test
  void thirtyTwoCallersOnTwoNodesGetNoErrorAndTheLastCallsContentRunsAlone() throws Exception {
    AtomicInteger running = new AtomicInteger();
    AtomicInteger mostAtOnce = new AtomicInteger();
    CompletableFuture<String> last = new CompletableFuture<>();
    Handler handler =
        job -> {
          mostAtOnce.accumulateAndGet(running.incrementAndGet(), Math::max);
          Thread.sleep(20);
          running.decrementAndGet();
          if (job.bodyAsText().equals("last")) {
            last.complete(job.id());
          }
        };
    List<DelayQ> nodes =
        Stream.generate(() -> start(DelayQ.builder(open(untouched)).handle(TOPIC, 4, handler)))
            .limit(2)
            .toList();
    NewJob call = job("doc").after(ofMillis(5)).debounce(Debounce.maxWait(ofMillis(15)));

    together(
        32,
        caller ->
            () -> {
              for (int i = 0; i < 20; i++) {
                nodes.get(caller % 2).enqueue(call.body("call " + i));
              }
              return caller;
            });
    nodes.get(0).enqueue(call.body("last"));

    assertThat(last.get(1, TimeUnit.MINUTES)).isEqualTo("doc");
    assertThat(mostAtOnce).hasValue(1);
  }
}
