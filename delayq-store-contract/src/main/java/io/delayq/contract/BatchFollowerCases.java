package io.delayq.contract;

import static java.time.Duration.ofDays;
import static java.time.Duration.ofHours;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.delayq.contract.internal.Interposer;
import io.delayq.handler.Outcome;
import io.delayq.job.BatchCounts;
import io.delayq.job.Enqueued;
import io.delayq.job.EnqueuedBatch;
import io.delayq.job.Job;
import io.delayq.job.JobQuery;
import io.delayq.job.JobState;
import io.delayq.job.NewJob;
import io.delayq.job.WaitingFor;
import io.delayq.pull.LeasedJob;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The follower of a batch comes once, when all of its jobs are over. */
abstract class BatchFollowerCases extends NodeCases {
  private static final String NEXT = FollowerCases.NEXT;
  private static final NewJob FOLLOWER = FollowerCases.FOLLOWER;

  private final List<Job> followers = new ArrayList<>();

  BatchFollowerCases(StoreContract contract) {
    super(contract);
  }

  @BeforeEach
  void startFollowing() {
    start(node().handle(NEXT, 9, followers::add));
  }

  private void finish(LeasedJob job, Outcome outcome) {
    delayq().leases().settle(job, outcome);
    poll();
  }

  private void finishAll() {
    pull(delayq(), 1000).forEach(job -> delayq().leases().settle(job, Outcome.done()));
    poll();
  }

  private void assertOneFollowerWith(int total, int done, int dead, int cancelled) {
    assertThat(followers)
        .extracting(Job::batch)
        .containsExactly(Optional.of(new BatchCounts(total, done, dead, cancelled)));
  }

  @Test
  void itShowsHowFarTheBatchIsAndGetsItsCountsAsItsBody() {
    Job follower = delayq().enqueueAll(jobs(3), FOLLOWER).then().job();
    List<LeasedJob> jobs = pull(delayq(), 3);
    finish(jobs.get(0), Outcome.done());
    finish(jobs.get(1), Outcome.failedForGood("no"));

    Job waiting = delayq().find(NEXT, follower.id()).orElseThrow();
    assertThat(waiting.state()).isEqualTo(JobState.DELAYED);
    assertThat(waiting.waitingFor()).contains(WaitingFor.BATCH);
    assertThat(waiting.batch()).contains(new BatchCounts(3, 1, 1, 0));

    delayq().cancel(TOPIC, id(2));
    poll();
    assertThat(followers)
        .extracting(Job::id, Job::bodyAsText)
        .containsExactly(
            tuple(follower.id(), "{\"total\":3,\"done\":1,\"dead\":1,\"cancelled\":1}"));
  }

  @Test
  void aThousandJobsThatFinishOnTwoNodesHaveOneFollower() {
    start(node().handle(TOPIC, 50, job -> {}));
    start(node().handle(TOPIC, 50, job -> {})).enqueueAll(jobs(1000), FOLLOWER);

    clock.advance(ofSeconds(2));

    assertOneFollowerWith(1000, 1000, 0, 0);
  }

  @Test
  void itsDelayCountsFromTheEndOfTheBatch() {
    delayq().enqueueAll(jobs(1), FOLLOWER.id("f").body("own").after(ofHours(1)));
    clock.advance(ofSeconds(5));

    finishAll();

    Job follower = delayq().find(NEXT, "f").orElseThrow();
    assertThat(follower.runAt()).isEqualTo(find(id(0)).finishedAt().orElseThrow().plus(ofHours(1)));
    assertThat(follower.waitingFor()).isEmpty();
    assertThat(follower.bodyAsText()).isEqualTo("own");
  }

  @Test
  void aLastJobThatRunsTwiceMakesOne() {
    delayq().enqueueAll(jobs(1), FOLLOWER);
    LeasedJob frozen = pull(delayq(), 1).get(0);
    clock.advance(LEASE.plusSeconds(1));

    finishAll();
    finish(frozen, Outcome.done());
    delayq().retry(TOPIC, id(0));
    finishAll();

    assertOneFollowerWith(1, 1, 0, 0);
  }

  @Test
  void jobsThatAreErasedPurgedOrReplacedCountAsCancelled() {
    delayq()
        .enqueueAll(
            List.of(job("erased"), job("replaced"), job("purged").after(ofDays(1)), job("done")),
            FOLLOWER);

    delayq().delete(TOPIC, "erased");
    delayq().topics().purge(JobQuery.on(TOPIC).state(JobState.DELAYED));
    delayq().replace(job("replaced").after(ofDays(1)));
    finishAll();

    assertOneFollowerWith(4, 1, 0, 3);
  }

  @Test
  void aJobThatIsErasedAfterItsFinishKeepsItsCountEvenIfNobodyHadCountedIt() {
    delayq().enqueueAll(jobs(2), FOLLOWER);
    List<LeasedJob> jobs = pull(delayq(), 2);
    start(node(dyingAfter(2))).leases().settle(jobs.get(0), Outcome.done());

    delayq().topics().purge(JobQuery.on(TOPIC).state(JobState.DONE));
    finish(jobs.get(1), Outcome.done());

    assertOneFollowerWith(2, 2, 0, 0);
  }

  @Test
  void aDeadJobThatIsRetriedIsWaitedForAgain() {
    delayq().enqueueAll(jobs(2), FOLLOWER);
    List<LeasedJob> jobs = pull(delayq(), 2);
    finish(jobs.get(0), Outcome.failedForGood("no"));

    delayq().retry(TOPIC, id(0));
    finish(jobs.get(1), Outcome.done());
    assertThat(followers).isEmpty();

    finishAll();
    assertOneFollowerWith(2, 2, 0, 0);
  }

