package io.delayq.contract;

import static java.time.Duration.ofHours;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.delayq.DelayQ;
import io.delayq.handler.Handler;
import io.delayq.handler.Outcome;
import io.delayq.input.InvalidInputException;
import io.delayq.job.Job;
import io.delayq.job.JobQuery;
import io.delayq.job.JobState;
import io.delayq.job.NewJob;
import io.delayq.job.Priority;
import io.delayq.job.WaitingFor;
import io.delayq.pull.LeasedJob;
import io.delayq.retry.RetryPolicy;
import io.delayq.topic.Breaker;
import io.delayq.topic.GroupRules;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Groups that are ordered. */
abstract class GroupOrderCases extends GroupCases {
  private static final RetryPolicy AFTER_AN_HOUR = RetryPolicy.ofDelays(List.of(ofHours(1)));

  GroupOrderCases(StoreContract contract) {
    super(contract);
  }

  @BeforeEach
  void order() {
    rules(ORDERED);
  }

  @Test
  void jobsGoByTheirTimesAndThenAsAcceptedWhateverTheirNodeOrPriority() {
    DelayQ other = start(node());
    delayq().enqueue(grouped("a-last").after(ofMillis(1)));
    List<NewJob> batch = backlog("a", 40);
    delayq().enqueueAll(batch);
    other.enqueue(grouped("a-z").priority(Priority.LOW));
    delayq().enqueue(grouped("a-y").priority(Priority.HIGH));
    other.enqueue(grouped("a-x"));
    other.enqueue(grouped("a-first").at(clock.instant().minusSeconds(1)));

    startRunning(8);
    poll();

    assertThat(ran).startsWith("a-first").endsWith("a-z", "a-y", "a-x", "a-last");
    assertThat(ran.subList(1, ran.size() - 4)).isEqualTo(idsOf(batch));
  }

  @Test
  void aJobThatWaitsForItsHostFallsInLineWhenItsGroupBecomesOrdered() {
    delayq().topics().configure(TOPIC, topic -> topic.breaker(Breaker.defaults().failures(2)));
    rules(GroupRules.none().concurrency(2));
    Receiver receiver = new Receiver(clock, Map.of());
    receiver.answer = job -> Outcome.failed("connection refused");
    DelayQ node = start(node().deliver(receiver, 9, 9));
    node.enqueue(grouped("a-1").url("http://down").retry(AFTER_AN_HOUR));
    poll();
    node.enqueue(grouped("b-1").url("http://down"));
    poll();
    node.enqueue(grouped("a-2").url("http://down"));
    poll();
    node.cancel(TOPIC, "b-1");

    rules(ORDERED);
    clock.advance(ofSeconds(12));

    assertThat(receiver.ids()).startsWith("a-1", "b-1").doesNotContain("a-2");
    receiver.answer = job -> Outcome.done();
    clock.advance(ofSeconds(12));
    assertThat(receiver.ids()).endsWith("a-1", "a-2");
  }

  @Test
  void aJobThatWaitsForItsHostHoldsBackTheLaterOnesOnceItsGroupIsOrdered() {
    delayq().topics().configure(TOPIC, topic -> topic.breaker(Breaker.defaults().failures(2)));
    rules(GroupRules.none().concurrency(2));
    Receiver receiver = new Receiver(clock, Map.of());
    receiver.answer =
        job -> job.id().endsWith("up") ? Outcome.done() : Outcome.failed("connection refused");
    DelayQ node = start(node().deliver(receiver, 9, 9));
    for (String id : List.of("b-1", "c-1", "a-1")) {
      node.enqueue(grouped(id).url("http://down").retry(AFTER_AN_HOUR));
      poll();
    }
    node.enqueue(grouped("a-2-up").url("http://up"));
    poll();

    rules(ORDERED);
    poll();
    node.enqueue(grouped("a-3-up").url("http://up"));
    clock.advance(ofSeconds(12));

    assertThat(receiver.ids()).contains("a-2-up").doesNotContain("a-3-up");
    receiver.answer = job -> Outcome.done();
    clock.advance(ofSeconds(12));
    assertThat(receiver.ids()).containsSubsequence("a-1", "a-3-up");
  }

  @Test
  void oneJobOfEachGroupRunsAtATimeWhoeverRunsIt() {
    enqueue("a-1", "a-2", "b-1");
    delayq().enqueue(grouped("b-2").url("http://shop.test"));
    enqueue("b-3");
    start(node().handleAsync(TOPIC, 9, held).deliver(held, 9, 9));

    poll();
    assertThat(started()).containsExactlyInAnyOrder("a-1", "b-1");
    held.endAll(Outcome.done());
    clock.runDue();
    assertThat(started().subList(2, started().size())).containsExactlyInAnyOrder("a-2", "b-2");
    held.endAll(Outcome.done());
    clock.runDue();
    assertThat(started()).hasSize(5).endsWith("b-3");
  }

  @Test
  void aPullWorkerGetsTheNextJobAsSoonAsItHasSettledOnAnyNode() {
    enqueue("a-1", "a-2");
    LeasedJob first = pull(delayq(), 9).get(0);
    assertThat(pull(delayq(), 9)).isEmpty();

    start(node()).leases().settle(first, Outcome.done());

    assertThat(pull(delayq(), 9)).extracting(Job::id).containsExactly("a-2");
  }

