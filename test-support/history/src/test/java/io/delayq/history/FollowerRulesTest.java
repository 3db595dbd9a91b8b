package io.delayq.history;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The borders of the rules for the follower of a job or a batch. */
class FollowerRulesTest extends WrittenHistory {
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
    Consumer<Run> end = kind.equals("then") ? this::finish : this::die;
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
