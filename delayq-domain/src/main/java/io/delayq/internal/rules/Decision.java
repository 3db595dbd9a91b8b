package io.delayq.internal.rules;

import io.delayq.internal.codec.EndedAttempt;
import io.delayq.internal.codec.Progress;
import io.delayq.internal.codec.Rank;
import io.delayq.job.JobState;
import io.delayq.store.Lane;
import java.time.Instant;
import java.util.List;
import java.util.function.LongSupplier;
import java.util.function.LongUnaryOperator;

/** What a caller's cancel, move or retry does to a job as it was read. */
public sealed interface Decision {
  /** The job is to change. */
  record Write(Transition transition) implements Decision {}

  /** The job stays as it is: because it is as asked already, or because its state forbids it. */
  record Leave(boolean asAsked) implements Decision {}

  static Decision cancel(JobView job, long edit) {
    if (job.state().isFinished()) {
      return new Leave(job.state() == JobState.CANCELLED);
    }
    return new Write(
        draft(job, edit, job.status().runAt(), job.attempts(), job.progress())
            .finished(Lane.CANCELLED, job.now()));
  }

  static Decision move(JobView job, long edit, LongUnaryOperator runAtFromNow) {
    if (!job.state().isWaiting()) {
      return new Leave(false);
    }
    long runAt = runAtFromNow.applyAsLong(job.now());
    return waiting(
        job,
        edit,
        runAt,
        runAt,
        job.attempts(),
        withLapsedLease(job).tied(ties -> ties.rejoinedAt(null)));
  }

  static Decision retry(JobView job, long edit, LongSupplier sequence) {
    return retry(
        job, edit, job.state() == JobState.READY ? job.status().dueAt() : job.now(), sequence);
  }

  /**
   * Has a job run at this time.
   *
   * @param sequence asked only for a finished job of a group, which it joins as if accepted now
   */
  static Decision retry(JobView job, long edit, long dueAt, LongSupplier sequence) {
    // Where a finished job of a later release must wait, only a node of that release can tell.
    boolean laneUnknown = job.state().isFinished() && job.isFromALaterRelease();
    if (job.state() == JobState.RUNNING || laneUnknown || job.isBodyErased()) {
      return new Leave(false);
    }
    // The caller now asks for it at once, so no start is ever before runAt.
    long runAt = Math.min(job.status().runAt(), job.now());

    Progress progress = withLapsedLease(job).withoutExpiry();
    if (!job.state().isFinished()) {
      return waiting(job, edit, runAt, dueAt, job.attempts(), progress);
    }
    Rank rejoined = job.group().isEmpty() ? null : new Rank(dueAt, sequence.getAsLong());
    return waiting(
        job, edit, runAt, dueAt, 0, progress.afresh().tied(ties -> ties.rejoinedAt(rejoined)));
  }

  /** Gives a retrying job another due time, or the present if it would have expired by then. */
  static Decision reschedule(JobView job, long edit, long dueAt) {
    boolean tooLate = job.expiresAt().filter(expiry -> dueAt >= expiry.toEpochMilli()).isPresent();
    long next = tooLate ? job.now() : dueAt;
    if (job.state() == JobState.READY && next <= job.now()) {
      // It keeps its place, which may be in its host's line.
      return new Leave(true);
    }
    long runAt = Math.min(job.status().runAt(), job.now());
    return waiting(job, edit, runAt, next, job.attempts(), job.progress());
  }

  /** Ends the backoff that followed the attempt with this token, unless more has happened since. */
  static Decision recall(JobView job, long token, long revision) {
    List<EndedAttempt> history = job.progress().history();
    if (job.state() != JobState.DELAYED
        || history.isEmpty()
        || history.get(history.size() - 1).token() != token
        || job.status().runAt() > job.now()) {
      return new Leave(false);
    }
    return new Write(
        new Transition.Draft(
                job,
                Transition.Actor.CALLER,
                revision,
                job.status().runAt(),
                job.attempts(),
                job.progress())
            .waiting(job.waitingLane(), job.now()));
  }

  /** Makes a job that its topic's window has put off due as it would be without. */
  static Decision leaveWindow(JobView job, long revision) {
    Instant due = job.progress().ties().dueButForWindow();
    if (due == null || job.state() != JobState.DELAYED || job.window().isPresent()) {
      return new Leave(true);
    }
    return new Write(
        new Transition.Draft(
                job,
                Transition.Actor.CALLER,
                revision,
                job.status().runAt(),
                job.attempts(),
                job.progress())
            .waiting(job.waitingLane(), due.toEpochMilli()));
  }

  private static Progress withLapsedLease(JobView job) {
    return job.progress().withLossesUpTo(job.attempts());
  }

  private static Decision waiting(
      JobView job, long edit, long runAt, long dueAt, int attempts, Progress progress) {
    return new Write(draft(job, edit, runAt, attempts, progress).waiting(job.waitingLane(), dueAt));
  }

  private static Transition.Draft draft(
      JobView job, long edit, long runAt, int attempts, Progress progress) {
    Progress marked = progress.edited(edit, attempts, job.status().lane().isLeased());
    return new Transition.Draft(job, Transition.Actor.CALLER, edit, runAt, attempts, marked);
  }
}
