package io.delayq.contract;

import static java.time.Duration.ofDays;
import static java.time.Duration.ofHours;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import io.delayq.DelayQ;
import io.delayq.handler.Outcome;
import io.delayq.job.Debounce;
import io.delayq.job.Job;
import io.delayq.job.JobQuery;
import io.delayq.job.JobState;
import io.delayq.job.NewJob;
import io.delayq.job.WaitingFor;
import io.delayq.job.Window;
import io.delayq.pull.LeasedJob;
import io.delayq.schedule.Schedule;
import io.delayq.topic.Rate;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Spreads, and the hours in which attempts may start. The clock starts at midnight on a Tuesday.
 */
abstract class WindowCases extends NodeCases {
  private static final Instant MIDNIGHT = Instant.parse("2030-01-01T00:00:00Z");

  /** Open from the tenth second of each day to the twentieth. */
  private static final Window BRIEF =
      Window.in(ZoneOffset.UTC).from(LocalTime.ofSecondOfDay(10)).to(LocalTime.ofSecondOfDay(20));

  private static final Instant OPENING = MIDNIGHT.plusSeconds(10);
  private static final Instant NEXT_OPENING = OPENING.plus(ofDays(1));

  private final List<Instant> starts = new ArrayList<>();

  WindowCases(StoreContract contract) {
    super(contract);
  }

  private DelayQ startRunning() {
    return start(node().handle(TOPIC, 9, job -> starts.add(clock.instant())));
  }

