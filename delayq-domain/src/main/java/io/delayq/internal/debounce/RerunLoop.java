package io.delayq.internal.debounce;

import io.delayq.internal.loop.Loops;
import io.delayq.internal.rules.Transition;
import io.delayq.internal.wakeup.WakeupListener;
import io.delayq.store.Browsing;
import io.delayq.store.JobKey;
import io.delayq.store.Outlook;
import io.delayq.store.Range;
import io.delayq.store.Span;
import io.delayq.store.StoredJob;
import java.time.Duration;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Moves a {@link Rerun} on as soon as this node ends its job's lease. Those that nobody has moved
 * on by their due time are tried at each look.
 */
public final class RerunLoop implements WakeupListener {
  private static final int BATCH = 500;
  private static final int MOST_KEPT = 10_000;

  private final Browsing store;
  private final Reruns reruns;
  private final Loops.Loop loop;
  private final Set<JobKey> toTry = new LinkedHashSet<>();

  /** Jobs that are known to have a rerun. They need not be debounced themselves. */
  private final Set<JobKey> running = ConcurrentHashMap.newKeySet();

  private @Nullable Range overdue;

  public RerunLoop(Browsing store, Reruns reruns, Loops loops) {
    this.store = store;
    this.reruns = reruns;
    this.loop = loops.add("reruns", this::step);
  }

  @Override
  public void rerunStored(JobKey job) {
    if (running.size() >= MOST_KEPT) {
      running.clear();
    }
    running.add(job);
    tryNow(job);
  }

  @Override
  public void stepsMade(List<Transition> steps) {
    for (Transition step : steps) {
      if (step.endsALease()
          && (step.job().debounce().isPresent()
              || (!running.isEmpty() && running.contains(step.key())))) {
        tryNow(step.key());
      }
    }
  }

  @Override
  public synchronized void looked(Outlook outlook) {
    long first = outlook.earliest().getOrDefault(Rerun.LANE, Long.MAX_VALUE);
    if (first <= outlook.now() && overdue == null) {
      overdue = new Span(Rerun.LANE, first, outlook.now(), BATCH).range();
      loop.wake();
    }
  }

  private synchronized void tryNow(JobKey job) {
    if (toTry.size() < MOST_KEPT) {
      toTry.add(job);
      loop.wake();
    }
  }

  private Duration step() {
    List<JobKey> jobs;
    Range range;
    synchronized (this) {
      jobs = toTry.stream().limit(BATCH).toList();
      jobs.forEach(toTry::remove);
      range = overdue;
    }
    Set<JobKey> left = reruns.settle(jobs);
    jobs.stream().filter(job -> !left.contains(job) && !isToBeTried(job)).forEach(running::remove);
    if (range != null) {
      List<StoredJob> page = store.scan(range, BATCH);
      reruns.settleRows(page);
      synchronized (this) {
        overdue = page.size() < BATCH ? null : range.beyond(page.get(BATCH - 1).position());
      }
    }
    return jobs.isEmpty() && range == null ? Loops.IDLE : Duration.ZERO;
  }

  private synchronized boolean isToBeTried(JobKey job) {
    return toTry.contains(job);
  }
}