  @Test
  void oneJobMayRetryForLongerThanTheOthersAreRetained() {
    configure(topic -> topic.retention(Duration.ZERO));
    delayq().enqueueAll(jobs(3), FOLLOWER);
    finish(pull(delayq(), 1).get(0), Outcome.failed("not yet").retryingIn(ofSeconds(65)));
    finishAll();
    clock.advance(ofSeconds(65));
    assertThat(delayq().topics().count(JobQuery.on(TOPIC))).isEqualTo(1);
    assertThat(followers).isEmpty();

    finishAll();

    assertOneFollowerWith(3, 3, 0, 0);
  }

  @ParameterizedTest
  @ValueSource(ints = {2, 3})
  void itComesIfTheNodeOfTheLastJobDiesAfterSoManyWrites(int writes) {
    delayq().enqueueAll(jobs(1), FOLLOWER);

    start(node(dyingAfter(writes))).leases().settle(pull(delayq(), 1).get(0), Outcome.done());
    clock.advance(ofSeconds(12));

    assertOneFollowerWith(1, 1, 0, 0);
  }

  @Test
  void jobsThatFinishBeforeTheFollowerIsStoredAreCounted() {
    configure(topic -> topic.retention(Duration.ZERO));
    Interposer overtaken =
        Interposer.once(
            "insert",
            call -> {
              Object inserted = call.proceed();
              finishAll();
              return inserted;
            });

    start(node(overtaken)).enqueueAll(jobs(3), FOLLOWER);
    poll();

    assertOneFollowerWith(3, 3, 0, 0);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3})
  void aBatchThatIsSentAgainAfterSoManyWritesHasOneFollowerForAllItsJobs(int writes) {
    CompletableFuture<EnqueuedBatch> unused =
        start(node(dyingAfter(writes))).enqueueAllAsync(jobs(3), FOLLOWER);
    clock.runDue();
    finish(pull(delayq(), 1).get(0), Outcome.done());

    EnqueuedBatch again = delayq().enqueueAll(jobs(3), FOLLOWER);
    finishAll();
    EnqueuedBatch late = delayq().enqueueAll(jobs(3), FOLLOWER);
    poll();

    assertThat(again.jobs()).noneMatch(Enqueued::created);
    assertThat(late.then().created()).isFalse();
    assertThat(late.then().job().id()).isEqualTo(again.then().job().id());
    assertOneFollowerWith(3, 3, 0, 0);
  }

  @Test
  void aLaterBatchWithTheSameIdsHasAFollowerOfItsOwn() {
    delayq().enqueueAll(jobs(2), FOLLOWER);
    finishAll();
    delayq().topics().purge(JobQuery.on(TOPIC).state(JobState.DONE));

    assertThat(delayq().enqueueAll(jobs(2), FOLLOWER).then().created()).isTrue();
    poll();
    assertThat(followers).hasSize(1);

    finishAll();
    assertThat(followers).hasSize(2);
  }

  @Test
  void aLaterBatchWithTheSameIdsGetsItsFollowerThoughItHasToBeSentAgain() {
    delayq().enqueueAll(jobs(2), FOLLOWER);
    finishAll();
    poll();
    delayq().topics().purge(JobQuery.on(TOPIC).state(JobState.DONE));
    CompletableFuture<EnqueuedBatch> unused =
        start(node(dyingAfter(1))).enqueueAllAsync(jobs(2), FOLLOWER);
    clock.runDue();

    EnqueuedBatch again = delayq().enqueueAll(jobs(2), FOLLOWER);
    finishAll();
    EnqueuedBatch late = delayq().enqueueAll(jobs(2), FOLLOWER);
    poll();

    assertThat(again.jobs()).noneMatch(Enqueued::created);
    assertThat(followers).hasSize(2);
    assertThat(List.of(again.then().created(), late.then().created())).containsExactly(true, false);
  }

  @Test
  void thatOfAnEmptyBatchIsDueAtOnce() {
    delayq().enqueueAll(List.of(), FOLLOWER);
    poll();

    assertOneFollowerWith(0, 0, 0, 0);
  }

  @Test
  void itDoesNotWaitForOtherJobsThatHaveTakenItsIds() {
    delayq().enqueue(job("taken").after(ofDays(1)));

    EnqueuedBatch answer = delayq().enqueueAll(List.of(job("taken"), job("a"), job("a")), FOLLOWER);
    finishAll();

    assertThat(answer.jobs()).extracting(Enqueued::created).containsExactly(false, true, false);
    assertOneFollowerWith(1, 1, 0, 0);
  }

  @Test
  void itCanBeCancelled() {
    delayq().enqueueAll(jobs(1), FOLLOWER.id("f"));

    assertThat(delayq().cancel(NEXT, "f").applied()).isTrue();
    finishAll();

    assertThat(followers).isEmpty();
    assertThat(lanesInUse()).allMatch(lane -> lane.lane().isFinished());
  }

  @Test
  void itAndItsJobsMayHaveGroupsAndFollowersOfTheirOwn() {
    assumeLines();
    delayq().topics().configure(NEXT, topic -> topic.groups(GroupCases.ORDERED));
    delayq()
        .enqueueAll(
            List.of(
                job("a").group("acme").then(FOLLOWER.body("a").group("acme")),
                job("b").group("acme")),
            FOLLOWER.body("batch").group("acme").then(FOLLOWER.body("last")));

    finish(pull(delayq(), 1).get(0), Outcome.done());
    finishAll();

    assertThat(followers).extracting(Job::bodyAsText).containsExactly("a", "batch", "last");
  }
}
