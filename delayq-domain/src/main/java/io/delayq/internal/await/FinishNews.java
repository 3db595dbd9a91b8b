package io.delayq.internal.await;

import static java.time.Duration.ofMinutes;

import io.delayq.internal.loop.Loops;
import io.delayq.internal.loop.Moment;
import io.delayq.internal.loop.StoreClock;
import io.delayq.internal.rules.IdGenerator;
import io.delayq.internal.rules.Transition;
import io.delayq.internal.settings.Beacon;
import io.delayq.internal.text.Times;
import io.delayq.internal.wakeup.WakeupListener;
import io.delayq.internal.wakeup.Wakeups;
import io.delayq.store.Outlook;
import io.delayq.store.Rows;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Tells other nodes that jobs have ended here, but only while some caller may be waiting for that.
 * Both facts travel in {@link Beacon}s, which every look shows anyway, so waiting costs an idle
 * node nothing. Hints only make the news faster.
 */
public final class FinishNews implements WakeupListener {
  /** So that callers who keep waiting move the beacon about once a minute. */
  private static final Duration MARGIN = ofMinutes(1);

  private final Rows store;
  private final Wakeups wakeups;
  private final Loops loops;
  private final StoreClock clock;
  private final IdGenerator ids;
  private final Duration pollInterval;
  private final Loops.Loop loop;
  private final AtomicLong wantedUntil = new AtomicLong();
  private final AtomicLong awaitedUntil = new AtomicLong();
  private final AtomicBoolean untold = new AtomicBoolean();
  private final AtomicBoolean unhinted = new AtomicBoolean();
  private Moment quietUntil;

  public FinishNews(
      Rows store,
      Wakeups wakeups,
      Loops loops,
      StoreClock clock,
      IdGenerator ids,
      Duration pollInterval) {
    this.store = store;
    this.wakeups = wakeups;
    this.loops = loops;
    this.clock = clock;
    this.ids = ids;
    this.pollInterval = pollInterval;
    this.quietUntil = loops.now();
    this.loop = loops.add("finishes", this::step);
  }

  /** Asks all nodes for news until this moment. */
  void wantUntil(Moment end) {
    wakeups.listenToOtherNodes();
    long time = clock.latest() + loops.until(end).toMillis();
    if (wantedUntil.accumulateAndGet(time, Math::max) > awaitedUntil.get()) {
      loop.wake();
    }
  }

  @Override
  public void stepsMade(List<Transition> steps) {
    String told = "";
    for (Transition step : steps) {
      if (!step.key().topic().equals(told) && step.finishes()) {
        told = step.key().topic();
        jobsEnded(told, true);
      }
    }
  }

  @Override
  public void jobsEnded(String topic, boolean own) {
    if (!own) {
      return;
    }
    untold.set(true);
    if (isAwaited()) {
      wakeups.tellOthersThatJobsEnded(topic);
      loop.wake();
    } else {
      // A caller may have begun to wait since the last look.
      unhinted.set(true);
    }
  }

  @Override
  public void looked(Outlook outlook) {
    awaitedUntil.accumulateAndGet(Beacon.WAITS.placeIn(outlook), Math::max);
    if (untold.get() && isAwaited()) {
      loop.wake();
    }
  }

  private boolean isAwaited() {
    return clock.now() <= awaitedUntil.get();
  }

  private Duration step() {
    long wanted = wantedUntil.get();
    if (wanted > awaitedUntil.get()) {
      long until = Times.saturatedAfter(wanted, MARGIN);
      if (!Beacon.WAITS.advance(store, until, ids)) {
        return Loops.pauseAfter(2);
      }
      awaitedUntil.accumulateAndGet(until, Math::max);
      wakeups.beaconMoved();
    }
    if (!untold.get() || !isAwaited()) {
      return Loops.IDLE;
    }
    if (!quietUntil.isAfter(loops.now()) || unhinted.get()) {
      tell();
    }
    return loops.until(quietUntil);
  }

  /** Once a poll interval is enough, since nobody looks more often. */
  private void tell() {
    quietUntil = loops.now().plus(pollInterval);
    boolean urgent = unhinted.getAndSet(false);
    boolean moved = false;
    untold.set(false);
    try {
      moved = Beacon.FINISHES.move(store, ids);
    } finally {
      untold.compareAndSet(false, !moved);
    }
    if (urgent) {
      wakeups.beaconMoved();
    }
  }
}
