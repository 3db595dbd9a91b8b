package io.delayq.internal.run;

import static java.time.Duration.ofDays;
import static java.time.Duration.ofMillis;
import static java.util.Objects.requireNonNull;

import io.delayq.handler.Outcome;
import io.delayq.internal.breaker.Breakers;
import io.delayq.internal.claim.HostLines;
import io.delayq.internal.loop.GroupCommit;
import io.delayq.internal.loop.Loops;
import io.delayq.internal.loop.PendingWrite;
import io.delayq.internal.loop.RateLimitedLog;
import io.delayq.internal.loop.RetryLimits;
import io.delayq.internal.loop.StoreClock;
import io.delayq.internal.rules.Lease;
import io.delayq.internal.rules.Transition;
import io.delayq.internal.transition.Transitions;
import io.delayq.internal.wakeup.Wakeups;
import io.delayq.store.JobKey;
import io.delayq.store.StoreException;
import io.delayq.store.Update;
import io.delayq.store.Version;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArraySet;
import java.util.function.Supplier;

/** Writes the ends of leases by group commit. An outage repeats the write, never the handler. */
public final class OutcomeWriter {
  private static final RetryLimits FOR_A_DAY = new RetryLimits(ofDays(1), ofDays(1));
  private static final int MAX_BACKLOG = 2000;
  private static final Duration LONGEST_LINGER = ofMillis(20);
  private static final Duration LONGEST_LINGER_OF_A_SLOT = ofMillis(5);

  private final Transitions transitions;
  private final LeaseRenewer renewer;
  private final StoreClock clock;
  private final RateLimitedLog log;
  private final String nodeName;
  private final HostLines lines;
  private final Breakers breakers;
  private final Wakeups wakeups;
  private final GroupCommit<Ending> commit;
  private final Set<Runnable> onProgress = new CopyOnWriteArraySet<>();

  /** The lease is renewed, and so its job is held, until the write is over. */
  private final class Ending extends PendingWrite {
    final Run run;
    final Transition step;

    Ending(Run run, Transition step) {
      super(run.stored().size());
      this.run = run;
      this.step = step;
    }

    void over() {
      renewer.drop(run);
      run.over.complete(true);
      if (step.setsAside() && lines.note(run.lease.line(), step.next().sortAt())) {
        wakeups.lineReady(run.topic());
      }
    }

    @Override
    protected Duration linger(Duration writeTime, boolean crowded) {
      if (run.lease.holdsASlot()) {
        // Slots that come free together are refilled by one claim.
        return Loops.shorter(writeTime.dividedBy(3), LONGEST_LINGER_OF_A_SLOT);
      }
      // A commit costs as much as dozens of rows. But a group's next job may wait for this one.
      return crowded && run.group().isEmpty()
          ? Loops.shorter(writeTime.multipliedBy(4), LONGEST_LINGER)
          : Duration.ZERO;
    }

    @Override
    protected void giveUp(RuntimeException cause) {
      if (!run.over.isDone()) {
        log.warn(
            () ->
                run.key()
                    + " runs again when its lease ends, as its outcome was not stored: "
                    + cause);
        over();
      }
    }
  }

  public OutcomeWriter(
      Transitions transitions,
      LeaseRenewer renewer,
      HostLines lines,
      Breakers breakers,
      Wakeups wakeups,
      Loops loops,
      StoreClock clock,
      String nodeName) {
    this.transitions = transitions;
    this.renewer = renewer;
    this.clock = clock;
    this.log = loops.rateLimitedLog(OutcomeWriter.class);
    this.nodeName = nodeName;
    this.lines = lines;
    this.breakers = breakers;
    this.wakeups = wakeups;
    this.commit = new GroupCommit<>("outcomes", loops, FOR_A_DAY, this::write, this::progressed);
  }

  /** Ends the run with the outcome of its attempt. */
  void record(Run run, Outcome outcome) {
    long now = outcome.kind() == Outcome.Kind.DONE ? clock.now() : clock.latest();
    settle(
        run,
        () ->
            breakers.excuses(run.lease, outcome)
                ? run.lease.setAside(outcome.error().orElseThrow())
                : run.lease.ended(outcome, new Lease.Report(nodeName, run.startedAt, now)));
  }

  /** Ends the run, and its job waits in the line for its host. */
  void setAside(Run run) {
    settle(run, run.lease::setAside);
  }

  /** Ends the run, and puts its job back where it was. */
  void release(Run run) {
    settle(run, run.lease::released);
  }

  /** Ends the run, and puts its job back for a while. */
  void defer(Run run, Duration wait) {
    settle(run, () -> run.lease.deferred(clock.now(), wait));
  }

  /** Ends the run with this step, unless it has been ended already. */
  void settle(Run run, Supplier<Transition> step) {
    if (run.decide()) {
      Transition next = step.get();
      if (next.setsAside() && lines.areKept()) {
        lines.expect(run.lease.line());
      } else if (next.setsAside()) {
        next = next.putOff(clock.now());
      }
      commit.submit(List.of(new Ending(run, next)));
    }
  }

  /** Whether the store keeps up. If not, {@code askAgain} runs as the backlog shrinks. */
  boolean keepsUp(Runnable askAgain) {
    onProgress.add(askAgain);
    boolean keepsUp = commit.isBelow(MAX_BACKLOG, Long.MAX_VALUE);
    if (keepsUp) {
      onProgress.remove(askAgain);
    }
    return keepsUp;
  }

  void close() {
    commit.close(
        Duration.ZERO, new StoreException("the store did not answer before DelayQ closed"));
  }

  private void progressed() {
    onProgress.forEach(Runnable::run);
  }

  /** Returns those that must be tried again. A batch that failed half-way comes again whole. */
  private List<Ending> write(List<Ending> batch) {
    // A node that took over its own lapsed lease has two writes for one job. One waits its turn.
    Map<JobKey, Ending> firsts = new LinkedHashMap<>();
    unfinished(batch).forEach(ending -> firsts.putIfAbsent(ending.run.key(), ending));
    transitions
        .apply(firsts.values().stream().map(ending -> ending.step).toList())
        .forEach(key -> requireNonNull(firsts.get(key)).over());

    List<Ending> unapplied = unfinished(batch);
    Set<Version> current =
        transitions.versionsOf(unapplied.stream().map(ending -> ending.run.key()).toList());
    for (Ending ending : unapplied) {
      Update update = ending.step.update();
      if (current.contains(update.result())) {
        // An earlier try stored it, and its reply was lost.
        transitions.announce(ending.step);
      }
      // A job that is still as expected was locked. Any other is out of this holder's hands.
      if (!current.contains(update.expected())) {
        ending.over();
      }
    }
    return unfinished(unapplied);
  }

  private static List<Ending> unfinished(List<Ending> endings) {
    return endings.stream().filter(ending -> !ending.run.over.isDone()).toList();
  }
}
