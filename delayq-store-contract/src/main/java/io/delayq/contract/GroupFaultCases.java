package io.delayq.contract;

import static java.time.Duration.ofDays;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import io.delayq.DelayQ;
import io.delayq.contract.internal.Interposer;
import io.delayq.group.Group;
import io.delayq.group.GroupQuery;
import io.delayq.handler.Outcome;
import io.delayq.internal.group.GroupEntry;
import io.delayq.internal.text.Times;
import io.delayq.job.Debounce;
import io.delayq.job.Enqueued;
import io.delayq.job.Job;
import io.delayq.job.NewJob;
import io.delayq.pull.LeaseStatus;
import io.delayq.pull.LeasedJob;
import io.delayq.store.Bytes;
import io.delayq.store.Position;
import io.delayq.store.Range;
import io.delayq.store.Status;
import io.delayq.store.StoreException;
import io.delayq.store.StoredJob;
import io.delayq.store.TopicLane;
import io.delayq.store.Update;
import io.delayq.topic.GroupRules;
import io.delayq.topic.Rate;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Groups whose nodes die, freeze or come late, and what groups leave behind. */
abstract class GroupFaultCases extends GroupCases {
  GroupFaultCases(StoreContract contract) {
    super(contract);
  }

  @Test
  void theGroupGoesOnWhenTheLeaseOfAKilledHolderEnds() {
    rules(ORDERED);
    enqueue("a-1", "a-2");
    Interposer.Link link = new Interposer.Link();
    start(node(link).handleAsync(TOPIC, 9, held));
    clock.runDue();
    link.cut = true;
    startRunning(9);

    clock.advance(LEASE.minusMillis(1));
    assertThat(ran).isEmpty();
    clock.advance(ofMillis(1));
    assertThat(ran).containsExactly("a-1", "a-2");
  }

  @Test
  void aHolderThatReportsAfterItsJobWasTakenOverFreesNoSlot() {
    rules(GroupRules.none().concurrency(1));
    enqueue("a-1", "a-2", "a-3");
    LeasedJob frozen = pull(delayq(), 1).get(0);
    startHolding();
    clock.advance(LEASE.plusSeconds(1));

    assertThat(delayq().leases().settle(frozen, Outcome.done())).isEqualTo(LeaseStatus.LEASE_LOST);
    poll();
    assertThat(started()).containsExactly("a-1");
    held.endAll(Outcome.done());
    poll();
    assertThat(started()).containsExactly("a-1", "a-2");
  }

