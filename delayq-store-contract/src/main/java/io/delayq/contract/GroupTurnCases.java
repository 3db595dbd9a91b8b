package io.delayq.contract;

import static java.time.Duration.ofDays;
import static java.time.Duration.ofHours;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import io.delayq.DelayQ;
import io.delayq.contract.internal.Interposer;
import io.delayq.handler.Outcome;
import io.delayq.job.Job;
import io.delayq.job.JobState;
import io.delayq.job.NewJob;
import io.delayq.job.Priority;
import io.delayq.pull.LeasedJob;
import io.delayq.store.Signals;
import io.delayq.store.Store;
import io.delayq.topic.Breaker;
import io.delayq.topic.GroupRules;
import io.delayq.topic.Rate;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Groups take turns, and keep their limits. */
abstract class GroupTurnCases extends GroupCases {
  GroupTurnCases(StoreContract contract) {
    super(contract);
  }

  @Test
  void groupsAndTheJobsWithoutOneTakeEqualTurnsWithNoSetting() {
    delayq().enqueueAll(jobs(30));
    Stream.of("a", "b", "c").forEach(group -> delayq().enqueueAll(backlog(group, 30)));
    List<Character> parties = new ArrayList<>();

    for (int n = 0; n < 40; n++) {
      parties.add(pull(delayq(), 1).get(0).id().charAt(0));
    }

    for (int lap = 0; lap < 40; lap += 4) {
      assertThat(parties.subList(lap, lap + 4)).containsExactlyInAnyOrder('a', 'b', 'c', 'j');
    }
  }

  @Test
  void aJobIsDueAtOnceThoughTheStoresClockLagsBehindTheNodes() {
    Store stopped = open(untouched.clock(InstantSource.fixed(clock.instant())));
    DelayQ node = start(DelayQ.builder(stopped).driver(clock).signals(Signals.NONE));
    node.topics().configure(TOPIC, topic -> topic.groups(ORDERED));
    node.enqueueAll(List.of(grouped("a-1"), grouped("a-2")));
    clock.advance(ofMillis(300));
    LeasedJob first = pull(node, 9).get(0);
    clock.advance(ofMillis(300));
    node.leases().settle(first, Outcome.done());

    assertThat(pull(node, 9)).extracting(Job::id).containsExactly("a-2");
  }

  @Test
  void aNewcomerWaitsForOneTurnOfABacklogAndNotForAllOfIt() {
    delayq().enqueueAll(backlog("big", 300));
    start(node().handleAsync(TOPIC, 2, held));
    poll();
    enqueue("small-1");
    poll();

    for (int round = 0; round < 2; round++) {
      held.endAll(Outcome.done());
      poll();
    }

    assertThat(started()).contains("small-1").hasSize(6);
  }

  @Test
  void aJobRunsAtItsTimeAndByItsPriority() {
    delayq().enqueue(grouped("a-later").after(ofMinutes(5)));
    delayq().enqueue(grouped("a-low").priority(Priority.LOW));
    enqueue("a-normal");
    delayq().enqueue(grouped("a-high").priority(Priority.HIGH));
    start(node().pollInterval(ofHours(1)).handle(TOPIC, 1, job -> ran.add(job.id())));

    clock.advance(ofMinutes(5).minusMillis(1));
    assertThat(ran).containsExactly("a-high", "a-normal", "a-low");
    clock.advance(ofMillis(1));
    assertThat(ran).endsWith("a-later");
  }

  @Test
  void twoHundredJobsOfConcurrencyFiveRunFiveAtOnceOnTwoNodesUntilTheEnd() {
    rules(GroupRules.none().concurrency(5));
    delayq().enqueueAll(backlog("a", 200));
    start(node().handleAsync(TOPIC, 3, held));
    start(node().handleAsync(TOPIC, 3, held));

    for (int round = 1; round <= 40; round++) {
      poll();
      assertThat(held.started()).hasSize(5 * round).allMatch(job -> job.attempts() == 1);
      held.endAll(Outcome.done());
    }
  }

