package io.delayq.internal.transfer;

import static java.time.Duration.ofHours;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import io.delayq.DelayQ;
import io.delayq.handler.Outcome;
import io.delayq.internal.rules.Decision;
import io.delayq.internal.rules.JobView;
import io.delayq.internal.transfer.Entry.Kind;
import io.delayq.job.BatchCounts;
import io.delayq.job.Body;
import io.delayq.job.Debounce;
import io.delayq.job.Job;
import io.delayq.job.NewJob;
import io.delayq.schedule.Schedule;
import io.delayq.store.Bytes;
import io.delayq.store.JobKey;
import io.delayq.store.Lane;
import io.delayq.store.Signals;
import io.delayq.store.Status;
import io.delayq.store.Store;
import io.delayq.store.StoredJob;
import io.delayq.testing.InMemoryStore;
import io.delayq.testing.ManualClock;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class TransferTest {
  private final ManualClock clock = new ManualClock(Instant.parse("2027-01-31T09:00:00Z"));
  private final Store source = new InMemoryStore(clock);
  private final Store target = new InMemoryStore(clock);
  private final DelayQ old = DelayQ.builder(source).driver(clock).start();
  private final List<String> ran = new ArrayList<>();
  private final DelayQ next =
      DelayQ.builder(target).driver(clock).handle("orders", 1, job -> ran.add(job.id())).start();

  @Test
  void aSecondRunAddsWhatIsMissingAndUndoesNothing() {
    old.enqueue(NewJob.on("orders").id("a"));
    old.enqueue(NewJob.on("orders").id("b").after(ofHours(1)));
    copy();
    clock.advance(ofSeconds(2));
    old.enqueue(NewJob.on("orders").id("c"));

    Tally second = copy();
    clock.advance(ofSeconds(2));

    assertThat(ran).containsExactly("a", "c");
    assertThat(List.of(second.moved(Kind.JOB), second.present(), second.differing()))
        .containsExactly(1L, 2L, 1L);
    assertThat(second.firstDiffering()).containsExactly("job orders/a");
  }

  @Test
  void aJobThatRanInTheTargetDoesNotDifferFromItsOwnExport() {
    next.enqueue(NewJob.on("orders").id("a").body("42"));
    clock.advance(ofSeconds(2));
    Importer back = new Importer(target);

    new Exporter(target, 1).forEach(back::add);
    back.flush();

    assertThat(ran).containsExactly("a");
    assertThat(back.tally().present()).isEqualTo(1);
    assertThat(back.tally().firstDiffering()).isEmpty();
  }

  @Test
  void aPausedTopicIsPausedOnARunningTargetBeforeItsJobsArrive() {
    old.topics().configure("orders", settings -> settings.paused(true));
    old.enqueue(NewJob.on("orders").id("a"));

    copy();
    clock.advance(ofSeconds(5));

    assertThat(ran).isEmpty();
    assertThat(next.find("orders", "a")).isPresent();
  }

  @Test
  void aScheduleGoesOnFromWhereItWas() {
    old.schedules().save(Schedule.every("hourly", ofHours(1), NewJob.on("orders")));
    clock.advance(ofMinutes(90));
    old.close();

    copy();
    clock.advance(ofHours(1));

    assertThat(ran)
        .containsExactly("hourly@2027-01-31T10:00:00.000Z", "hourly@2027-01-31T11:00:00.000Z");
  }

  @Test
  void aScheduleWhoseBodyHasChangedIsToldOf() {
    old.schedules().save(Schedule.every("hourly", ofHours(1), NewJob.on("orders").body("old")));
    copy();
    old.schedules().save(Schedule.every("hourly", ofHours(1), NewJob.on("orders").body("new")));

    assertThat(copy().firstDiffering()).containsExactly("schedule hourly");
  }

  @Test
  void aDamagedJobArrivesAsItIs() {
    Status waiting = new Status(Lane.WORKER_LOW, 5, 5, 5, 0, 1, Bytes.wrap(new byte[] {9, 9}));
    StoredJob damaged =
        new StoredJob(
            new JobKey("other", "a"), waiting, 5, Bytes.wrap(new byte[] {1, -1}), Bytes.EMPTY);
    source.insert(List.of(damaged));

    copy();

    assertThat(new Entry.Row(target.find(Set.of(damaged.key())).get(damaged.key())))
        .isEqualTo(new Entry.Row(damaged));
  }

  @Test
  void largeBodiesAreReadAFewAtATimeAndSmallOnesTogether() {
    old.enqueueAll(Collections.nCopies(10, NewJob.on("large").body(new byte[Body.MAX_BYTES])));
    old.enqueueAll(Collections.nCopies(100, NewJob.on("small").body("text")));
    List<Integer> reads = new ArrayList<>();
    InvocationHandler counting =
        (proxy, method, arguments) -> {
          if (method.getName().equals("find")) {
            reads.add(((Collection<?>) arguments[0]).size());
          }
          return method.invoke(source, arguments);
        };
    Store watched =
        (Store)
            Proxy.newProxyInstance(
                getClass().getClassLoader(), new Class<?>[] {Store.class}, counting);

    new Exporter(watched, 4L * Body.MAX_BYTES).forEach(entry -> {});

    assertThat(reads).containsExactly(4, 4, 2, 100);
  }

  @Test
  void aSourceThatIsStillInUseIsNoticed() {
    old.enqueue(NewJob.on("orders").id("a"));
    old.enqueue(NewJob.on("orders").id("z").after(ofHours(2)));

    assertThat(new Exporter(source, 1).forEach(entry -> {})).isEqualTo(Exporter.Source.AT_REST);
    assertThat(
            new Exporter(source, 1)
                .forEach(entry -> old.enqueue(NewJob.on("orders").after(ofHours(1)))))
        .isEqualTo(Exporter.Source.CHANGED);
    assertThat(new Exporter(source, 1).forEach(entry -> old.cancel("orders", "a")))
        .isEqualTo(Exporter.Source.CHANGED);
  }

  @Test
  void aBatchsJobThatNobodyHadCountedIsCountedInTheTarget() {
    old.enqueueAll(List.of(NewJob.on("pages").id("a")), NewJob.on("orders").id("book"));
    clock.runDue();
    old.close();
    // As a node leaves it that is killed right after the finish.
    JobKey key = new JobKey("pages", "a");
    JobView page = JobView.of(source.find(Set.of(key)).get(key), source.now());
    source.update(List.of(((Decision.Write) Decision.cancel(page, 7)).transition().update()));

    copy();
    clock.advance(ofSeconds(10));

    assertThat(ran).containsExactly("book");
  }

  @Test
  void aBatchThatIsCountedLeavesTheTargetNothingToDo() {
    old.enqueueAll(
        List.of(NewJob.on("pages").id("a"), NewJob.on("pages").id("b")), NewJob.on("orders"));
    old.cancel("pages", "a");
    clock.runDue();

    copy();

    assertThat(new Exporter(target, 1).forEach(entry -> {})).isEqualTo(Exporter.Source.AT_REST);
  }

  @Test
  void aBatchsJobThatArrivesAsTheDebouncedRunBehindItCountsAsCancelled() {
    NewJob page = NewJob.on("pages").id("a");
    DelayQ holder =
        DelayQ.builder(source)
            .driver(clock)
            .handleAsync("pages", 1, job -> new CompletableFuture<>())
            .start();
    holder.enqueueAll(List.of(page), NewJob.on("orders").id("book"));
    clock.runDue();
    holder.enqueue(page.after(ofHours(1)).debounce(Debounce.untilQuiet()));

    copy();
    clock.advance(ofSeconds(10));

    assertThat(ran).containsExactly("book");
    assertThat(next.find("orders", "book").flatMap(Job::batch))
        .contains(new BatchCounts(1, 0, 0, 1));
  }

  @Test
  void aJobAndTheDebouncedRunThatWaitsForItsFinishBothArrive() {
    NewJob job = NewJob.on("orders").id("a");
    CompletableFuture<Outcome> first = new CompletableFuture<>();
    DelayQ holder =
        DelayQ.builder(source)
            .driver(clock)
            .signals(Signals.NONE)
            .handleAsync("orders", 1, running -> first)
            .start();
    holder.topics().configure("orders", topic -> topic.retention(Duration.ZERO));
    holder.enqueue(job);
    clock.advance(ofSeconds(2));
    old.enqueue(job.body("debounced").after(ofSeconds(10)).debounce(Debounce.untilQuiet()));
    clock.runDue();
    first.complete(Outcome.done());
    clock.runDue();
    assertThat(old.enqueue(job.body("plain").after(ofSeconds(20))).created()).isTrue();

    copy();

    assertThat(next.find("orders", "a").map(Job::bodyAsText)).contains("plain");
    clock.advance(ofSeconds(30));
    assertThat(ran).containsExactly("a", "a");
    assertThat(next.find("orders", "a").map(Job::bodyAsText)).contains("debounced");
  }

  private Tally copy() {
    Importer importer = new Importer(target);
    new Exporter(source, 1).forEach(importer::add);
    importer.flush();
    return importer.tally();
  }
}
