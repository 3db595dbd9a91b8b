package io.delayq.history;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofNanos;
import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The promises made about each job. Every method says whether one was certainly broken. */
final class JobRules {
  /** How long a follower or a debounced job is kept at least, so that it is not made again. */
  static final Duration LINGERING = ofMinutes(1);

  private final Life job;
  private final Troubles troubles;
  private final Conditions conditions;

  JobRules(Life job, Troubles troubles, Conditions conditions) {
    this.job = job;
    this.troubles = troubles;
    this.conditions = conditions;
  }

  boolean breaks(Rule rule) {
    return switch (rule) {
      case LOST -> isLost();
      case NEVER_SENT -> wasNeverSent();
      case EARLY -> !job.send().isDebounced() && startedBefore(job.send().notBefore);
      case OUTSIDE_WINDOW -> job.runs().stream().anyMatch(this::startedOutsideItsWindow);
      case START_AFTER_EXPIRY -> job.runs().stream().anyMatch(this::startedAfterItsExpiry);
      case LEFT_BEHIND -> job.sweeps().stream().anyMatch(sweep -> sweep.passedOver(job, troubles));
      case LATE -> startedLate();
      case TWO_OUTCOMES -> hadOneLife() && hasTwoOutcomes();
      case SUPERSEDED_OUTCOME ->
          hadOneLife() && job.acceptedRuns().stream().anyMatch(this::wasSuperseded);
      case START_AFTER_CANCEL -> hadOneLife() && job.cancels().anyMatch(this::wasIgnored);
      case REPEAT_WITHOUT_CAUSE ->
          hadOneLife() && repeated().anyMatch(Predicate.not(this::hasCause));
      default -> false; // The others are about several jobs.
    };
  }

  /** A start that its predecessor had not asked for. */
  record Repeat(Run first, Run second) {}

  Stream<Repeat> repeated() {
    List<Run> runs = job.runs();
    return IntStream.range(1, job.mayHaveBeen(Change.Kind.RETRY) ? 0 : runs.size())
        .mapToObj(i -> new Repeat(runs.get(i - 1), runs.get(i)))
        .filter(repeat -> repeat.first.ending == null || repeat.first.finishes());
  }

  private boolean isLost() {
    boolean known =
        job.send().answer == Send.Answer.ACCEPTED
            || !job.runs().stream().allMatch(troubles::mayHaveForgotten);
    return job.fate() == Fate.GONE ? known && !mayBeGone() : !mayBe(job.fate());
  }

  /** Whether a debounced call that never ran was lost depends on the other calls for its id. */
  private boolean mayBeGone() {
    return (job.send().isDebounced() && job.runs().isEmpty())
        || job.mayHaveBeen(Change.Kind.DELETE)
        || !job.successors().isEmpty()
        || (job.forgotten()
            && (job.runs().stream().anyMatch(Run::finishes) || mayBe(Fate.CANCELLED)));
  }

  boolean mayBe(Fate fate) {
    return switch (fate) {
      case DONE -> job.wasReported(Run.Ending.DONE);
      case CANCELLED -> job.mayHaveBeen(Change.Kind.CANCEL);
      case DEAD -> job.runs().stream().anyMatch(this::mayHaveFailed);
      case BURIED ->
          job.wasReported(Run.Ending.ABANDONED)
              || job.send().expires()
              || troubles.disturbed(job.send().span.began, Span.OPEN);
      case GONE, UNFINISHED -> false;
    };
  }

  /** A fault can use up an attempt's time before the worker has had its say. */
  boolean mayHaveFailed(Run run) {
    return (run.ending != Run.Ending.DONE && run.ending != Run.Ending.GIVEN_BACK)
        || troubles.disturbed(run.start.began, run.reportedAt);
  }

  private boolean wasNeverSent() {
    boolean seen = !job.runs().isEmpty() || job.fate() != Fate.GONE;
    // A first try that a fault held up can still be stored after the second has found the id taken.
    boolean refused =
        job.send().answer == Send.Answer.REFUSED && troubles.lastEcho(job.send().span).isEmpty();
    return (seen && refused)
        || job.runs().stream().anyMatch(run -> !run.seen.name().equals(job.send().name));
  }

  boolean startedBefore(long due) {
    return job.runs().stream().anyMatch(run -> run.seen.storeTime() < earliestStart(run, due));
  }

  /** The earliest time that was asked for by a call which no later move had certainly outdated. */
  private long earliestStart(Run run, long due) {
    List<Change> moves =
        job.changes(Change.Kind.MOVE)
            .filter(
                move ->
                    move.found != null
                        && !move.found.wasRunning()
                        && move.span.precedes(run.start)
                        && hadOneLife())
            .toList();
    long earliest = moves.isEmpty() ? due : Long.MAX_VALUE;
    for (Change change : job.allChanges().toList()) {
      if (change.span.began <= run.start.ended()
          && moves.stream().noneMatch(move -> change.span.precedes(move.span))) {
        earliest = Math.min(earliest, change.notBefore);
      }
    }
    return earliest;
  }