  @Test
  void aLimitCountsDeliveriesHandlersAndPulledJobsAndSparesThoseWithNoGroup() {
    rules(GroupRules.none().concurrency(2));
    enqueue("a-1");
    LeasedJob pulled = pull(delayq(), 9).get(0);
    delayq().enqueue(grouped("a-2").url("http://shop.test"));
    delayq().enqueue(grouped("a-3").url("http://shop.test"));
    enqueue("a-4");
    delayq().enqueueAll(jobs(3));
    start(node().handleAsync(TOPIC, 9, held).deliver(held, 9, 9));

    poll();
    assertThat(started()).hasSize(1 + 3);
    delayq().leases().settle(pulled, Outcome.done());
    poll();
    assertThat(started()).hasSize(2 + 3);
  }

  @Test
  void jobsThatNoWorkerTakesHoldUpNoDeliveryOfTheirGroup() {
    rules(GroupRules.none().concurrency(1));
    enqueue("a-1");
    delayq().enqueue(grouped("a-2").url("http://shop.test").after(ofSeconds(3)));
    start(node().deliver(held, 9, 9));

    clock.advance(ofSeconds(3));

    assertThat(started()).containsExactly("a-2");
  }

  @Test
  void theTopicsLimitHoldsAsWell() {
    delayq()
        .topics()
        .configure(TOPIC, topic -> topic.concurrency(3).groups(GroupRules.none().concurrency(2)));
    Stream.of("a", "b", "c").forEach(group -> delayq().enqueueAll(backlog(group, 5)));

    startHolding();

    assertThat(held.started())
        .extracting(job -> job.group().orElseThrow())
        .containsExactlyInAnyOrder("a", "b", "c");
  }

  @Test
  void aRateSpacesEachGroupsStartsOverTwoNodesAndAGroupsOwnComesFirst() {
    rules(GroupRules.none().rate(Rate.perSecond(2)));
    configure("b", own -> own.rate(Rate.perSecond(10)));
    Stream.of("a", "b").forEach(group -> delayq().enqueueAll(backlog(group, 50)));
    Map<String, List<Long>> starts = Map.of("a", new ArrayList<>(), "b", new ArrayList<>());
    long began = now();
    for (int n = 0; n < 2; n++) {
      start(
          node().handle(TOPIC, 8, job -> starts.get(job.group().orElseThrow()).add(now() - began)));
    }

    clock.advance(ofSeconds(2));

    assertThat(starts.get("a")).containsExactly(0L, 500L, 1000L, 1500L, 2000L);
    assertThat(starts.get("b"))
        .isEqualTo(LongStream.rangeClosed(0, 20).map(n -> 100 * n).boxed().toList());
  }

