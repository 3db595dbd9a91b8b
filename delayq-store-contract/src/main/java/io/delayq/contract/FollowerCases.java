package io.delayq.contract;

import static java.time.Duration.ofDays;
import static java.time.Duration.ofHours;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import io.delayq.DelayQ;
import io.delayq.contract.internal.Interposer;
import io.delayq.handler.Handler;
import io.delayq.handler.Outcome;
import io.delayq.input.InvalidInputException;
import io.delayq.job.Body;
import io.delayq.job.Job;
import io.delayq.job.JobQuery;
import io.delayq.job.JobRef;
import io.delayq.job.JobState;
import io.delayq.job.NewJob;
import io.delayq.job.Priority;
import io.delayq.pull.LeaseStatus;
import io.delayq.pull.LeasedJob;
import io.delayq.schedule.Schedule;
import io.delayq.store.Bytes;
import io.delayq.store.Lane;
import io.delayq.store.Status;
import io.delayq.store.StoredJob;
import io.delayq.store.Update;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a job's finish sets off. */
abstract class FollowerCases extends NodeCases {
  static final String NEXT = "next";
  static final NewJob FOLLOWER = NewJob.on(NEXT);
  private static final Outcome DEAD = Outcome.failedForGood("no");

  private final List<Job> followers = new ArrayList<>();

  FollowerCases(StoreContract contract) {
    super(contract);
  }

  private DelayQ startFollowing() {
    return start(node().handle(NEXT, 9, followers::add));
  }

  private static LeaseStatus finish(DelayQ node, LeasedJob job, Outcome outcome) {
    return node.leases().settle(job, outcome);
  }

  /** Ends the one job that is due, and lets every node hear of it. */
  private void finishNext(Outcome outcome) {
    finish(delayq(), pull(delayq(), 1).get(0), outcome);
    poll();
  }

  @Test
  void aFollowerStartsAtOnceAndIsToldOfTheJobBeforeIt() {
    DelayQ node =
        start(
            node()
                .handle(TOPIC, 1, job -> job.result("a \"b\"\n\\"))
                .handle(NEXT, 1, followers::add));

    node.enqueue(job("é/1").then(FOLLOWER));
    clock.runDue();

    assertThat(followers).hasSize(1);
    assertThat(followers.get(0).body().type()).isEqualTo(Body.Type.JSON);
    assertThat(followers.get(0).bodyAsText())
        .isEqualTo(
            """
            {"topic":"orders","id":"é/1","state":"done","attempts":1,"lastError":null,\
            "result":"a \\"b\\"\\n\\\\"}""");
    assertThat(followers.get(0).follows()).contains(new JobRef(TOPIC, "é/1"));
    assertThat(find("é/1").followedBy()).contains(new JobRef(NEXT, followers.get(0).id()));
    assertThat(find("é/1").result()).contains("a \"b\"\n\\");
    assertThat(lanesInUse()).allMatch(lane -> lane.lane() == Lane.DONE);
  }

  @Test
  void aFollowerKeepsItsOwnFieldsAndItsDelayCountsFromTheFinish() {
    delayq()
        .enqueue(
            job("a")
                .after(ofSeconds(5))
                .then(
                    FOLLOWER
                        .id("b")
                        .body("own")
                        .header("k", "v")
                        .priority(Priority.HIGH)
                        .after(ofHours(1))));
    clock.advance(ofSeconds(7));

    finishNext(Outcome.done());

    Job follower = delayq().find(NEXT, "b").orElseThrow();
    assertThat(follower.runAt()).isEqualTo(find("a").finishedAt().orElseThrow().plus(ofHours(1)));
    assertThat(List.of(follower.bodyAsText(), follower.headers(), follower.priority()))
        .containsExactly("own", Map.of("k", "v"), Priority.HIGH);
  }

  @Test
  void aChainOfTenRunsInOrder() {
    NewJob chain = FOLLOWER.body("10");
    for (int link = 9; link >= 0; link--) {
      chain = FOLLOWER.body(Integer.toString(link)).then(chain);
    }

    startFollowing().enqueue(chain);
    clock.runDue();

    assertThat(followers)
        .extracting(Job::bodyAsText)
        .containsExactly("0", "1", "2", "3", "4", "5", "6", "7", "8", "9", "10");
  }

  @Test
  void aFailureThatIsRetriedAndACancelMakeNone() {
    startFollowing();
    configure(topic -> topic.onDead(FOLLOWER));
    delayq().enqueue(job("a").then(FOLLOWER).onDead(FOLLOWER));

    finishNext(Outcome.failed("not yet"));
    delayq().cancel(TOPIC, "a");
    poll();

    assertThat(followers).isEmpty();
    assertThat(find("a").followedBy()).isEmpty();
  }