  private boolean startedOutsideItsWindow(Run run) {
    Closure closed = job.closure();
    return closed != null
        && run.seen.storeTime() < closed.until()
        && wasLetGoAfter(run, closed.from());
  }

  /** A retry lifts the expiry. */
  private boolean startedAfterItsExpiry(Run run) {
    return wasLetGoAfter(run, job.send().expiresAt)
        && job.changes(Change.Kind.RETRY).allMatch(retry -> run.start.precedes(retry.span));
  }

  private boolean wasLetGoAfter(Run run, long storeTime) {
    Duration onItsWay = ofNanos(run.start.ended() - run.start.began).plus(conditions.jitter());
    return storeTime <= run.seen.storeTime() - onItsWay.toMillis()
        && !troubles.mayHaveHeldUp(run, conditions.jitter())
        && !troubles.clockWasStepped(run.start.began, run.start.ended());
  }

  private boolean startedLate() {
    Duration allowed = conditions.promptTopics().get(job.send().name.topic());
    boolean mayBePutOff =
        job.send().isDebounced() || job.send().origin != null || job.closure() != null;
    if (allowed == null
        || mayBePutOff
        || job.runs().isEmpty()
        || job.allChanges().findAny().isPresent()) {
      return false;
    }
    Run first = job.runs().get(0);
    long sinceDue = ofMillis(first.seen.storeTime() - job.send().notBefore).toNanos();
    return Math.min(sinceDue, first.start.ended() - job.send().span.ended())
            > allowed.plus(job.send().slack).toNanos()
        && !troubles.disturbed(first.start.ended() - sinceDue, first.start.ended());
  }

  /** A retry starts a job afresh, and so does a second write of it, or a store that forgets. */
  boolean hadOneLife() {
    return !job.mayHaveBeen(Change.Kind.RETRY) && wasStoredOnce();
  }

  boolean wasStoredOnce() {
    return !mayHaveBeenStoredTwice()
        && job.runs().stream().noneMatch(troubles::mayHaveForgotten)
        && job.allChanges().noneMatch(troubles::mayHaveForgotten);
  }

  /** A write that is sent again cannot tell that it has been there, once its job is erased. */
  private boolean mayHaveBeenStoredTwice() {
    Send send = job.send();
    boolean echoed =
        troubles.lastEcho(send.span).stream().anyMatch(echo -> job.firstErasure() < echo);
    return switch (send.kind) {
      case ENQUEUE, REPLACE ->
          echoed
              || (send.resends > 0 && job.firstErasure() != Span.OPEN)
              || (send.scheduled && mayHaveBeenMadeAgain());
      case DEBOUNCE -> echoed || mayHaveBeenMadeAgain();
      case FOLLOWER -> mayHaveBeenMadeAgain();
    };
  }

  /** Only its own row keeps a node that a fault has held up from making it again. */
  private boolean mayHaveBeenMadeAgain() {
    return (job.forgotten() && troubles.hadOneLongerThan(LINGERING, job.firstErasure()))
        || job.changes(Change.Kind.DELETE)
            .anyMatch(erasure -> troubles.disturbed(erasure.span.began, erasure.span.ended()));
  }

  private boolean hasTwoOutcomes() {
    List<Run> counted =
        job.acceptedRuns().stream().filter(run -> run.ending != Run.Ending.GIVEN_BACK).toList();
    long endings = counted.stream().filter(Run::finishes).count() + job.cancels().limit(1).count();
    return endings > 1
        || counted.stream().map(run -> run.seen.attempt()).distinct().count() < counted.size();
  }

  private boolean wasSuperseded(Run run) {
    // Only an accepted release lets a later lease have the same number, and none has a lower one.
    boolean takenOver =
        job.runs().stream()
            .anyMatch(
                other ->
                    other.seen.attempt() > run.seen.attempt()
                        && other.start.ended() < run.reportedAt);
    Stream<Span> revocations =
        Stream.of(
                job.cancels().map(change -> change.span),
                job.changes().stream()
                    .filter(change -> change.kind == Change.Kind.DELETE)
                    .map(change -> change.span)
                    .filter(run.start::precedes),
                job.successors().stream()
                    .filter(other -> !other.isDebounced())
                    .map(other -> other.span)
                    .filter(run.start::precedes))
            .flatMap(spans -> spans);
    return takenOver || revocations.anyMatch(span -> span.ended() < run.reportedAt);
  }

  private boolean wasIgnored(Change cancel) {
    Change.Found found = requireNonNull(cancel.found);
    // A release gives its number back, so the cancel's reply does not count that attempt.
    Predicate<Run> uncounted =
        run -> run.seen.attempt() > found.attempts() && run.finishes() && run.isAccepted();
    return !found.wasRunning()
        && job.runs().stream().anyMatch(uncounted.or(run -> cancel.span.precedes(run.start)));
  }

  private boolean hasCause(Repeat repeat) {
    Run first = repeat.first;
    long from = Math.min(first.start.began, repeat.second.start.began);
    long to = Math.max(first.start.ended(), repeat.second.start.ended());
    return !first.isAccepted() && troubles.mayHaveCostItsLease(first, from, to);
  }
}
