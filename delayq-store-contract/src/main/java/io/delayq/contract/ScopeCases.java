package io.delayq.contract;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.time.Duration.ofDays;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import io.delayq.DelayQ;
import io.delayq.access.AuditEntry;
import io.delayq.access.OutOfScopeException;
import io.delayq.access.Scope;
import io.delayq.engine.NodeInfo;
import io.delayq.group.Group;
import io.delayq.group.GroupPage;
import io.delayq.group.GroupQuery;
import io.delayq.handler.Outcome;
import io.delayq.job.Debounce;
import io.delayq.job.Delivery;
import io.delayq.job.Job;
import io.delayq.job.JobPage;
import io.delayq.job.JobQuery;
import io.delayq.job.JobState;
import io.delayq.job.NewJob;
import io.delayq.job.Priority;
import io.delayq.pull.ClaimRequest;
import io.delayq.schedule.Schedule;
import io.delayq.store.StoredJob;
import io.delayq.topic.Topic;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;

/** What a view with a scope sees and changes. Everything of others has "theirs" in it. */
abstract class ScopeCases extends NodeCases {
  private static final String OTHER = "theirs";
  private static final Scope ORDERS = Scope.everything().topics(List.of("ord*"));
  private static final Scope ACME = Scope.everything().groups(List.of("acme", "acme-*"));

  ScopeCases(StoreContract contract) {
    super(contract);
  }

  private DelayQ as(Scope scope) {
    return delayq().as("alice", scope);
  }

  private static void assertOutOfScope(ThrowingCallable... calls) {
    assertThat(calls)
        .allSatisfy(call -> assertThatThrownBy(call).isInstanceOf(OutOfScopeException.class));
  }

  @Test
  void anotherTopicIsRefusedWhereverItIsNamed() {
    DelayQ view = as(ORDERS);
    NewJob theirs = NewJob.on(OTHER).id("a");
    delayq().schedules().save(Schedule.every(OTHER, ofDays(1), NewJob.on(OTHER)));

    assertOutOfScope(
        () -> view.enqueue(theirs),
        () -> view.replace(theirs),
        () -> view.enqueueAll(List.of(job("a"), theirs)),
        () -> view.enqueueAll(jobs(1), theirs),
        () -> view.enqueue(job("a").then(job("b").onDead(theirs))),
        () -> view.find(OTHER, "a"),
        () -> view.await(OTHER, "a", Duration.ZERO),
        () -> view.ifState(JobState.DEAD).retry(OTHER, "a"),
        () -> view.list(JobQuery.on(OTHER)),
        () -> view.leases().claim(ClaimRequest.on(OTHER)),
        () -> view.topics().get(OTHER),
        () -> view.topics().purgeAll(JobQuery.on(OTHER)),
        () -> view.topics().configure(TOPIC, topic -> topic.onDead(NewJob.on(OTHER))),
        () -> view.groups().list(GroupQuery.on(OTHER)),
        () -> view.schedules().save(Schedule.every("mine", ofDays(1), NewJob.on(OTHER))),
        () -> view.schedules().save(Schedule.every(OTHER, ofDays(1), NewJob.on(TOPIC))),
        () -> view.schedules().run(OTHER),
        () -> view.schedules().delete(OTHER),
        view::tokens,
        () -> view.as("root", Scope.everything()));
    assertThat(delayq().topics().list()).isEmpty();
  }