  @Test
  void eachFinishMakesItsOwnFollower() {
    startFollowing();
    delayq().enqueue(job("a").then(FOLLOWER.body("done")).onDead(FOLLOWER.body("dead")));

    finishNext(DEAD);
    delayq().retry(TOPIC, "a");
    assertThat(find("a").followedBy()).isEmpty();
    finishNext(DEAD);
    delayq().topics().redrive(JobQuery.on(TOPIC), Duration.ZERO);
    finishNext(Outcome.done());

    assertThat(followers).extracting(Job::bodyAsText).containsExactly("dead", "dead", "done");
  }

  @Test
  void aJobThatExpiresIsDeadToo() {
    startFollowing();
    delayq().enqueue(job("a").expiresAt(clock.instant()).onDead(FOLLOWER));
    poll();

    assertThat(pull(delayq(), 1)).isEmpty();
    poll();

    assertThat(followers)
        .singleElement()
        .extracting(Job::bodyAsText)
        .asString()
        .contains("\"state\":\"dead\",\"attempts\":0,\"lastError\":\"expired");
  }

  @Test
  void aTopicsFollowerIsForJobsWithoutTheirOwnThatDieFromThenOn() {
    startFollowing();
    delayq().enqueue(job("earlier"));
    finishNext(DEAD);
    configure(topic -> topic.onDead(FOLLOWER.body("topic's")));

    delayq().enqueue(job("plain"));
    finishNext(DEAD);
    delayq().enqueue(job("own").onDead(FOLLOWER.body("own")));
    finishNext(DEAD);

    assertThat(find("earlier").followedBy()).isEmpty();
    assertThat(followers).extracting(Job::bodyAsText).containsExactly("topic's", "own");
  }

  @Test
  void topicsWhoseFollowersDieTooDoNotSetEachOtherOffForEver() {
    List<String> died = new ArrayList<>();
    Handler dying =
        job -> {
          died.add(job.topic());
          job.failForGood("no");
        };
    DelayQ node = start(node().handle(TOPIC, 1, dying).handle(NEXT, 1, dying));
    node.topics().configure(TOPIC, topic -> topic.onDead(FOLLOWER));
    node.topics().configure(NEXT, topic -> topic.onDead(NewJob.on(TOPIC)));

    node.enqueue(job("a"));
    poll();

    assertThat(died).containsExactly(TOPIC, NEXT, TOPIC);
  }

  @Test
  void aFollowerWithTheIdOfTheJobBeforeItCouldNeverBeMadeAndIsRefused() {
    NewJob circle = FOLLOWER.id("f").onDead(FOLLOWER.id("f"));

    assertThatExceptionOfType(InvalidInputException.class)
        .isThrownBy(() -> delayq().enqueue(job("a").then(job("a"))))
        .withMessageStartingWith("then.id");
    assertThatExceptionOfType(InvalidInputException.class)
        .isThrownBy(() -> delayq().replace(job("a").then(circle)))
        .withMessageStartingWith("then.onDead.id");
    assertThatExceptionOfType(InvalidInputException.class)
        .isThrownBy(() -> delayq().enqueueAll(jobs(1), circle))
        .withMessageStartingWith("then.onDead.id");
    assertThat(delayq().enqueue(job("a").then(FOLLOWER.id("a"))).created()).isTrue();
  }

  @Test
  void aFollowerWhoseIdIsTakenIsNotMadeAgain() {
    delayq().enqueue(FOLLOWER.id("b").body("there").after(ofDays(1)));
    delayq().enqueue(job("a").then(FOLLOWER.id("b")));

    finishNext(Outcome.done());

    assertThat(delayq().find(NEXT, "b").orElseThrow().bodyAsText()).isEqualTo("there");
    assertThat(find("a").followedBy()).contains(new JobRef(NEXT, "b"));
  }

  /**
   * Its writes are the intent, the finish, the follower, the job's row again, and the intent's end.
   */
  @ParameterizedTest
  @CsvSource({"2, true", "3, true", "4, true", "2, false", "3, false"})
  void thereIsOneFollowerIfTheNodeDiesAfterSoManyWritesAndNothingIsRetained(
      int writes, boolean own) {
    for (String name : List.of(TOPIC, NEXT)) {
      delayq()
          .topics()
          .configure(
              name,
              topic ->
                  topic.retention(Duration.ZERO).deadRetention(Duration.ZERO).onDead(FOLLOWER));
    }
    delayq().enqueue(own ? job("a").then(FOLLOWER) : job("a"));
    LeasedJob job = pull(delayq(), 1).get(0);

    DelayQ dying = start(node(dyingAfter(writes)));
    finish(dying, job, own ? Outcome.done() : DEAD);
    startFollowing();
    clock.advance(ofSeconds(70));

    assertThat(followers).hasSize(1);
    assertThat(lanesInUse()).noneMatch(lane -> List.of(TOPIC, NEXT).contains(lane.topic()));
  }

