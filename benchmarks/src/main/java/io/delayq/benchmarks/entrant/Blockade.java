package io.delayq.benchmarks.entrant;

import static io.delayq.benchmarks.entrant.DelayQContender.TOPIC;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;

import io.delayq.DelayQ;
import io.delayq.job.Job;
import io.delayq.job.NewJob;
import java.time.Duration;
import java.util.Arrays;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;

/** Times single jobs that fall due behind the backlog of a group which cannot run. */
final class Blockade {
  private static final String BLOCKED = Spread.name(0);
  private static final int TIMED = 21;
  private static final Duration WARM_UP = ofSeconds(1);
  private static final Duration LONGEST_HOLD = ofMinutes(20);

  private final BlockingQueue<Long> starts = new LinkedBlockingQueue<>();
  private final AtomicInteger held = new AtomicInteger();
  private final CountDownLatch over = new CountDownLatch(1);
  private int singles;

  private Blockade() {}

  /**
   * In ms, of a node that has just started: the first single job, the worst and the median of those
   * in other groups, and the same of those in none. The group is paused afterwards.
   *
   * @param full whether the group runs all that it may, instead of being paused
   */
  static double[] time(DelayQContender node, boolean full) throws InterruptedException {
    node.delayq().topics().configure(TOPIC, settings -> settings.timeout(LONGEST_HOLD));
    node.delayq()
        .groups()
        .configure(TOPIC, BLOCKED, settings -> settings.paused(!full).concurrency(1));
    Blockade blockade = new Blockade();
    node.handle(blockade::start);
    try {
      return blockade.timeSingles(node.delayq(), full ? 1 : 0);
    } finally {
      node.delayq().groups().configure(TOPIC, BLOCKED, settings -> settings.paused(true));
      blockade.over.countDown();
    }
  }

  private double[] timeSingles(DelayQ delayq, int mayRun) throws InterruptedException {
    double first = timeOne(delayq, true);
    long began = System.nanoTime();
    while (System.nanoTime() - began < WARM_UP.toNanos()) {
      timeOne(delayq, singles % 2 == 0);
    }
    double[] grouped = new double[TIMED];
    double[] ungrouped = new double[TIMED];
    for (int n = 0; n < TIMED; n++) {
      grouped[n] = timeOneAfterARest(delayq, true);
      ungrouped[n] = timeOneAfterARest(delayq, false);
    }
    if (held.get() != mayRun) {
      throw new IllegalStateException(held + " jobs of the blocked group started, not " + mayRun);
    }
    Arrays.sort(grouped);
    Arrays.sort(ungrouped);
    return new double[] {
      first, grouped[TIMED - 1], grouped[TIMED / 2], ungrouped[TIMED - 1], ungrouped[TIMED / 2]
    };
  }

  /** So that the job has to wake the node, and cannot ride on the claim after the last one. */
  private double timeOneAfterARest(DelayQ delayq, boolean grouped) throws InterruptedException {
    Thread.sleep(50);
    return timeOne(delayq, grouped);
  }

  /** The job is due at once, so its time includes storing it. */
  private double timeOne(DelayQ delayq, boolean grouped) throws InterruptedException {
    NewJob job = NewJob.on(TOPIC).body(Payloads.of(++singles));
    long due = System.nanoTime();
    delayq.enqueue(grouped ? job.group(Spread.name(singles)) : job);
    Long start = starts.poll(1, TimeUnit.MINUTES);
    if (start == null) {
      throw new IllegalStateException("a job behind the blocked group did not start in a minute");
    }
    return (double) (start - due) / 1e6;
  }

  private void start(Job job) throws InterruptedException {
    if (!job.group().equals(Optional.of(BLOCKED))) {
      starts.add(System.nanoTime());
      return;
    }
    held.incrementAndGet();
    over.await();
  }
}
