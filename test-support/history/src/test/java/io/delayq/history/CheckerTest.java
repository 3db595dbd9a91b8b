package io.delayq.history;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each rule's border: the smallest history that breaks it, and its innocent neighbour. */
class CheckerTest {
  private static final Name NAME = new Name("orders", "a");

  private long nanos;
  private final History history = new History(() -> nanos += 1000);
  private Set<String> forgetful = Set.of();

  private void pass(Duration time) {
    nanos += time.toNanos();
  }

  private void accept(String tag) {
    history.enqueue(tag, new Name("orders", tag), 0).accepted();
  }

  private Run start(String tag, int attempt) {
    return history.start(
        new Run.Seen(tag, new Name("orders", tag), attempt, "node", nanos / 1_000_000),
        history.now());
  }

  private void finish(Run run) {
    run.report(Run.Ending.DONE);
    run.accepted();
    history.found(run.seen.tag(), Fate.DONE);
  }

  private void fault(String node, Duration time) {
    Fault fault = history.fault("freeze", node);
    pass(time);
    fault.end();
  }

  private void cancel(boolean wasRunning) {
    history.change(Change.Kind.CANCEL, NAME).applied("a", wasRunning ? 1 : 0, wasRunning);
    history.found("a", Fate.CANCELLED);
  }

  private Verdict verdict() {
    return Checker.check(
        history,
        new Conditions(ofSeconds(3), forgetful, ofMillis(50), Map.of("orders", ofSeconds(10))));
  }

  private List<Rule> broken() {
    return verdict().violations().stream().map(Violation::rule).toList();
  }

  @Test
  void aJobMayBeMissingUntilItsProducerHasBeenToldThatItIsStored() {
    Send send = history.enqueue("a", NAME, 0);
    assertThat(broken()).isEmpty();

    send.accepted();
    assertThat(broken()).containsExactly(Rule.LOST);
  }

  @Test
  void onlyAReplaceThatWasNotOverBeforeItCanHaveErasedAJob() {
    history.replace("earlier", NAME, 0).accepted();
    history.replace("later", NAME, 0).accepted();

    assertThat(verdict().violations())
        .singleElement()
        .asString()
        .startsWith("LOST")
        .contains("as later");
  }

  @ParameterizedTest
  @EnumSource
  void aJobThatNobodyTouchedIsLostWhateverTheStoreSays(Fate fate) {
    accept("a");
    history.found("a", fate);

    assertThat(broken()).containsExactly(Rule.LOST);
  }

  @Test
  void aFinishedJobMayBeGoneOnlyWhereRetentionIsShort() {
    accept("a");
    start("a", 1).report(Run.Ending.DONE);
    assertThat(broken()).containsExactly(Rule.LOST);

    forgetful = Set.of("orders");
    assertThat(broken()).isEmpty();
  }

  @Test
  void aRefusedJobAndAnUnknownOneWereNeverSent() {
    history.enqueue("a", NAME, 0).refused();
    finish(start("a", 1));
    finish(start("b", 1));

    assertThat(broken()).containsExactly(Rule.NEVER_SENT, Rule.NEVER_SENT);
  }

  @ParameterizedTest
  @ValueSource(ints = {999, 1000})
  void aJobThatWasMovedMustWaitForItsNewTime(int millis) {
    accept("a");
    history.change(Change.Kind.MOVE, NAME, 1000).applied("a", 0, false);
    pass(ofMillis(millis));
    finish(start("a", 1));

    assertThat(broken()).isEqualTo(millis < 1000 ? List.of(Rule.EARLY) : List.of());
  }

  @Test
  void onlyAFaultExcusesALateStart() {
    accept("a");
    pass(ofSeconds(11));
    long before = history.now();
    finish(start("a", 1));
    assertThat(broken()).containsExactly(Rule.LATE);

    history.fault("outage", null, before).end();
    assertThat(broken()).isEmpty();
  }