  /**
   * Every call that the finishing node makes is a place for the other's enqueue, in one run each.
   */
  @Test
  void aJobThatComesJustAsTheLastOneFinishesStartsWithinAPollInterval() {
    rules(ORDERED);
    AtomicInteger callsToGo = new AtomicInteger(-1);
    AtomicReference<String> latecomer = new AtomicReference<>();
    DelayQ other = delayq();
    Interposer meddling =
        call -> {
          if (callsToGo.getAndDecrement() == 0) {
            other.replace(grouped(latecomer.get()));
          }
          return call.proceed();
        };
    start(node(meddling).handle(TOPIC, 9, job -> ran.add(job.id())));

    for (int place = 0; place < 14; place++) {
      latecomer.set("g" + place + "-2");
      other.replace(grouped("g" + place + "-1"));
      callsToGo.set(place);
      while (callsToGo.get() >= 0) {
        poll();
      }
      poll();
      assertThat(ran).endsWith("g" + place + "-1", latecomer.get());
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {2, 3, 4})
  void aJobWhoseEnqueuerDiesAfterSoManyWritesStillRuns(int writes) {

    CompletableFuture<Enqueued> answer =
        start(node(dyingAfter(writes))).enqueueAsync(grouped("a-1"));
    startRunning(9);

    clock.advance(ofSeconds(6));

    assertThat(answer)
        .matches(unanswered -> !unanswered.isDone() || unanswered.isCompletedExceptionally());
    assertThat(ran).containsExactly("a-1");
  }

  @Test
  void aLeaseThatArrivesAfterItsSlotWasGivenAwayTakesNothing() throws Throwable {
    rules(ORDERED);
    enqueue("a-2");
    List<Interposer.Call> heldUp = new ArrayList<>();
    Interposer frozen =
        call -> {
          if (heldUp.isEmpty() && !call.is("update")) {
            return call.proceed();
          }
          heldUp.add(call);
          throw new StoreException("no reply");
        };
    start(node(frozen).handle(TOPIC, 9, job -> ran.add(job.id())));
    clock.runDue();
    delayq().enqueue(grouped("a-1").at(Instant.EPOCH));
    startHolding();
    clock.advance(ofSeconds(7));

    assertThat(heldUp.get(0).proceed()).isEqualTo(Set.of());
    assertThat(started()).containsExactly("a-1");
    held.endAll(Outcome.done());
    poll();
    assertThat(started()).containsExactly("a-1", "a-2");
  }

  @Test
  void jobsWhoseLeasesWereStoredWithNoReplyUseNoAttempt() {
    rules(ORDERED);
    enqueue("a-1", "a-2");
    Interposer losing =
        Interposer.once(
            "update",
            call -> {
              call.proceed();
              throw new StoreException("no reply");
            });
    start(node(losing).handle(TOPIC, 9, job -> ran.add(job.id() + " " + job.attempts())));

    poll();

    assertThat(ran).containsExactly("a-1 1", "a-2 1");
  }

  @Test
  void aJobThatANodeOfFormatOneHasPutAmongTheOthersStillWaitsForItsTurn() {
    rules(ORDERED);
    enqueue("a-1", "a-2");
    StoredJob second = stored("a-2");
    store()
        .update(List.of(new Update(second.version(), second.status().at(now()).revised(random()))));

    startHolding();
    assertThat(started()).containsExactly("a-1");
    held.endAll(Outcome.done());
    clock.runDue();
    assertThat(started()).containsExactly("a-1", "a-2");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aJobThatANodeOfFormatOneKeepsPuttingBackIsTakenOutOfItsReach(boolean ordered) {
    rules(GroupRules.none().ordered(ordered));
    enqueue("a-1");
    delayq().enqueue(grouped("a-2").after(ofDays(1)));
    pull(delayq(), 1);
    startRunning(1);

    // That node claims it each time, just before any other can.
    for (int round = 0; round < 3 && stored("a-1").status().sortAt() < Times.LAST; round++) {
      clock.advance(Duration.ofMillis(stored("a-1").status().sortAt() - now() - 1));
      if (stored("a-1").status().sortAt() < Times.LAST) {
        StoredJob job = stored("a-1");
        long later = now() + LEASE.toMillis();
        Status putBack = new Status(WAITING.lane(), later, 0, later, 0, random(), Bytes.EMPTY);
        store().update(List.of(new Update(job.version(), putBack)));
      }
    }

    assertThat(stored("a-1").status().sortAt()).isGreaterThan(Times.LAST);
    clock.advance(LEASE);
    assertThat(ran).containsExactly("a-1");
  }

  @Test
  void aJobWhoseEntryAndTicketTheStoreHasForgottenRunsWithinMinutes() {
    enqueue("a-1");
    for (TopicLane lane : lanesInUse()) {
      if (!lane.equals(WAITING)) {
        store()
            .delete(
                store().scan(new Range(lane, Position.START, Position.END, false), 9).stream()
                    .map(StoredJob::version)
                    .toList());
      }
    }
    startRunning(1);
    assertThat(ran).isEmpty();

    clock.advance(ofSeconds(125));

    assertThat(ran).containsExactly("a-1");
  }

  @Test
  void damagedRowsOfOneGroupStopNoOtherAndAreMadeAnew() {
    rules(ORDERED);
    enqueue("a-1");
    for (TopicLane lane : lanesInUse()) {
      for (StoredJob row :
          lane.equals(WAITING)
              ? List.<StoredJob>of()
              : store().scan(new Range(lane, Position.START, Position.END, false), 9)) {
        store()
            .replace(
                row.version(),
                new StoredJob(row.key(), row.status(), 0, Bytes.wrap(new byte[1]), Bytes.EMPTY));
      }
    }
    enqueue("b-1");

    startRunning(9);
    assertThat(ran).containsExactly("b-1");
    clock.advance(ofSeconds(250));
    assertThat(ran).containsExactly("b-1", "a-1");
  }

  /** Each try of these has a later time than the one before. */
  @ParameterizedTest
  @ValueSource(strings = {"replace", "debounce", "move"})
  void aFirstTryThatArrivesAfterTheSecondWasSentGivesTheJobItsTime(String change) {
    Duration delay = ofSeconds(10);
    NewJob job = grouped("a-1").after(delay);
    delayq().enqueue(grouped("a-1").after(ofDays(1)));
    AtomicReference<Interposer.Call> first = new AtomicReference<>();
    DelayQ caller =
        start(
            node(
                call -> {
                  if (!call.is(change.equals("move") ? "update" : "replace")) {
                    return call.proceed();
                  }
                  if (first.compareAndSet(null, call)) {
                    throw new StoreException("no reply");
                  }
                  first.get().proceed();
                  return call.proceed();
                }));
    Instant due = clock.instant().plus(delay);

    Job answer =
        switch (change) {
          case "replace" -> caller.replace(job).job();
          case "debounce" -> caller.enqueue(job.debounce(Debounce.untilQuiet())).job();
          default -> caller.move(TOPIC, "a-1", delay).job().orElseThrow();
        };

    assertThat(clock.instant().plus(delay)).isAfter(due);
    assertThat(answer.runAt()).isEqualTo(due).isEqualTo(find("a-1").runAt());
    assertThat(
            store()
                .scan(new Range(GroupEntry.laneOf(TOPIC), Position.START, Position.END, false), 9))
        .extracting(entry -> entry.status().dueAt())
        .containsExactly(due.toEpochMilli());
  }

  @Test
  void aJobThatIsReplacedLeavesNoTraceInItsGroup() {
    delayq().enqueue(grouped("a-1").after(ofDays(100)));

    delayq().replace(job("a-1").group("b").after(ofDays(100)));
    assertThat(delayq().groups().list(GroupQuery.on(TOPIC)).groups())
        .extracting(Group::name)
        .containsExactly("b");

    delayq().replace(job("a-1").after(ofDays(100)));
    assertThat(lanesInUse()).containsExactly(WAITING);
  }

  @Test
  void nothingIsLeftOfGroupsAfterRetention() {
    delayq()
        .topics()
        .configure(
            TOPIC, topic -> topic.retention(ofSeconds(5)).groups(ORDERED.rate(Rate.perSecond(1))));
    delayq().enqueueAll(IntStream.range(0, 700).mapToObj(n -> grouped("g" + n + "-1")).toList());
    startRunning(100);

    clock.advance(ofSeconds(32));

    assertThat(ran).hasSize(700);
    assertThat(lanesInUse()).isEmpty();
  }
}