  @Test
  void aChangeOfSettingsAppliesToTheJobsThatWaitAndCountsThoseThatRun() {
    delayq().enqueueAll(backlog("a", 3));
    startHolding();
    rules(GroupRules.none().concurrency(2));
    poll();
    enqueue("a-w", "a-x", "a-y", "a-z");
    poll();
    assertThat(started()).hasSize(3);

    rules(GroupRules.none().concurrency(4));
    poll();
    assertThat(started()).hasSize(4);
    configure("a", own -> own.concurrency(5));
    poll();
    assertThat(started()).hasSize(5);
    configure("a", own -> own.concurrency(null).paused(true));
    held.endAll(Outcome.done());
    poll();
    assertThat(started()).hasSize(5);
    configure("a", own -> own.paused(false));
    poll();
    assertThat(started()).hasSize(7);
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void theBacklogOfAPausedOrFullGroupIsNeitherReadNorWritten(boolean paused) {
    configure("big", own -> paused ? own.paused(true) : own.concurrency(1));
    List<NewJob> backlog = backlog("big", 3000);
    IntStream.range(0, 3)
        .forEach(n -> delayq().enqueueAll(backlog.subList(1000 * n, 1000 * n + 1000)));
    enqueue("small-1");
    delayq().enqueue(job("plain"));
    AtomicInteger rows = new AtomicInteger();
    Interposer counting =
        call -> {
          Object answer = call.proceed();
          if (call.is("scanAll")) {
            ((List<?>) answer).forEach(found -> rows.addAndGet(((List<?>) found).size()));
          } else if (call.is("update") || call.is("find")) {
            rows.addAndGet(((Collection<?>) call.argument()).size());
          }
          return answer;
        };

    start(node(counting).handleAsync(TOPIC, 50, held));
    clock.runDue();

    assertThat(started()).contains("small-1", "plain").hasSize(paused ? 2 : 3);
    assertThat(rows.get()).isLessThan(20);
  }

  @Test
  void hundredsOfGroupsShareTheirCallsOfTheStore() {
    rules(ORDERED);
    delayq().enqueueAll(IntStream.range(0, 300).mapToObj(n -> grouped("g" + n + "-1")).toList());
    List<String> calls = new ArrayList<>();

    start(node(Interposer.recording(calls)).handleAsync(TOPIC, 300, held));
    clock.runDue();

    assertThat(started()).hasSize(300);
    // Named values are read and written by every node that starts.
    assertThat(calls)
        .filteredOn(call -> !List.of("values", "swap").contains(call))
        .hasSizeLessThan(15);
  }

  @Test
  void groupsWithFutureJobsCostAnIdleNodeNothing() {
    delayq()
        .enqueueAll(
            IntStream.range(0, 300)
                .mapToObj(n -> grouped("g" + n + "-1").after(ofDays(1)))
                .toList());
    List<String> calls = new ArrayList<>();
    start(node(Interposer.recording(calls)).handleAsync(TOPIC, 9, held));
    poll();
    calls.clear();

    clock.advance(ofSeconds(10));

    assertThat(calls).containsOnly("look");
  }

  @Test
  void groupsThatShareASlowHostTakeTurnsAtIt() {
    Receiver receiver = new Receiver(clock, Map.of("slow", ofSeconds(1)));
    delayq().enqueueAll(backlog("big", 400).stream().map(job -> job.url("http://slow")).toList());
    DelayQ node = start(node().deliver(receiver, 100, 10));
    clock.advance(ofMillis(10_500));
    assertThat(receiver.calls).as("at the host's full speed").hasSize(110);

    node.enqueue(grouped("small-1").url("http://slow"));
    clock.advance(ofSeconds(1));

    assertThat(receiver.ids()).contains("small-1");
  }

  @Test
  void aGroupWithARateGetsItsTurnsAtAHostThatOthersKeepFull() {
    configure("paced", own -> own.rate(Rate.perSecond(1)));
    Receiver receiver = new Receiver(clock, Map.of("slow", ofSeconds(1)));
    delayq().enqueueAll(jobs(200).stream().map(job -> job.url("http://slow")).toList());
    DelayQ node = start(node().deliver(receiver, 100, 10));
    clock.advance(ofMillis(1500));
    node.enqueue(grouped("paced-1").url("http://slow"));
    clock.advance(ofSeconds(10));
    node.enqueueAll(Collections.nCopies(200, NewJob.on(TOPIC).url("http://slow")));

    clock.advance(ofSeconds(10));

    assertThat(receiver.ids().indexOf("paced-1")).as("its place in the host's line").isEqualTo(200);
  }

  @Test
  void aHostThatIsDownTakesNoSlotOfTheGroupAndItsLimitHoldsAfterwards() {
    delayq()
        .topics()
        .configure(
            TOPIC,
            topic ->
                topic
                    .breaker(Breaker.defaults().failures(2))
                    .groups(GroupRules.none().concurrency(2)));
    Receiver receiver = new Receiver(clock, Map.of("down", ofMillis(10), "up", ofMillis(10)));
    receiver.answer =
        job -> job.id().equals("a-up") ? Outcome.done() : Outcome.failed("connection refused");
    delayq().enqueueAll(backlog("a", 20).stream().map(job -> job.url("http://down")).toList());
    delayq().enqueue(grouped("a-up").url("http://up"));
    start(node().deliver(receiver, 100, 10));

    poll();
    assertThat(find("a-up").state()).isEqualTo(JobState.DONE);
    receiver.answer = job -> Outcome.done();
    clock.advance(ofSeconds(15));

    assertThat(delayq().topics().get(TOPIC).counts()).containsEntry(JobState.DONE, 21L);
    assertThat(receiver.mostAtOnce).isEqualTo(2);
  }
}
