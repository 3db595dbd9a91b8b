package io.delayq.history;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The borders of the rules for debounced calls. */
class DebounceRulesTest extends WrittenHistory {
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
  void theRunWaitsForAPauseOrForMaxWaitAfterTheFirst(Duration maxWait, int millis, boolean right) {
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
