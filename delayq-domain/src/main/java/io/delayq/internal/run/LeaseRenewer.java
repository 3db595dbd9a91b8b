package io.delayq.internal.run;

import io.delayq.internal.loop.Loops;
import io.delayq.internal.loop.Moment;
import io.delayq.internal.loop.RateLimitedLog;
import io.delayq.internal.loop.StoreClock;
import io.delayq.internal.rules.Lease;
import io.delayq.internal.text.Times;
import io.delayq.internal.transition.Transitions;
import io.delayq.internal.wakeup.WakeupListener;
import io.delayq.store.JobKey;
import io.delayq.store.Leasing;
import io.delayq.store.Update;
import io.delayq.store.Version;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;

/** Renews all of this node's leases in one batch, and aborts the runs that have lost theirs. */
public final class LeaseRenewer implements WakeupListener {
  private static final int MAX_BATCH = 1000;

  private final Transitions transitions;
  private final Loops loops;
  private final StoreClock clock;
  private final Duration length;
  private final Duration interval;
  private final Leasing.Renewals renewals;
  private final Loops.Loop loop;
  private final RateLimitedLog log;
  private final Map<JobKey, Run> held = new LinkedHashMap<>();

  public LeaseRenewer(
      Leasing store, Transitions transitions, Loops loops, StoreClock clock, Duration length) {
    this.transitions = transitions;
    this.loops = loops;
    this.clock = clock;
    this.length = length;
    this.interval = Lease.renewalInterval(length);
    this.renewals = store.openRenewals();
    this.loop = loops.add("leases", this::renewAll);
    this.log = loops.rateLimitedLog(LeaseRenewer.class);
  }

  Duration leaseLength() {
    return length;
  }

  void hold(Run run) {
    Run earlier;
    synchronized (held) {
      earlier = held.put(run.key(), run);
    }
    if (earlier != null) {
      earlier.revoke();
    }
    // A slow claim has left too little of the lease to wait for the next round.
    if (run.leaseEnd - clock.latest() < length.toMillis() - interval.toMillis()) {
      loop.wake();
    }
  }

  void drop(Run run) {
    synchronized (held) {
      held.remove(run.key(), run);
    }
  }

  /** Aborts the run that holds this version of a job. */
  @Override
  public boolean leaseRevoked(Version version) {
    Run run;
    synchronized (held) {
      run = held.get(version.key());
    }
    if (run == null || run.lease.token() != version.revision()) {
      return false;
    }
    if (run.leaseEnd <= clock.latest()) {
      log.warn(() -> "This node lost the lease of " + run.key() + ": it was not renewed in time");
    }
    drop(run);
    run.revoke();
    return true;
  }

  /** A renewal shows whether the lease was one of ours. */
  @Override
  public void leaseRevokedElsewhere(String topic) {
    if (held().stream().anyMatch(run -> run.topic().equals(topic))) {
      loop.wake();
    }
  }

  /** Whether a lease that it holds in this topic could not be renewed in time. */
  boolean holdsLapsed(String topic) {
    long now = clock.latest();
    return held().stream().anyMatch(run -> run.leaseEnd <= now && run.topic().equals(topic));
  }

  /** Completes when every lease that is held now is over. */
  CompletableFuture<?> allOver() {
    return Run.allOver(held());
  }

  private List<Run> held() {
    synchronized (held) {
      return List.copyOf(held.values());
    }
  }

  void close() {
    renewals.close();
  }

  private Duration renewAll() {
    Moment next = loops.now().plus(interval);
    // All renewals go first: finding out why some failed needs a connection from the shared pool.
    List<Update> unapplied = new ArrayList<>();
    if (!held().isEmpty()) {
      renewals.withPriority(
          () -> {
            unapplied.addAll(renewHeld());
            // The new ends count from before the wait for the store, and may have passed.
            if (loops.now().isAfter(next)) {
              unapplied.addAll(renewHeld());
            }
          });
    }
    // A job that is still as expected was only locked.
    Set<Version> locked = transitions.versionsOf(unapplied.stream().map(Update::key).toList());
    unapplied.stream()
        .map(Update::expected)
        .filter(v -> !locked.contains(v))
        .forEach(this::leaseRevoked);
    return loops.until(next);
  }

  private List<Update> renewHeld() {
    List<Run> runs = held();
    List<Update> unapplied = new ArrayList<>();
    for (int from = 0; from < runs.size(); from += MAX_BATCH) {
      unapplied.addAll(renew(runs.subList(from, Math.min(runs.size(), from + MAX_BATCH))));
    }
    return unapplied;
  }

  private List<Update> renew(List<Run> runs) {
    long until = Times.saturatedAfter(clock.latest(), length);
    List<Update> updates = runs.stream().map(run -> run.lease.renewed(until)).toList();
    Set<JobKey> renewed = renewals.renew(updates);
    runs.stream().filter(run -> renewed.contains(run.key())).forEach(run -> run.leaseEnd = until);
    // A run that has ended needs no abort, and its own outcome is the likely cause.
    return runs.stream()
        .filter(run -> !renewed.contains(run.key()) && !run.isDecided())
        .map(run -> run.lease.renewed(until))
        .toList();
  }
}