  @Test
  void aJobThatIsDueOutsideItsWindowWaitsForTheOpening() {
    Job job = startRunning().enqueue(job("a").window(BRIEF)).job();

    assertThat(List.of(job.runAt(), job.dueAt())).containsExactly(MIDNIGHT, OPENING);
    assertThat(find("a").waitingFor()).contains(WaitingFor.WINDOW);
    clock.advance(ofSeconds(11));
    assertThat(starts).containsExactly(OPENING);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aBacklogStopsWhenTheWindowClosesAndUsesNoAttempt(boolean grouped) {
    assumeLines();
    configure(topic -> topic.window(BRIEF).rate(Rate.perSecond(1)));
    delayq().enqueueAll(jobs(15).stream().map(job -> grouped ? job.group("acme") : job).toList());

    startRunning();
    clock.advance(ofSeconds(40));

    assertThat(starts).hasSizeBetween(10, 11).allMatch(BRIEF::contains);
    assertThat(delayq().list(JobQuery.on(TOPIC).state(JobState.DELAYED)).jobs())
        .hasSize(15 - starts.size())
        .allMatch(job -> job.dueAt().equals(NEXT_OPENING) && job.attempts() == 0);
  }

  @Test
  void aPullWorkerGetsNoJobOnceTheWindowHasClosed() {
    delayq().enqueue(job("a").window(BRIEF));
    clock.advance(ofSeconds(20));
    assertThat(find("a").waitingFor()).contains(WaitingFor.WINDOW);

    assertThat(pull(delayq(), 1)).isEmpty();

    assertThat(find("a").dueAt()).isEqualTo(NEXT_OPENING);
  }

  @Test
  void aRetryASnoozeAndACallersRetryWaitForTheNextOpening() {
    delayq().enqueueAll(jobs(3).stream().map(job -> job.window(BRIEF)).toList());
    clock.advance(ofSeconds(19));
    List<LeasedJob> jobs = pull(delayq(), 3);

    delayq().leases().settle(jobs.get(0), Outcome.failed("no").retryingIn(ofSeconds(2)));
    delayq().leases().settle(jobs.get(1), Outcome.snoozed(ofSeconds(2)));
    delayq().leases().settle(jobs.get(2), Outcome.failedForGood("no"));
    poll();
    delayq().retry(TOPIC, id(2));

    assertThat(jobs).allMatch(job -> find(job.id()).dueAt().equals(NEXT_OPENING));
  }

  @Test
  void aLostLeaseIsNotRunAgainOutsideTheWindow() {
    delayq().enqueue(job("a").window(BRIEF));
    clock.advance(ofSeconds(10));
    pull(delayq(), 1);

    startRunning();
    clock.advance(LEASE.plusSeconds(2));

    assertThat(starts).isEmpty();
    assertThat(find("a").dueAt()).isEqualTo(NEXT_OPENING);
  }

  @Test
  void aJobThatExpiresBeforeTheOpeningDiesThen() {
    startRunning().enqueue(job("a").window(BRIEF).expiresAt(MIDNIGHT.plusSeconds(2)));

    clock.advance(ofSeconds(3));

    assertThat(find("a").state()).isEqualTo(JobState.DEAD);
    assertThat(starts).isEmpty();
  }

  @Test
  void aJobsOwnWindowComesBeforeItsTopics() {
    configure(topic -> topic.window(BRIEF));

    assertThat(delayq().enqueue(job("a")).job().dueAt()).isEqualTo(OPENING);
    assertThat(delayq().replace(job("a").window(Window.in(ZoneOffset.UTC))).job().dueAt())
        .isEqualTo(MIDNIGHT);
  }

  @Test
  void aChangeOfTheTopicsWindowReachesTheJobsThatWait() {
    delayq().enqueue(job("before").after(ofSeconds(1)));
    configure(topic -> topic.window(BRIEF.days("SUN")));
    delayq()
        .enqueueAll(
            List.of(job("after").after(ofSeconds(5)), job("own").window(BRIEF.days("SAT"))));
    startRunning();
    clock.advance(ofSeconds(2));
    assertThat(find("before").dueAt()).isEqualTo(OPENING.plus(ofDays(5)));

    configure(topic -> topic.window(BRIEF));
    assertThat(find("before").dueAt()).isEqualTo(OPENING);

    configure(topic -> topic.window(null));
    clock.advance(ofSeconds(4));
    assertThat(starts).hasSize(2).endsWith(MIDNIGHT.plusSeconds(5));
    assertThat(find("own").dueAt()).isEqualTo(OPENING.plus(ofDays(4)));
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aDebouncedRunBehindARunningJobGoesByTheWindowThatItsTopicHasThen(boolean cleared) {
    configure(topic -> topic.window(BRIEF));
    NewJob edit = job("a").after(ofSeconds(10)).debounce(Debounce.untilQuiet());
    delayq().enqueue(edit);
    clock.advance(ofSeconds(15));
    LeasedJob running = pull(delayq(), 1).get(0);
    assertThat(delayq().enqueue(edit).job().dueAt()).isEqualTo(NEXT_OPENING);

    configure(topic -> topic.window(cleared ? null : BRIEF));
    delayq().leases().settle(running, Outcome.done());
    clock.runDue();

    assertThat(find("a").dueAt()).isEqualTo(cleared ? MIDNIGHT.plusSeconds(25) : NEXT_OPENING);
  }

  @Test
  void aSpreadIsFixedByTopicAndIdAndComesAfterAnOpeningToo() {
    NewJob job = job("a").spread(ofSeconds(5));

    Duration offset = Duration.between(MIDNIGHT, delayq().enqueue(job).job().runAt());

    assertThat(offset).isPositive().isLessThan(ofSeconds(5));
    assertThat(delayq().replace(job.after(ofHours(1))).job().runAt())
        .isEqualTo(MIDNIGHT.plus(ofHours(1)).plus(offset));
    assertThat(delayq().replace(job.window(BRIEF)).job().dueAt()).isEqualTo(OPENING.plus(offset));
  }

  @Test
  void theJobsOfAScheduleShareOneOffsetAndKeepToTheirWindow() {
    startRunning()
        .schedules()
        .save(
            Schedule.every(
                "tick", ofSeconds(4), NewJob.on(TOPIC).spread(ofSeconds(1)).window(BRIEF)));

    clock.advance(ofSeconds(26));

    assertThat(starts).hasSize(4).allMatch(BRIEF::contains);
    assertThat(starts.stream().map(Instant::getNano).distinct()).hasSize(1).doesNotContain(0);
  }
}