  @Test
  void aJobInBackoffHoldsBackTheLaterOnesButNoneThatIsDueBeforeIt() {
    failTheHead();
    assertThat(find("a-2").state()).isEqualTo(JobState.READY);
    assertThat(find("a-2").waitingFor()).contains(WaitingFor.EARLIER_JOB);
    assertThat(find("a-2").blockedBy()).contains("a-1");

    delayq().enqueue(grouped("a-0").at(Instant.EPOCH));
    poll();
    held.endAll(Outcome.done());
    clock.advance(ofSeconds(3));
    assertThat(started()).containsExactly("a-1", "a-0");

    delayq().retry(TOPIC, "a-1");
    poll();
    held.endAll(Outcome.done());
    poll();
    assertThat(started()).containsExactly("a-1", "a-0", "a-1", "a-2");
    assertThat(find("a-2").attempts()).isEqualTo(1);
  }

  /** Leaves {@code a-1} in a long backoff, and {@code a-2} behind it. */
  private void failTheHead() {
    delayq()
        .enqueue(grouped("a-1").retry(AFTER_AN_HOUR).expiresAt(clock.instant().plusSeconds(20)));
    enqueue("a-2");
    startHolding();
    held.endAll(Outcome.failed("no"));
    poll();
  }

  @ParameterizedTest
  @ValueSource(strings = {"cancel", "erase", "purge", "replace", "regroup", "move", "expire"})
  void theNextGoesWhenTheHeadIsOutOfTheWay(String how) {
    failTheHead();
    assertThat(started()).containsExactly("a-1");

    switch (how) {
      case "cancel" -> delayq().cancel(TOPIC, "a-1");
      case "erase" -> delayq().delete(TOPIC, "a-1");
      case "purge" ->
          delayq().topics().purge(JobQuery.on(TOPIC).state(JobState.DELAYED).group("a"));
      case "replace" -> delayq().replace(grouped("a-1"));
      case "regroup" -> delayq().replace(job("a-1").group("b").after(ofHours(1)));
      case "move" -> delayq().move(TOPIC, "a-1", ofSeconds(10));
      default -> clock.advance(ofSeconds(19));
    }
    poll();

    assertThat(started()).containsExactly("a-1", "a-2");
  }

  @Test
  void deadJobsThatAreRetriedTogetherGoInAtThatTimeAndInTheirOrder() {
    List<NewJob> batch = backlog("a", 6);
    delayq().enqueueAll(batch);
    delayq().enqueue(grouped("a-early").at(Instant.EPOCH));
    DelayQ failing = start(node().handle(TOPIC, 8, job -> job.failForGood("no")));
    clock.runDue();
    failing.close();
    enqueue("a-before");

    assertThat(delayq().topics().redrive(JobQuery.on(TOPIC).group("a"), Duration.ZERO))
        .isEqualTo(7);
    enqueue("a-after");
    startHolding();
    for (int n = 1; n <= 9; n++) {
      assertThat(started()).hasSize(n);
      held.endAll(Outcome.done());
      clock.runDue();
    }

    assertThat(started()).startsWith("a-before", "a-early").endsWith("a-after");
    assertThat(started().subList(2, 8)).isEqualTo(idsOf(batch));
  }

  @Test
  void anOrderThatIsSetOrLiftedAppliesToTheJobsThatWait() {
    rules(null);
    delayq().enqueue(grouped("a-3").priority(Priority.LOW));
    delayq().enqueue(grouped("a-2").priority(Priority.HIGH));
    enqueue("a-1");
    rules(ORDERED);
    startHolding();
    assertThat(started()).containsExactly("a-3");

    rules(null);
    clock.advance(ofSeconds(3));

    assertThat(started()).containsExactlyInAnyOrder("a-3", "a-2", "a-1");
  }

  @Test
  void anOrderedGroupRefusesAHigherConcurrency() {
    assertThatThrownBy(() -> configure("a", own -> own.concurrency(2)))
        .isInstanceOf(InvalidInputException.class)
        .hasMessageContainingAll("concurrency", "ordered");
  }

  @Test
  void rivalNodesOnRealThreadsKeepEveryGroupInOrder() throws InterruptedException {
    start(DelayQ.builder(open(untouched)))
        .topics()
        .configure(TOPIC, topic -> topic.groups(ORDERED));
    Map<String, List<String>> runs = new ConcurrentHashMap<>();
    CountDownLatch left = new CountDownLatch(6 * 25);
    List<DelayQ> nodes = new ArrayList<>();
    for (int n = 0; n < 3; n++) {
      Handler handler =
          job -> {
            List<String> own =
                runs.computeIfAbsent(
                    job.group().orElseThrow(), group -> new CopyOnWriteArrayList<>());
            own.add(job.id());
            Thread.sleep(1);
            own.add(job.id());
            left.countDown();
          };
      nodes.add(
          start(
              DelayQ.builder(open(untouched))
                  .pollInterval(ofMillis(100))
                  .handle(TOPIC, 4, handler)));
    }

    for (int n = 0; n < 25; n++) {
      int turn = n;
      nodes
          .get(n % 3)
          .enqueueAll(
              IntStream.range(0, 6).mapToObj(group -> backlog("g" + group, 25).get(turn)).toList());
    }

    assertThat(left.await(2, TimeUnit.MINUTES)).isTrue();
    runs.forEach(
        (group, ids) ->
            assertThat(ids)
                .isEqualTo(
                    idsOf(backlog(group, 25)).stream().flatMap(id -> Stream.of(id, id)).toList()));
  }
}
