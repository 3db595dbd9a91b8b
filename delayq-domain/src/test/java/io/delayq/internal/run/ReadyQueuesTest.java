package io.delayq.internal.run;

import static io.delayq.internal.rules.Jobs.JOB;
import static io.delayq.internal.rules.Jobs.claimed;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import io.delayq.internal.loop.Moment;
import io.delayq.job.NewJob;
import io.delayq.job.Priority;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ReadyQueuesTest {
  private static final int BYTES = 100_000;

  private Moment now = new Moment(0);

  @Test
  void noMoreJobsStartThanThereAreSlots() {
    ReadyQueues queues = new ReadyQueues(2, 2, BYTES);
    List<Run> runs = add(queues, 3, JOB);

    assertThat(startAll(queues)).containsExactly(runs.get(0), runs.get(1));
    queues.ended(runs.get(0), now);
    assertThat(startAll(queues)).containsExactly(runs.get(2));
  }

  @Test
  void aHigherPriorityGoesFirst() {
    ReadyQueues queues = new ReadyQueues(3, 3, BYTES);
    Stream.of(Priority.LOW, Priority.NORMAL, Priority.HIGH)
        .forEach(each -> add(queues, 1, JOB.priority(each)));

    assertThat(startAll(queues))
        .extracting(Run::priority)
        .containsExactly(Priority.HIGH, Priority.NORMAL, Priority.LOW);
  }

  @Test
  void hostsTakeTurnsAndEachHasItsOwnCap() {
    ReadyQueues queues = new ReadyQueues(100, 2, BYTES);
    add(queues, 3, to("a"));
    add(queues, 3, to("b"));

    assertThat(startAll(queues))
        .extracting(run -> run.destination)
        .containsExactly("a:80", "b:80", "a:80", "b:80");
  }

  @Test
  void theLastQuarterOfTheSlotsIsKeptFromHostsThatHaveNotAnswered() {
    ReadyQueues queues = new ReadyQueues(20, 10, BYTES);
    add(queues, 10, to("a"));
    add(queues, 10, to("b"));
    assertThat(startAll(queues)).hasSize(15);

    add(queues, 10, to("c"));
    assertThat(startAll(queues)).extracting(run -> run.destination).containsExactly("c:80", "c:80");
  }

  @Test
  void atFirstItAsksForItsFreeSlots() {
    assertThat(new ReadyQueues(16, 16, BYTES).room("orders", true)).isEqualTo(16);
  }

  @Test
  void itAsksForNoMoreUntilHalfOfWhatItWantsIsMissing() {
    ReadyQueues queues = new ReadyQueues(16, 16, BYTES);
    add(queues, 8, JOB);
    assertThat(queues.room("orders", true)).isEqualTo(8);

    add(queues, 1, JOB);
    assertThat(queues.room("orders", true)).isZero();
  }

  @Test
  void forFastJobsItAsksFor50MillisecondsOfWorkUnlessTheTopicIsLimited() {
    ReadyQueues queues = new ReadyQueues(4, 4, BYTES);
    add(queues, 1, JOB);
    Run run = queues.startNext(now);
    queues.ended(run, now.plus(ofMillis(1)));

    assertThat(queues.room("orders", true)).isEqualTo(4 * 50);
    assertThat(queues.room("orders", false)).isEqualTo(4);
  }

  @Test
  void theSlowLastJobOfALargeClaimDoesNotShrinkTheNext() {
    ReadyQueues queues = new ReadyQueues(4, 4, Long.MAX_VALUE);
    add(queues, 1000, JOB);
    queues.resizeClaims(1000);
    for (int n = 1; n <= 1000; n++) {
      queues.ended(queues.startNext(now), n < 1000 ? now : now.plus(ofMillis(10)));
    }

    assertThat(queues.room("orders", true)).isEqualTo(1000);
  }

  @Test
  void aJobThatHasBeenQueuedFor100MillisecondsGoesBackToItsPlace() {
    ReadyQueues queues = new ReadyQueues(1, 1, BYTES);
    List<Run> runs = add(queues, 2, JOB);
    startAll(queues);

    assertThat(queues.nextChange()).contains(now.plus(ofMillis(100)));
    assertThat(queues.takeSurplus(now.plus(ofMillis(99)), false)).isEmpty();
    assertThat(queues.takeSurplus(now.plus(ofMillis(100)), false))
        .containsExactly(new ReadyQueues.Surplus(runs.get(1), false));
  }

  @Test
  void aJobForASlowHostWithNoFreeSlotIsSetAside() {
    ReadyQueues queues = new ReadyQueues(100, 1, BYTES);
    add(queues, 1, to("a"));
    startAll(queues);
    now = now.plus(ofMillis(10));

    assertThat(queues.add(new Run(claimed(to("a"))), now, now)).isFalse();
    assertThat(queues.roomInLine("a:80", 0, now)).isZero();
  }

  @Test
  void aJobForASlowHostDoesNotPassThoseInItsLine() {
    ReadyQueues queues = new ReadyQueues(100, 10, BYTES);
    add(queues, 1, to("a"));
    startAll(queues);
    now = now.plus(ofSeconds(1));
    Run newcomer = new Run(claimed(to("a")));
    newcomer.origin = Run.Origin.BEHIND_A_LINE;

    assertThat(queues.add(newcomer, now, now)).isFalse();
    assertThat(queues.roomInLine("a:80", 0, now)).isEqualTo(9);
  }

  @Test
  void afterAnOutageAHostHasTwoSlotsAndGainsOneWithEachAnswer() {
    ReadyQueues queues = new ReadyQueues(100, 10, BYTES);
    queues.startSlowly("a:80");
    add(queues, 10, to("a"));

    List<Run> first = startAll(queues);
    first.forEach(run -> queues.ended(run, now));

    assertThat(first).hasSize(2);
    assertThat(startAll(queues)).hasSize(4);
  }

  @Test
  void aJobIsHeldUntilItsRateLetsItStart() {
    ReadyQueues queues = new ReadyQueues(1, 1, BYTES);
    Moment start = now.plus(ofMillis(300));
    queues.add(new Run(claimed(JOB)), start, now);
    assertThat(startAll(queues)).isEmpty();
    assertThat(queues.nextChange()).contains(start);

    now = start;

    assertThat(queues.takeSurplus(now, false)).isEmpty();
    assertThat(startAll(queues)).hasSize(1);
  }

  @Test
  void aJobsBytesCountUntilItEndsOrGoesBack() {
    ReadyQueues queues = new ReadyQueues(1, 1, BYTES);
    List<Run> runs = add(queues, 2, JOB.body(new byte[1000]));
    long size = runs.get(0).stored().size();
    startAll(queues);
    assertThat(queues.roomInBytes("unproven", now)).isEqualTo(BYTES - 2 * size);

    queues.takeSurplus(now, true);
    assertThat(queues.roomInBytes("unproven", now)).isEqualTo(BYTES - size);

    queues.ended(runs.get(0), now);
    assertThat(queues.roomInBytes("unproven", now)).isEqualTo(BYTES);
  }

  private static NewJob to(String host) {
    return JOB.url("http://" + host + "/");
  }

  private List<Run> add(ReadyQueues queues, int count, NewJob job) {
    List<Run> runs = Stream.generate(() -> new Run(claimed(job))).limit(count).toList();
    runs.forEach(run -> assertThat(queues.add(run, now, now)).isTrue());
    return runs;
  }

  private List<Run> startAll(ReadyQueues queues) {
    return Stream.generate(() -> queues.startNext(now)).takeWhile(Objects::nonNull).toList();
  }
}