  @Test
  void aRetainedJobGetsItsFollowerWithinSecondsOfItsNodesDeath() {
    delayq().enqueue(job("a").then(FOLLOWER));
    LeasedJob job = pull(delayq(), 1).get(0);

    finish(start(node(dyingAfter(2))), job, Outcome.done());
    startFollowing();
    clock.advance(ofSeconds(7));

    assertThat(followers).hasSize(1);
  }

  @ParameterizedTest
  @ValueSource(strings = {"find", "retry", "replace", "delete", "purge", "redrive"})
  void whoeverTouchesAJobThatStillOwesItsFollowerMakesThatFirst(String how) {
    delayq().enqueue(job("a").onDead(FOLLOWER));
    finish(start(node(dyingAfter(2))), pull(delayq(), 1).get(0), DEAD);
    JobQuery dead = JobQuery.on(TOPIC).state(JobState.DEAD);

    boolean applied =
        switch (how) {
          case "find" -> find("a").followedBy().isPresent();
          case "retry" -> delayq().retry(TOPIC, "a").applied();
          case "replace" -> !delayq().replace(job("a")).created();
          case "delete" -> delayq().delete(TOPIC, "a");
          case "purge" -> delayq().topics().purge(dead) == 1;
          default -> delayq().topics().redrive(dead, Duration.ZERO) == 1;
        };

    assertThat(applied).isTrue();
    assertThat(delayq().topics().count(JobQuery.on(NEXT))).isEqualTo(1);
    clock.advance(ofSeconds(7));
    assertThat(delayq().topics().count(JobQuery.on(NEXT))).isEqualTo(1);
  }

  @Test
  void aJobThatANodeOfFormatOneHasSettledGetsItsFollowerBeforeItIsErased() {
    configure(topic -> topic.retention(ofSeconds(5)));
    delayq().enqueue(job("a").then(FOLLOWER));
    StoredJob job = stored("a");
    store()
        .update(
            List.of(
                new Update(
                    job.version(), new Status(Lane.DONE, now(), 0, 0, 0, random(), Bytes.EMPTY))));

    startFollowing();
    clock.advance(ofSeconds(8));

    assertThat(followers).hasSize(1);
    assertThat(stored("a")).isNull();
  }

  @Test
  void writesThatAreSentTwiceMakeOneFollower() {
    DelayQ node =
        start(
            node(Interposer.sendingTwice())
                .handle(TOPIC, 9, job -> {})
                .handle(NEXT, 9, followers::add));

    node.enqueue(job("a").then(FOLLOWER));
    clock.advance(ofSeconds(12));

    assertThat(followers).hasSize(1);
  }

  @Test
  void eachJobOfAScheduleHasItsFollower() {
    DelayQ node = start(node().handle(TOPIC, 9, job -> {}).handle(NEXT, 9, followers::add));

    node.schedules().save(Schedule.every("tick", ofSeconds(2), NewJob.on(TOPIC).then(FOLLOWER)));
    clock.advance(ofSeconds(6));

    assertThat(followers)
        .extracting(job -> job.follows().orElseThrow().id())
        .hasSize(3)
        .doesNotHaveDuplicates();
  }

  @Test
  void aFollowerJoinsItsGroup() {
    assumeLines();
    startFollowing().groups().configure(NEXT, "acme", group -> group.paused(true));
    delayq().enqueue(job("a").then(FOLLOWER.group("acme")));

    finishNext(Outcome.done());
    assertThat(followers).isEmpty();

    delayq().groups().configure(NEXT, "acme", group -> group.paused(false));
    poll();
    assertThat(followers).hasSize(1);
  }

  @Test
  void aFollowerCostsFourWritesAndAJobWithoutOneNone() {
    List<String> writes = new ArrayList<>();
    DelayQ node =
        start(
            node(
                call -> {
                  if (call.isWrite()) {
                    writes.add(call.name());
                  }
                  return call.proceed();
                }));
    delayq().enqueueAll(List.of(job("a"), job("b").then(FOLLOWER)));
    List<LeasedJob> jobs = pull(delayq(), 2);
    writes.clear();

    finish(node, jobs.get(0), Outcome.done());
    clock.runDue();
    assertThat(writes).containsExactly("update");

    finish(node, jobs.get(1), Outcome.done());
    clock.runDue();
    assertThat(writes).containsExactly("update", "insert", "update", "insert", "update", "delete");
  }
}