  @Test
  void aStalledHolderMayReportButNotBeHeard() {
    accept("a");
    Run stalled = start("a", 1);
    fault("node", ofSeconds(3));
    finish(start("a", 2));
    stalled.report(Run.Ending.DONE);
    assertThat(broken()).isEmpty();
    assertThat(verdict().repeats()).isEqualTo(1);

    stalled.accepted();
    assertThat(broken()).contains(Rule.TWO_OUTCOMES, Rule.SUPERSEDED_OUTCOME);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aJobMayStartAfterACancelOnlyIfThatFoundItRunning(boolean wasRunning) {
    accept("a");
    cancel(wasRunning);
    start("a", 1);

    assertThat(broken()).isEqualTo(wasRunning ? List.of() : List.of(Rule.START_AFTER_CANCEL));
  }

  @Test
  void neitherAShortFaultNorAnotherNodesIsACauseForARepeat() {
    accept("a");
    start("a", 1);
    fault("node", ofMillis(900));
    fault("other", ofSeconds(5));
    finish(start("a", 2));

    assertThat(broken()).containsExactly(Rule.REPEAT_WITHOUT_CAUSE);
  }

  @Test
  void aStoreWithAmnesiaMayFinishAJobTwiceButNotLoseOne() {
    Fault failover = history.amnesia("failover");
    accept("a");
    accept("b");
    finish(start("a", 1));
    failover.end();
    finish(start("a", 1));

    assertThat(broken()).containsExactly(Rule.LOST);
  }

  @Test
  void onlyAStoreWithAmnesiaMayLoseAJobThatItRanButNeverAccepted() {
    history.enqueue("a", NAME, 0);
    start("a", 1);
    assertThat(broken()).containsExactly(Rule.LOST);

    history.amnesia("failover").end();
    assertThat(broken()).isEmpty();
  }

  @Test
  void aRunCountsTowardsConcurrencyOnlyIfItsLeaseProvedValid() {
    history.limit("orders", 1, Duration.ZERO);
    accept("a");
    accept("b");
    Run first = start("a", 1);
    finish(start("b", 1));
    first.report(Run.Ending.DONE);
    history.found("a", Fate.DONE);
    assertThat(broken()).isEmpty();

    first.accepted();
    assertThat(broken()).containsExactly(Rule.LIMIT_EXCEEDED);
  }

  @ParameterizedTest
  @ValueSource(ints = {90, 100})
  void startsMayNotOutpaceTheRateForLong(int millisApart) {
    history.limit("orders", Integer.MAX_VALUE, ofMillis(100));
    for (int n = 0; n < 10; n++) {
      accept("job" + n);
      finish(start("job" + n, 1));
      pass(ofMillis(millisApart));
    }

    assertThat(broken()).isEqualTo(millisApart < 100 ? List.of(Rule.LIMIT_EXCEEDED) : List.of());
  }

  @ParameterizedTest
  @ValueSource(ints = {900, 1100, 2000})
  void noAttemptMayStartWhileItsWindowIsClosed(int millis) {
    history.enqueue("a", NAME, 0).closedDuring(new Closure(1000, 2000)).accepted();
    pass(ofMillis(millis));
    finish(start("a", 1));

    assertThat(broken()).isEqualTo(millis == 1100 ? List.of(Rule.OUTSIDE_WINDOW) : List.of());
  }

  @Test
  void aTopicsWindowHoldsOnlyForJobsWithNoneOfTheirOwn() {
    history.window("orders", new Closure(0, 2000));
    history.enqueue("a", NAME, 0).closedDuring(new Closure(5000, 6000)).accepted();
    pass(ofSeconds(1));
    finish(start("a", 1));
    assertThat(broken()).isEmpty();

    accept("b");
    finish(start("b", 1));
    assertThat(broken()).containsExactly(Rule.OUTSIDE_WINDOW);
  }

  @Nested
  class OfFollowers {
    private final Follower follower = history.followers().describe(ofSeconds(1), null, null, null);

    /** A follower starts after its delay. */
    private Run follow(String tag, Name before) {
      pass(follower.delay());
      return followAtOnce(tag, before);
    }

    private Run followAtOnce(String tag, Name before) {
      history.followers().saw(tag, new Name("orders", tag), follower.label(), before);
      return start(tag, 1);
    }

    private void die(Run run) {
      run.report(Run.Ending.FAILED_FOR_GOOD);
      run.accepted();
      history.found(run.seen.tag(), Fate.DEAD);
    }

    private Batch sendABatch() {
      List<Send> jobs =
          Stream.of("a", "b").map(tag -> history.enqueue(tag, new Name("orders", tag), 0)).toList();
      jobs.forEach(Send::accepted);
      return history.followers().batch(jobs, follower);
    }

    @ParameterizedTest
    @ValueSource(strings = {"then", "onDead", "the topic's onDead"})
    void aFinishGetsExactlyOne(String kind) {
      Send job = history.enqueue("a", NAME, 0);
      switch (kind) {
        case "then" -> job.followedBy(follower, null);
        case "onDead" -> job.followedBy(null, follower);
        default -> history.followers().onDead("orders", follower);
      }
      job.accepted();
      Consumer<Run> end = kind.equals("then") ? CheckerTest.this::finish : this::die;
      end.accept(start("a", 1));
      assertThat(broken()).containsExactly(Rule.FOLLOWER_MISSING);

      finish(follow("first", NAME));
      assertThat(broken()).isEmpty();

      finish(follow("second", NAME));
      assertThat(broken()).containsExactly(Rule.FOLLOWER_DOUBLED);
    }

    @Test
    void aJobThatIsRetriedGetsOneForEachFinish() {
      history.enqueue("a", NAME, 0).followedBy(follower, null).accepted();
      finish(start("a", 1));
      history.change(Change.Kind.RETRY, NAME, 0).applied("a", 0, false);
      finish(start("a", 1));
      finish(follow("first", NAME));
      assertThat(broken()).containsExactly(Rule.FOLLOWER_MISSING);

      finish(follow("second", NAME));
      assertThat(broken()).isEmpty();
    }

    @Test
    void aCancelMakesNoneEvenIfTheWorkerWasDone() {
      history.enqueue("a", NAME, 0).followedBy(follower, null).accepted();
      start("a", 1).report(Run.Ending.DONE);
      cancel(true);
      assertThat(broken()).isEmpty();

      finish(follow("first", NAME));
      assertThat(broken()).containsExactly(Rule.FOLLOWER_DOUBLED);
    }

    @Test
    void aTopicsFollowerDoesNotFollowItself() {
      history.followers().onDead("orders", follower);
      accept("a");
      die(start("a", 1));
      die(follow("first", NAME));
      assertThat(broken()).isEmpty();

      finish(follow("second", new Name("orders", "first")));
      assertThat(broken()).containsExactly(Rule.FOLLOWER_DOUBLED);
    }

    @ParameterizedTest
    @ValueSource(ints = {59, 61})
    void onlyAFreezeOfOverAMinuteMayMakeAnErasedOneAgain(int seconds) {
      forgetful = Set.of("orders");
      history.enqueue("a", NAME, 0).followedBy(follower, null).accepted();
      finish(start("a", 1));
      finish(follow("first", NAME));
      fault("other", ofSeconds(seconds));
      finish(follow("first", NAME));

      assertThat(verdict().count(Rule.FOLLOWER_DOUBLED)).isEqualTo(seconds < 60 ? 1 : 0);
    }

    @Test
    void itsDelayCountsFromTheFinish() {
      history.enqueue("a", NAME, 0).followedBy(follower, null).accepted();
      Run run = start("a", 1);
      pass(ofSeconds(2));
      finish(run);
      pass(ofMillis(900));
      finish(followAtOnce("first", NAME));

      assertThat(broken()).containsExactly(Rule.FOLLOWER_EARLY);
    }

    @ParameterizedTest
    @CsvSource({"10, 0", "0, 1"})
    void aNodeThatWasFrozenOverAStepOfTheClockMayCutItsDelayShort(int frozenFor, int early) {
      history.enqueue("a", NAME, 0).followedBy(follower, null).accepted();
      Run run = start("a", 1);
      Fault freeze = history.fault("freeze", "node");
      history.clockStep(history.now()).end();
      pass(ofSeconds(frozenFor));
      freeze.end();
      pass(ofSeconds(10 - frozenFor));
      finish(run);
      finish(followAtOnce("first", NAME));

      assertThat(verdict().count(Rule.FOLLOWER_EARLY)).isEqualTo(early);
    }

    @Test
    void aBatchGetsExactlyOneOnceItsProducerHasBeenAnswered() {
      Batch batch = sendABatch();
      finish(start("a", 1));
      finish(start("b", 1));
      assertThat(broken()).isEmpty();

      batch.accepted();
      assertThat(broken()).containsExactly(Rule.FOLLOWER_MISSING);

      finish(follow("first", null));
      assertThat(broken()).isEmpty();

      finish(follow("second", null));
      assertThat(broken()).containsExactly(Rule.FOLLOWER_DOUBLED);
    }

    @Test
    void thatOfABatchWaitsForTheLastJob() {
      sendABatch().accepted();
      finish(start("a", 1));
      finish(follow("first", null));
      finish(start("b", 1));

      assertThat(broken()).containsExactly(Rule.FOLLOWER_EARLY);
    }

    @ParameterizedTest
    @CsvSource({"2, 1, 1, 0, true", "2, 1, 0, 0, false", "2, 2, 0, 0, false", "3, 1, 1, 1, false"})
    void theCountsOfABatchAreThoseOfItsJobs(
        int total, int done, int dead, int cancelled, boolean right) {
      sendABatch().accepted();
      finish(start("a", 1));
      die(start("b", 1));
      finish(follow("first", null));
      history.followers().counted(follower.label(), new Batch.Counts(total, done, dead, cancelled));

      assertThat(broken()).isEqualTo(right ? List.of() : List.of(Rule.BATCH_MISCOUNTED));
    }
  }

  @Nested
  class OfDebouncedCalls {
    private static final Duration DELAY = ofSeconds(1);

    private void call(String tag, Duration maxWait) {
      history.debounce(tag, NAME, nanos / 1_000_000, DELAY, maxWait).accepted();
    }

    private Run run(String tag) {
      return history.start(new Run.Seen(tag, NAME, 1, "node", nanos / 1_000_000), history.now());
    }

    private Run callAndRun(String tag) {
      call(tag, null);
      pass(DELAY);
      return run(tag);
    }

    @Test
    void eachIsFollowedByARunWithItsContentOrANewerOne() {
      finish(callAndRun("first"));
      call("second", null);
      assertThat(broken()).containsExactly(Rule.DEBOUNCE_LOST);

      finish(callAndRun("third"));
      assertThat(broken()).isEmpty();
    }

    @Test
    void onlyALaterCancelExcusesOneThatNeverRan() {
      history.change(Change.Kind.CANCEL, NAME).applied();
      call("first", null);
      assertThat(broken()).containsExactly(Rule.DEBOUNCE_LOST);

      history.change(Change.Kind.CANCEL, NAME).applied();
      assertThat(broken()).isEmpty();
    }

    @Test
    void olderContentMustNotRunLast() {
      call("first", null);
      pass(DELAY);
      finish(callAndRun("second"));
      finish(run("first"));

      assertThat(broken()).containsExactly(Rule.DEBOUNCE_LOST);
    }

    @ParameterizedTest
    @ValueSource(strings = {"nothing", "a cancel", "a freeze"})
    void twoRunsMayOverlapOnlyIfSomethingElseHasCostOneItsLease(String cause) {
      Run first = callAndRun("first");
      switch (cause) {
        case "a cancel" -> history.change(Change.Kind.CANCEL, NAME).applied("first", 1, true);
        case "a freeze" -> fault("node", ofSeconds(3));
        default -> pass(ofSeconds(3));
      }
      finish(callAndRun("second"));
      first.report(Run.Ending.DONE);

      assertThat(broken())
          .isEqualTo(cause.equals("nothing") ? List.of(Rule.DEBOUNCE_OVERLAP) : List.of());
    }

    @ParameterizedTest
    @CsvSource({", 1499, false", ", 1500, true", "PT1.2S, 1199, false", "PT1.2S, 1200, true"})
    void theRunWaitsForAPauseOrForMaxWaitAfterTheFirst(
        Duration maxWait, int millis, boolean right) {
      call("first", maxWait);
      pass(ofMillis(500));
      call("second", maxWait);
      pass(ofMillis(millis - 500));
      finish(run("second"));

      assertThat(broken()).isEqualTo(right ? List.of() : List.of(Rule.DEBOUNCE_EARLY));
    }

    @Test
    void maxWaitCountsAfreshAfterARun() {
      finish(callAndRun("first"));
      call("second", DELAY);
      finish(run("second"));

      assertThat(broken()).containsExactly(Rule.DEBOUNCE_EARLY);
    }

    @ParameterizedTest
    @CsvSource({"true, 0", "false, 1"})
    void orFromACallThatRanAsAnotherAbsorbedIt(boolean beforeItsStart, int early) {
      Run first = callAndRun("first");
      call("second", null);
      pass(DELAY);
      finish(first);
      if (beforeItsStart) {
        call("third", DELAY);
        finish(run("second"));
      } else {
        finish(run("second"));
        call("third", DELAY);
      }
      finish(run("third"));

      assertThat(verdict().count(Rule.DEBOUNCE_EARLY)).isEqualTo(early);
    }

    @Test
    void oneThatComesInTimePutsOffTheRunBeforeIt() {
      call("first", null);
      pass(ofMillis(500));
      call("second", null);
      pass(DELAY);
      finish(run("first"));
      finish(run("second"));

      assertThat(broken()).containsExactly(Rule.DEBOUNCE_EARLY);
    }

    @ParameterizedTest
    @CsvSource({"0, true", "4000, false"})
    void oneFromATransactionNeedNotIfItMayHaveFoundTheJobRunning(int sinceTheRun, boolean right) {
      finish(callAndRun("first"));
      pass(ofMillis(sinceTheRun));
      call("second", null);
      pass(ofMillis(500));
      Send joined = history.debounce("third", NAME, nanos / 1_000_000, DELAY, null);
      joined.joined();
      joined.accepted();
      pass(DELAY);
      finish(run("second"));
      finish(run("third"));

      assertThat(broken()).isEqualTo(right ? List.of() : List.of(Rule.DEBOUNCE_EARLY));
    }
  }
}