  @Test
  void listsAndCountsLeaveOtherTopicsOut() {
    start(node().name("worker").handle(OTHER, 1, job -> {}).handle(TOPIC, 1, job -> {}));
    delayq()
        .enqueueAll(
            List.of(
                job("a").after(ofMinutes(1)).then(NewJob.on(OTHER)),
                NewJob.on(OTHER).id("a").after(ofMinutes(1))));
    delayq()
        .schedules()
        .save(Schedule.every("leads-away", ofDays(1), NewJob.on(TOPIC).then(NewJob.on(OTHER))));
    delayq().topics().configure(OTHER, topic -> topic.paused(true));
    configure(topic -> topic.onDead(NewJob.on(OTHER)));
    DelayQ view = as(ORDERS);

    assertThat(view.topics().list())
        .extracting(Topic::name, topic -> topic.settings().onDead())
        .containsExactly(tuple(TOPIC, Optional.empty()));
    assertThat(view.topics().forecast(ofMinutes(1), 5).counts()).containsOnlyKeys(TOPIC);
    assertThat(view.findAll("a"))
        .extracting(Job::topic, Job::then)
        .containsExactly(tuple(TOPIC, Optional.empty()));
    assertThat(delayq().findAll("a")).extracting(Job::topic).containsExactly(TOPIC, OTHER);
    assertThat(view.schedules().list()).isEmpty();
    assertThat(view.nodes()).flatExtracting(NodeInfo::topics).containsExactly(TOPIC);
    assertThat(view.audit().list(9).entries())
        .extracting(AuditEntry::topic)
        .containsOnly(Optional.of(TOPIC));
  }

  @Test
  void anotherGroupsJobIsNotThereAndCannotBeChanged() {
    assumeLines();
    NewJob mine = job("a").group("acme").after(ofSeconds(1));
    delayq()
        .enqueueAll(
            List.of(job("a").group(OTHER).after(ofDays(1)), job("ungrouped").after(ofDays(1))));
    StoredJob before = stored("a");
    DelayQ view = as(ACME);

    assertThat(
            List.of(
                view.find(TOPIC, "a"),
                view.find(TOPIC, "ungrouped"),
                view.await(TOPIC, "a", ofSeconds(9))))
        .allMatch(Optional::isEmpty);
    assertThat(
            List.of(
                view.cancel(TOPIC, "a"),
                view.retry(TOPIC, "a"),
                view.move(TOPIC, "a", Duration.ZERO),
                view.ifState(JobState.DEAD).delete(TOPIC, "a")))
        .allMatch(edit -> !edit.applied() && edit.job().isEmpty());
    assertThat(view.delete(TOPIC, "a")).isFalse();
    assertThat(view.topics().purgeAll(JobQuery.on(TOPIC))).isZero();
    assertThat(
            List.of(
                view.enqueue(mine),
                view.replace(mine),
                view.enqueue(mine.debounce(Debounce.untilQuiet())),
                view.enqueueAll(List.of(), mine).then()))
        .allSatisfy(
            answer -> {
              assertThat(answer.isOutOfScope()).isTrue();
              assertOutOfScope(answer::job);
            });
    assertOutOfScope(
        () -> view.enqueue(job("b")),
        () -> view.enqueue(job("b").group("acme").then(job("c"))),
        () -> view.groups().get(TOPIC, OTHER),
        () -> view.groups().delete(TOPIC, OTHER),
        () -> view.topics().configure(TOPIC, topic -> topic.paused(true)),
        () -> view.topics().delete(TOPIC),
        () -> view.leases().claim(ClaimRequest.on(TOPIC)));
    assertThat(stored("a")).isEqualTo(before);
  }

