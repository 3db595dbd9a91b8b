package io.delayq;

import static java.time.Duration.ofDays;
import static java.time.Duration.ofHours;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;
import static org.awaitility.Awaitility.await;

import io.delayq.handler.Handler;
import io.delayq.job.Codec;
import io.delayq.job.Job;
import io.delayq.job.JobState;
import io.delayq.job.NewJob;
import io.delayq.testing.InMemoryStore;
import io.delayq.testing.TestKit;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

/** The Java API as an embedder meets it. */
class EmbeddingTest {
  private static final NewJob JOB = NewJob.on("t").id("a");

  private final TestKit kit = new TestKit();

  @Test
  void theKitRunsWhatFallsDueAtItsOwnInstantHoweverFarOff() {
    List<Instant> starts = new ArrayList<>();
    Instant start = kit.now();
    DelayQ delayq = kit.builder().handle("t", 1, job -> starts.add(kit.now())).start();
    delayq.enqueueAll(
        List.of(NewJob.on("t").after(ofMinutes(30)), NewJob.on("t").after(ofDays(400))));

    kit.advance(ofMinutes(30).minusMillis(1));
    assertThat(starts).isEmpty();
    kit.advance(ofDays(400));

    assertThat(starts).containsExactly(start.plus(ofMinutes(30)), start.plus(ofDays(400)));
  }

  @Test
  void aBatchIsCheckedAsAWholeAndNotStored() {
    DelayQ delayq = kit.builder().start();
    List<NewJob> jobs = List.of(NewJob.on("t").id("b"), JOB);

    assertThat(delayq.check(jobs, null)).extracting(Job::id).containsExactly("b", "a");
    assertThat(delayq.check(jobs, NewJob.on("u"))).extracting(Job::id).containsExactly("b", "a");
    assertThatThrownBy(() -> delayq.check(jobs, JOB)).hasMessageStartingWith("jobs[1].id");
    assertThatThrownBy(() -> delayq.check(Collections.nCopies(1001, JOB), null))
        .hasMessageContaining("1001");
    assertThat(delayq.find("t", "a")).isEmpty();
  }

  @Test
  void aHandlerCanSnoozeAndThenFailForGood() {
    Instant opens = kit.now().plus(ofHours(1));
    Handler handler =
        job -> {
          if (kit.now().isBefore(opens)) {
            job.snooze(ofMinutes(20));
          } else {
            job.failForGood("closed down");
          }
        };
    DelayQ delayq = kit.builder().handle("t", 1, handler).start();
    delayq.enqueue(JOB);

    kit.advance(ofHours(2));

    Job job = delayq.find("t", "a").orElseThrow();
    assertThat(tuple(job.state(), job.attempts(), job.lastError(), job.finishedAt()))
        .isEqualTo(tuple(JobState.DEAD, 1, Optional.of("closed down"), Optional.of(opens)));
  }

  @Test
  void aHandlerGetsItsTypedPayloadAndCanEnqueueAnother() {
    Codec<Duration> codec = Codec.text(Duration::toString, Duration::parse);
    List<Duration> seen = new ArrayList<>();
    DelayQ producer = kit.builder().start();
    kit.builder()
        .handle(
            "t",
            1,
            job -> producer.enqueue(NewJob.on("next").body(job.body(codec).negated(), codec)))
        .handle("next", 1, job -> seen.add(job.body(codec)))
        .start();

    producer.enqueue(JOB.body(ofSeconds(5), codec));
    kit.advance(ofSeconds(1));

    assertThat(seen).containsExactly(ofSeconds(-5));
  }

  @Test
  void aJobThatTheCallersExecutorRejectsWaitsAndUsesNoAttempt() {
    AtomicInteger offers = new AtomicInteger();
    Executor fullAtFirst =
        task -> {
          if (offers.incrementAndGet() == 1) {
            throw new RejectedExecutionException("full");
          }
          task.run();
        };
    List<Integer> attempts = new ArrayList<>();
    kit.builder()
        .executor(fullAtFirst)
        .handle("t", 1, job -> attempts.add(job.attempts()))
        .start()
        .enqueue(JOB);

    kit.advance(ofSeconds(1));

    assertThat(offers).hasValue(2);
    assertThat(attempts).containsExactly(1);
  }

  @Test
  void aSlotComesBackWhenTheCallersExecutorDropsItsTask() {
    AtomicInteger offers = new AtomicInteger();
    Executor dropsTheFirstThree =
        task -> {
          if (offers.incrementAndGet() > 3) {
            task.run();
          }
        };
    List<Integer> attempts = new ArrayList<>();
    kit.builder()
        .executor(dropsTheFirstThree)
        .handle("t", 1, job -> attempts.add(job.attempts()))
        .start()
        .enqueueAll(List.of(JOB, JOB.id("b")));

    kit.advance(ofSeconds(2 + 4 + 8));

    assertThat(attempts).containsExactly(1, 1);
  }

  @Test
  void anExecutorThatIsAlwaysSecondsBehindStillRunsEveryJobOnce() {
    Queue<Runnable> behind = new ArrayDeque<>();
    List<Integer> attempts = new ArrayList<>();
    kit.builder()
        .executor(behind::add)
        .handle("t", 1, job -> attempts.add(job.attempts()))
        .start()
        .enqueue(JOB);

    kit.advance(ofSeconds(10));
    behind.remove().run();

    assertThat(attempts).containsExactly(1);
  }

  @Test
  void anExecutorThatBlocksAtTheHandlersConcurrencyRunsEveryJob() {
    Semaphore permits = new Semaphore(2);
    Executor bounded =
        task -> {
          permits.acquireUninterruptibly();
          CompletionStage<?> ended =
              CompletableFuture.runAsync(task, each -> new Thread(each).start());
          ended.whenComplete((nothing, failure) -> permits.release());
        };
    AtomicInteger ran = new AtomicInteger();

    try (DelayQ delayq =
        DelayQ.builder(new InMemoryStore())
            .executor(bounded)
            .handle("t", 2, job -> ran.incrementAndGet())
            .start()) {
      delayq.enqueueAll(Collections.nCopies(1000, NewJob.on("t")));

      await().atMost(ofSeconds(60)).until(() -> ran.get() == 1000);
    }
  }

  @Test
  void allThreadsComeFromTheCallersFactoryAndEndOnClose() throws InterruptedException {
    List<Thread> threads = new CopyOnWriteArrayList<>();
    ThreadFactory factory =
        task -> {
          Thread thread = new Thread(task);
          threads.add(thread);
          return thread;
        };
    BlockingQueue<Thread> ranOn = new LinkedBlockingQueue<>();

    try (DelayQ delayq =
        DelayQ.builder(new InMemoryStore())
            .threads(factory)
            .handle("t", 4, job -> ranOn.add(Thread.currentThread()))
            .start()) {
      delayq.enqueue(JOB);
      Thread handlers = ranOn.take();
      assertThat(threads).contains(handlers);
    }

    await().until(() -> threads.stream().noneMatch(Thread::isAlive));
  }

  @Test
  void aNodeWithoutHandlersLeavesJobsAlone() {
    DelayQ delayq = kit.builder().start();
    delayq.enqueue(JOB);

    kit.advance(ofHours(3));

    assertThat(delayq.find("t", "a").orElseThrow().attempts()).isZero();
  }

  @Test
  void aStoreWithoutTransactionsSaysWhatToDoInstead() {
    ConnectionProvider unused = () -> null;

    assertThatThrownBy(() -> kit.builder().start().using(unused))
        .hasMessageContainingAll("memory", "after the commit");
  }
}
