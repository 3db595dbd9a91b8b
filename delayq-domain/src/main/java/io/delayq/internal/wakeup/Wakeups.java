package io.delayq.internal.wakeup;

import io.delayq.internal.loop.StoreClock;
import io.delayq.internal.rules.Debt;
import io.delayq.internal.rules.Parking;
import io.delayq.internal.rules.TopicHost;
import io.delayq.internal.rules.Transition;
import io.delayq.internal.settings.Beacon;
import io.delayq.internal.settings.TopicSettingsCache;
import io.delayq.store.JobKey;
import io.delayq.store.Lane;
import io.delayq.store.Outlook;
import io.delayq.store.TopicLane;
import io.delayq.store.Version;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/**
 * Passes what this node writes, hears and sees to the parts that must act on it, and to other
 * nodes.
 *
 * <p>A hint for an unfinished lane gives a due time, which is a parked place if it is that of a
 * group's turn. One for the done lane says that a limited topic has a free slot, one for the
 * cancelled lane that a lease has been revoked, and one for the dead lane that jobs have ended.
 */
public final class Wakeups implements Notifier {
  private final Hints hints;
  private final StoreClock clock;
  private final TopicSettingsCache settings;
  private final long hintHorizonMillis;
  private final List<WakeupListener> listeners = new CopyOnWriteArrayList<>();

  public Wakeups(
      Hints hints, StoreClock clock, TopicSettingsCache settings, Duration pollInterval) {
    this.hints = hints;
    this.clock = clock;
    this.settings = settings;
    // Other nodes' looks will find a later job in good time.
    this.hintHorizonMillis = 2 * pollInterval.toMillis() + 1000;
  }

  /** Adds a listener. They are told in the order of adding. */
  public <T extends WakeupListener> T add(T listener) {
    listeners.add(listener);
    return listener;
  }

  /** Hearing other nodes may cost a connection, so a node that never claims never calls this. */
  public void listenToOtherNodes() {
    hints.listen(this::heard, this::lookNeeded);
  }

  @Override
  public void jobDue(TopicLane lane, long sortAt) {
    listeners.forEach(listener -> listener.jobDue(lane, sortAt, true));
    if (sortAt <= clock.now() + hintHorizonMillis) {
      hints.send(lane, sortAt);
    }
  }

  @Override
  public void turnDue(TopicLane lane, long at) {
    listeners.forEach(listener -> listener.turnDue(lane, at));
    if (at <= clock.now() + hintHorizonMillis) {
      hints.send(lane, Parking.OFFSET + at);
    }
  }

  @Override
  public void slotFreed(String topic) {
    if (settings.of(topic).concurrency().isPresent()) {
      listeners.forEach(listener -> listener.slotFreed(topic));
      hints.send(new TopicLane(topic, Lane.DONE), 0);
    }
  }

  @Override
  public void leaseRevoked(Version leased) {
    if (listeners.stream().noneMatch(listener -> listener.leaseRevoked(leased))) {
      hints.send(new TopicLane(leased.key().topic(), Lane.CANCELLED), 0);
    }
  }

  @Override
  public void stepsMade(List<Transition> steps) {
    listeners.forEach(listener -> listener.stepsMade(steps));
  }

  @Override
  public void jobsEnded(String topic) {
    listeners.forEach(listener -> listener.jobsEnded(topic, true));
  }

  /** For when callers on other nodes may be waiting for that. */
  public void tellOthersThatJobsEnded(String topic) {
    hints.send(new TopicLane(topic, Lane.DEAD), 0);
  }

  @Override
  public void debtsIncurred(Version intent, List<Debt> debts) {
    listeners.forEach(listener -> listener.debtsIncurred(intent, debts));
  }

  @Override
  public void rerunStored(JobKey job) {
    listeners.forEach(listener -> listener.rerunStored(job));
  }

  /** Has every node look now. */
  public void beaconMoved() {
    lookNeeded();
    hints.send(Beacon.SETTINGS.lane(), 0);
  }

  public void lineReady(String topic) {
    listeners.forEach(listener -> listener.lineReady(topic));
  }

  public void hostRecovered(TopicHost host) {
    listeners.forEach(listener -> listener.hostRecovered(host));
  }

  void looked(Outlook outlook) {
    listeners.forEach(listener -> listener.looked(outlook));
  }

  private void lookNeeded() {
    listeners.forEach(WakeupListener::lookNeeded);
  }

  private void heard(TopicLane lane, long sortAt) {
    if (lane.equals(Beacon.SETTINGS.lane())) {
      lookNeeded();
    } else if (lane.lane() == Lane.DONE) {
      listeners.forEach(listener -> listener.slotFreed(lane.topic()));
    } else if (lane.lane() == Lane.CANCELLED) {
      listeners.forEach(listener -> listener.leaseRevokedElsewhere(lane.topic()));
    } else if (lane.lane() == Lane.DEAD) {
      listeners.forEach(listener -> listener.jobsEnded(lane.topic(), false));
    } else if (Parking.isParked(sortAt)) {
      listeners.forEach(listener -> listener.turnDue(lane, Parking.timeOf(sortAt)));
    } else {
      listeners.forEach(listener -> listener.jobDue(lane, sortAt, false));
    }
  }
}