  @Test
  void pagesAndCountsHaveOnlyItsGroupsAndNoCursorNamesAnother() {
    assumeLines();
    List<String> groups = List.of("acme", "acme-eu", "acme-us", "acmetheirs", OTHER);
    delayq()
        .enqueueAll(
            groups.stream()
                .flatMap(
                    group ->
                        Stream.of(job(group + "/1").group(group), job(group + "/2").group(group)))
                .toList());
    DelayQ view = as(ACME);

    List<String> ids = new ArrayList<>();
    for (JobQuery query = JobQuery.on(TOPIC).limit(4); query != null; ) {
      JobPage page = view.list(query);
      page.jobs().forEach(job -> ids.add(job.id()));
      page.next()
          .ifPresent(
              next ->
                  assertThat(new String(Base64.getUrlDecoder().decode(next), UTF_8))
                      .doesNotContain("acme", OTHER));
      query = page.next().map(query::after).orElse(null);
    }
    GroupPage first = view.groups().list(GroupQuery.on(TOPIC).limit(2));
    GroupPage second = view.groups().list(GroupQuery.on(TOPIC).after(first.next().orElseThrow()));

    assertThat(ids).hasSize(6).doesNotHaveDuplicates().noneMatch(id -> id.contains(OTHER));
    assertThat(first.groups()).extracting(Group::name).containsExactly("acme", "acme-eu");
    assertThat(second.groups()).extracting(Group::name).containsExactly("acme-us");
    assertThat(second.next()).isEmpty();
    assertThat(view.topics().get(TOPIC).counts()).containsEntry(JobState.READY, 6L);
    assertThat(view.topics().purgeAll(JobQuery.on(TOPIC))).isEqualTo(6);
    assertThat(delayq().topics().count(JobQuery.on(TOPIC))).isEqualTo(4);
  }

  @Test
  void aScopeSignsOnlyWithItsKeysAndByDefaultWithNone() {
    NewJob signed = job("a").delivery(Delivery.to("http://127.0.0.1/").signingKey("acme"));

    assertOutOfScope(
        () -> as(ORDERS).enqueue(signed),
        () -> as(ORDERS).keys().delete("acme"),
        () -> as(ORDERS.keys(List.of(OTHER))).enqueue(job("b").onDead(signed)));
    assertThat(as(ORDERS.keys(List.of("ac*"))).enqueue(signed).created()).isTrue();
  }

  @Test
  void withoutBodiesNoFollowerCanSendResultsToANewReceiver() {
    NewJob alarm = NewJob.on(TOPIC).url("http://127.0.0.1:1/alarm");
    NewJob outlet = NewJob.on(TOPIC).url("http://127.0.0.1:2/");
    configure(topic -> topic.onDead(alarm));
    delayq().schedules().save(Schedule.every("s", ofDays(1), NewJob.on(TOPIC)));
    DelayQ view = as(Scope.everything().bodies(false));

    view.topics().configure(TOPIC, topic -> topic.onDead(alarm.priority(Priority.HIGH)));
    view.topics().configure(TOPIC, topic -> topic.onDead(outlet.body("its own")));

    assertOutOfScope(
        () -> view.topics().configure(TOPIC, topic -> topic.onDead(outlet)),
        () -> view.topics().configure(TOPIC, topic -> topic.onDead(NewJob.on(TOPIC).then(outlet))),
        () -> view.schedules().update("s", old -> old.job(old.job().then(outlet))));
  }

  @Test
  void withoutBodiesNoAnswerHasWhatAJobCarries() {
    NewJob secretive =
        NewJob.on(TOPIC)
            .url("http://127.0.0.1/path?secret#secret")
            .header("k", "secret")
            .body("secret");
    Outcome failure = Outcome.failedForGood("HTTP 302, to /there?secret").withReply(302, "secret");
    start(node().deliver(job -> CompletableFuture.completedStage(failure), 1, 1))
        .enqueue(secretive.id("a").then(secretive));
    delayq().schedules().save(Schedule.every("s", ofDays(1), secretive));
    clock.runDue();
    DelayQ view = as(Scope.everything().bodies(false));

    Job job = view.enqueue(job("a")).job();

    assertThat(
            List.of(
                    job.bodyAsText(),
                    job.headers(),
                    job.delivery(),
                    job.result(),
                    job.history(),
                    job.lastError())
                .toString())
        .contains("http://127.0.0.1/path", "HTTP 302")
        .doesNotContain("secret");
    assertThat(
            List.of(
                job.then().orElseThrow(),
                view.schedules().find("s").orElseThrow().schedule().job()))
        .allSatisfy(
            template ->
                assertThat(template.body().asText() + template.headers() + template.delivery())
                    .doesNotContain("secret"));
  }
}
