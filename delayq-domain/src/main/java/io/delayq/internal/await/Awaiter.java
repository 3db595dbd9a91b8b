package io.delayq.internal.await;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static java.util.Objects.requireNonNull;

import io.delayq.internal.claim.WaitReasons;
import io.delayq.internal.follow.Followers;
import io.delayq.internal.loop.Loops;
import io.delayq.internal.loop.Moment;
import io.delayq.internal.loop.StoreClock;
import io.delayq.internal.rules.JobView;
import io.delayq.internal.rules.Terms;
import io.delayq.internal.rules.Transition;
import io.delayq.internal.settings.Beacon;
import io.delayq.internal.text.Times;
import io.delayq.internal.wakeup.WakeupListener;
import io.delayq.job.Job;
import io.delayq.store.JobKey;
import io.delayq.store.Outlook;
import io.delayq.store.Rows;
import io.delayq.store.StoreException;
import io.delayq.store.StoredJob;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;

/** Answers the callers who wait for jobs to finish. It reads a job only when there is news. */
public final class Awaiter implements WakeupListener {
  private static final Duration LONGEST_WAIT = ofSeconds(60);
  private static final Duration LEAST_GAP = ofMillis(5);
  private static final int BATCH = 500;
  private static final long BATCH_BYTES = 4L << 20;

  private final Rows store;
  private final Followers followers;
  private final WaitReasons reasons;
  private final FinishNews news;
  private final Loops loops;
  private final StoreClock clock;
  private final Loops.Loop loop;
  private final Waiters waiters = new Waiters();
  private final Set<String> topicsWithNews = ConcurrentHashMap.newKeySet();
  private final AtomicBoolean newsOfAll = new AtomicBoolean();
  private final AtomicLong beaconSeen = new AtomicLong();
  private volatile boolean stopping;
  private Moment quietUntil;

  public Awaiter(
      Rows store,
      Followers followers,
      WaitReasons reasons,
      FinishNews news,
      Loops loops,
      StoreClock clock) {
    this.store = store;
    this.followers = followers;
    this.reasons = reasons;
    this.news = news;
    this.loops = loops;
    this.clock = clock;
    this.quietUntil = loops.now();
    this.loop = loops.add("waits", this::step);
  }

  public CompletableFuture<Optional<Job>> await(JobKey key, Terms terms, Duration wait) {
    Duration checked = Times.requireBetween("wait", wait, Duration.ZERO, LONGEST_WAIT);
    Waiters.Waiter waiter = new Waiters.Waiter(key, terms, loops.now().plus(checked));
    waiters.add(waiter);
    loop.wake();
    return waiter.answer;
  }

  @Override
  public void stepsMade(List<Transition> steps) {
    if (!waiters.isEmpty()
        && steps.stream().filter(Transition::finishes).filter(waiters::noteFinished).count() > 0) {
      loop.wake();
    }
  }

  @Override
  public void jobsEnded(String topic, boolean own) {
    if (!waiters.isEmpty()) {
      topicsWithNews.add(topic);
      loop.wake();
    }
  }

  @Override
  public void looked(Outlook outlook) {
    long beacon = Beacon.FINISHES.placeIn(outlook);
    if (beaconSeen.getAndSet(beacon) != beacon && !waiters.isEmpty()) {
      newsOfAll.set(true);
      loop.wake();
    }
  }

  /**
   * Answers all who wait with their jobs as they are, and fails those for whom that takes too long.
   */
  public void close(Duration limit) {
    stopping = true;
    waiters.markUnread(job -> true);
    loop.wake();
    loops.await(
        CompletableFuture.allOf(
            waiters.all().stream()
                .map(waiter -> waiter.answer)
                .toArray(CompletableFuture<?>[]::new)),
        limit);
    StoreException closed = new StoreException("DelayQ was closed before the job was read");
    waiters.all().forEach(waiter -> waiter.answer.completeExceptionally(closed));
  }

  private Duration step() {
    Moment now = loops.now();
    if (hasNews() && !quietUntil.isAfter(now)) {
      Set<String> topics = Set.copyOf(topicsWithNews);
      topicsWithNews.removeAll(topics);
      boolean all = newsOfAll.getAndSet(false);
      waiters.markUnread(job -> all || topics.contains(job.topic()));
    }
    List<Waiters.Waiter> some = waiters.take(now, BATCH);
    if (some.isEmpty()) {
      Moment next = waiters.nextDeadline().orElse(now.plus(Loops.IDLE));
      return loops.until(hasNews() ? next.orSooner(quietUntil) : next);
    }
    try {
      serve(some, now);
    } catch (RuntimeException e) {
      some.stream()
          .filter(waiter -> !waiter.hasBeenRead || isOver(waiter, now))
          .forEach(waiter -> waiter.answer.completeExceptionally(e));
      newsOfAll.set(true);
      throw e;
    }
    // A busy topic has news all the time, and must not keep the store reading.
    quietUntil = loops.now().plus(LEAST_GAP).plusNanos(4 * loops.now().nanosSince(now));
    return Duration.ZERO;
  }

  private boolean hasNews() {
    return newsOfAll.get() || !topicsWithNews.isEmpty();
  }

  private boolean isOver(Waiters.Waiter waiter, Moment now) {
    return stopping || !waiter.deadline.isAfter(now);
  }

  private void serve(List<Waiters.Waiter> some, Moment now) {
    Map<JobKey, StoredJob> found = store.findWithoutBodies(keysOf(some));
    Map<JobKey, JobView> jobs = new LinkedHashMap<>();
    keysOf(some).stream()
        .filter(found::containsKey)
        .forEach(
            key -> jobs.put(key, JobView.withoutBody(requireNonNull(found.get(key)), clock.now())));
    followers.tryToMakeOwedBy(jobs.values());
    List<Waiters.Waiter> answerable = new ArrayList<>();
    long bytes = 0;
    for (Waiters.Waiter waiter : some) {
      JobView job = jobs.get(waiter.key);
      waiter.hasBeenRead = true;
      if (job != null && job.state().isFinished() && waiter.finished == null) {
        waiter.finished = job;
      }
      if (job != null && waiter.finished == null && waiter.terms.see(job) && !isOver(waiter, now)) {
        news.wantUntil(waiter.deadline);
        continue;
      }
      answerable.add(waiter);
      bytes += job == null ? 0 : job.envelope().bodyBound();
      if (bytes >= BATCH_BYTES) {
        answer(answerable);
        answerable.clear();
        bytes = 0;
      }
    }
    answer(answerable);
  }

  private void answer(List<Waiters.Waiter> some) {
    if (some.isEmpty()) {
      return;
    }
    Map<JobKey, StoredJob> whole = store.find(keysOf(some));
    long now = clock.read();
    for (Waiters.Waiter waiter : some) {
      Optional<JobView> finished = Optional.ofNullable(waiter.finished);
      waiter.answer.complete(
          Optional.ofNullable(whole.get(waiter.key))
              .map(row -> JobView.of(row, now))
              .filter(job -> job.state().isFinished() || finished.isEmpty())
              .or(() -> finished)
              .map(reasons::explain));
    }
  }

  private static List<JobKey> keysOf(List<Waiters.Waiter> some) {
    return some.stream().map(waiter -> waiter.key).distinct().toList();
  }
}
