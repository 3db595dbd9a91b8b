package io.delayq.history;

import java.time.Duration;
import java.util.List;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** What the faults of a history can account for. */
final class Troubles {
  private final List<Fault> faults;
  private final List<Fault> amnesias;
  private final List<Fault> clockSteps;
  private final long lease;

  Troubles(History history, Duration lease) {
    this.faults = List.copyOf(history.faults);
    this.amnesias = List.copyOf(history.amnesias);
    this.clockSteps = List.copyOf(history.clockSteps);
    this.lease = lease.toNanos();
  }

  /** Whether there was a fault in this time, or so shortly before that it may still have told. */
  boolean disturbed(long from, long to) {
    // A lease that a fault has orphaned must end, and may then be spared for a while.
    return faults.stream().anyMatch(fault -> fault.span.touches(from - 3 * lease, to));
  }

  /**
   * Whether a node may have lost a lease that it held in this time. It starts no job with less than
   * half its lease left, and renews three times a lease, so short faults are no excuse.
   */
  private boolean mayHaveCostALease(@Nullable String node, long from, long to) {
    long silence = 0;
    for (Fault fault : faults) {
      if (fault.mayHaveHit(node) && fault.span.touches(from - lease, to)) {
        silence += Math.min(to, fault.span.ended()) - Math.max(from - lease, fault.span.began);
      }
    }
    return silence >= lease / 3;
  }

  /** The same for one run, whose lease may have been short. */
  boolean mayHaveCostItsLease(Run run, long from, long to) {
    return mayHaveCostALease(run.seen.node(), from, to) || (run.hurried && disturbed(from, to));
  }

  /** Whether a fault may have come between a node's last check of a job and this start. */
  boolean mayHaveHeldUp(Run run, Duration jitter) {
    long from = run.start.began - jitter.toNanos();
    return faults.stream()
        .anyMatch(
            fault ->
                fault.mayHaveHit(run.seen.node()) && fault.span.touches(from, run.start.ended()));
  }

  /**
   * Whether that happened in this time, or so shortly before that a node may not have noticed. One
   * that is frozen or cut off notices only when that fault is over.
   */
  boolean clockWasStepped(long from, long to) {
    // A step is among the faults, so it has an echo even if no other fault hid it.
    return clockSteps.stream()
        .filter(step -> step.span.began <= to)
        .anyMatch(step -> from - 3 * lease <= lastEcho(step.span).orElseThrow());
  }

  /** Whether a fault that lasted longer than this ended after that moment. */
  boolean hadOneLongerThan(Duration time, long after) {
    return faults.stream()
        .anyMatch(
            fault ->
                fault.span.ended() > after
                    && fault.span.ended() - fault.span.began > time.toNanos());
  }

  /** Whether the store may have forgotten this run's claim or its outcome. */
  boolean mayHaveForgotten(Run run) {
    long end = run.ending == null ? run.start.ended() : run.reportedAt;
    return amnesias.stream()
        .anyMatch(fault -> fault.span.touches(run.start.began - lease, end + lease));
  }

  boolean mayHaveForgotten(Change change) {
    return amnesias.stream()
        .anyMatch(fault -> fault.span.touches(change.span.began, change.span.ended()));
  }

  /** The last moment at which a call's write may have reached the store, if a fault held it up. */
  OptionalLong lastEcho(Span call) {
    return faults.stream()
        .filter(fault -> fault.span.touches(call.began, call.ended()))
        .mapToLong(fault -> Math.max(fault.span.ended(), call.ended()))
        .max();
  }

  List<Fault> between(long from, long to) {
    return faults.stream().filter(fault -> fault.span.touches(from - lease, to)).toList();
  }
}
