package io.delayq.history;

import static java.time.Duration.ofMillis;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** The promises made about the debounced calls for one id. */
final class DebounceRules {
  /** The store's clock and the history's are not read at the same instant. */
  private static final Duration CLOCK_ERROR = ofMillis(50);

  private final List<Life> jobs;
  private final List<Life> calls;

  /**
   * The cancels, deletes and purges. Each may drop a call other than the one that its reply shows.
   */
  private final List<Span> withdrawals;

  private final Troubles troubles;
  private final Conditions conditions;

  /** Takes all the jobs that have had the id, and all the changes to it. */
  DebounceRules(List<Life> jobs, List<Change> changes, Troubles troubles, Conditions conditions) {
    this.jobs = jobs;
    this.calls = jobs.stream().filter(job -> job.send().isDebounced()).toList();
    this.withdrawals =
        Stream.concat(changes.stream(), jobs.stream().flatMap(Life::allChanges))
            .distinct()
            .filter(Change::mayEndAJob)
            .map(change -> change.span)
            .toList();
    this.troubles = troubles;
    this.conditions = conditions;
  }

  List<Violation> violations() {
    List<Violation> found = new ArrayList<>();
    for (Life call : calls) {
      Consumer<Rule> broken =
          rule ->
              found.add(
                  new Violation(rule, call + "\namong" + jobs + "\nwithdrawn at " + withdrawals));
      if (call.runs().stream().anyMatch(this::overlaps)) {
        broken.accept(Rule.DEBOUNCE_OVERLAP);
      }
      if (isLost(call) || wasUndone(call)) {
        broken.accept(Rule.DEBOUNCE_LOST);
      }
      if (rulesOf(call).startedBefore(earliestDueTime(call)) || wasNotPutOff(call)) {
        broken.accept(Rule.DEBOUNCE_EARLY);
      }
    }
    return found;
  }

  private boolean overlaps(Run run) {
    return jobs.stream()
        .flatMap(job -> job.runs().stream())
        .filter(
            other ->
                other != run
                    && other.start.ended() <= run.start.ended()
                    && run.start.ended() < other.reportedAt)
        .anyMatch(other -> !mayHaveLostItsLease(other) && !mayHaveLostItsLease(run));
  }

  /**
   * A debounced call is no cause for that, although it is what a broken engine would lose it to.
   */
  private boolean mayHaveLostItsLease(Run run) {
    if (run.isAccepted() || troubles.mayHaveForgotten(run)) {
      return troubles.mayHaveForgotten(run);
    }
    long claimed = run.start.began - conditions.lease().toNanos();
    Stream<Span> replaces =
        jobs.stream()
            .map(Life::send)
            .filter(send -> send.kind == Send.Kind.REPLACE)
            .map(send -> send.span);
    return run.ending == null
        || run.ending == Run.Ending.ABANDONED
        || troubles.mayHaveCostItsLease(run, run.start.began, run.reportedAt)
        || Stream.concat(withdrawals.stream(), replaces)
            .anyMatch(span -> span.touches(claimed, run.reportedAt));
  }

  private boolean isLost(Life call) {
    Send send = call.send();
    return send.answer == Send.Answer.ACCEPTED
        && withdrawals.stream().allMatch(span -> span.precedes(send.span))
        && jobs.stream()
            .filter(job -> job.send() == call.send() || call.successors().contains(job.send()))
            .noneMatch(
                job ->
                    job.fate() == Fate.BURIED
                        || job.runs().stream()
                            .anyMatch(run -> run.start.ended() > send.span.began));
  }

  /** Whether an older call's content ran after this one's, and so had the last word. */
  private boolean wasUndone(Life call) {
    return olderThan(call)
        .filter(older -> rulesOf(older).wasStoredOnce())
        .flatMap(older -> older.acceptedRuns().stream())
        .anyMatch(
            stale ->
                call.runs().stream()
                    .anyMatch(
                        run -> run.start.precedes(stale.start) && !troubles.mayHaveForgotten(run)));
  }

  /** Its delay, cut short by its {@code maxWait} after the first call that it can have absorbed. */
  private long earliestDueTime(Life call) {
    Send send = call.send();
    Duration maxWait = send.maxWait;
    if (maxWait == null) {
      return send.notBefore;
    }
    List<Life> finished =
        olderThan(call).filter(older -> hasFinished(older) && !mayBeAbsorbedToo(older)).toList();
    return calls.stream()
        .filter(
            first ->
                !send.span.precedes(first.send().span) || troubles.lastEcho(send.span).isPresent())
        .filter(
            first ->
                troubles.lastEcho(first.send().span).isPresent()
                    || finished.stream()
                        .noneMatch(
                            end ->
                                end.send() == first.send()
                                    || first.send().span.precedes(end.send().span)))
        .mapToLong(first -> first.send().calledAt() + maxWait.toMillis())
        .reduce(send.notBefore, Math::min);
  }

  private boolean hasFinished(Life call) {
    return call.runs().stream()
        .anyMatch(
            run ->
                run.finishes()
                    && (run.isAccepted() || !troubles.disturbed(run.start.began, run.reportedAt))
                    && !troubles.mayHaveForgotten(run));
  }

  /** One that waits behind a run may be absorbed just as it takes that run's place, and so run. */
  private boolean mayBeAbsorbedToo(Life call) {
    return mayHaveFoundItRunning(call.send())
        && calls.stream()
            .map(Life::send)
            .filter(other -> other != call.send() && !other.span.precedes(call.send().span))
            .anyMatch(
                other -> call.runs().stream().anyMatch(run -> !run.start.precedes(other.span)));
  }

  /**
   * Whether it ran although a newer call had been answered before it was due. One that a caller's
   * transaction stores behind a running job may be seen too late for that.
   */
  private boolean wasNotPutOff(Life call) {
    Send send = call.send();
    if (call.runs().isEmpty()
        || call.allChanges().findAny().isPresent()
        || !rulesOf(call).wasStoredOnce()) {
      return false;
    }
    long due =
        send.span.began
            + ofMillis(earliestDueTime(call) - send.calledAt()).minus(CLOCK_ERROR).toNanos();
    return !troubles.clockWasStepped(send.span.began, due)
        && calls.stream()
            .map(Life::send)
            .filter(newer -> send.span.precedes(newer.span) && newer.span.ended() < due)
            .anyMatch(newer -> !(newer.joined && mayHaveFoundItRunning(newer)));
  }

  private boolean mayHaveFoundItRunning(Send call) {
    long lease = conditions.lease().toNanos();
    return jobs.stream()
        .flatMap(job -> job.runs().stream())
        .filter(run -> run.start.began <= call.span.ended())
        .anyMatch(run -> run.reportedAt >= call.span.began - lease);
  }

  private Stream<Life> olderThan(Life call) {
    return calls.stream().filter(older -> older.send().span.precedes(call.send().span));
  }

  private JobRules rulesOf(Life job) {
    return new JobRules(job, troubles, conditions);
  }
}
