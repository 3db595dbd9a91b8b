package io.delayq.history;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each rule's border: the smallest history that breaks it, and its innocent neighbour. */
class CheckerTest extends WrittenHistory {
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
}
