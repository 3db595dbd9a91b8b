package io.delayq.internal.rules;

import io.delayq.internal.codec.Progress;
import io.delayq.internal.codec.Ties;
import io.delayq.store.Bytes;
import io.delayq.store.JobKey;
import io.delayq.store.Lane;
import io.delayq.store.Status;
import io.delayq.store.Update;
import java.util.function.UnaryOperator;

/**
 * One job's step to its next row. {@link Lease} works out a holder's, and {@link Decision} a
 * caller's.
 *
 * @param job as it was read or claimed
 * @param next its status afterwards
 */
public record Transition(JobView job, Actor actor, Status next) {
  private static final long SHORTEST_DELAY_MILLIS = 100;
  private static final long LONGEST_DELAY_MILLIS = 30_000;

  /** Who makes the step. */
  public enum Actor {
    /** Whoever has the job's lease. */
    HOLDER,
    /** Anyone else, who so voids a lease if there is one. */
    CALLER
  }

  /** A next row that lacks only its place. */
  record Draft(
      JobView job, Actor actor, long revision, long runAt, int attempts, Progress progress) {
    Transition waiting(Lane lane, long dueAt) {
      return placed(lane, Parking.placeOf(job.envelope(), dueAt), dueAt);
    }

    Transition finished(Lane lane, long finishedAt) {
      return placed(lane, finishedAt, job.status().dueAt());
    }

    Transition inLine(Line line) {
      long dueAt = job.status().dueAt();
      return placed(line.lane().lane(), line.placeOf(dueAt), dueAt);
    }

    private Transition placed(Lane lane, long sortAt, long dueAt) {
      // What a window did to the last due time says nothing of another.
      Progress kept =
          dueAt == job.status().dueAt() ? progress : progress.tied(ties -> ties.putOffFrom(null));
      Status next = new Status(lane, sortAt, runAt, dueAt, attempts, revision, job.encode(kept));
      return new Transition(job, actor, next);
    }
  }

  /**
   * Parks a waiting job under a new revision, which voids every write that expects the present one.
   */
  public static Transition touching(JobView job, long revision) {
    return new Transition(
        job,
        Actor.CALLER,
        job.status().at(Parking.OFFSET + job.status().dueAt()).revised(revision));
  }

  public JobKey key() {
    return job.key();
  }

  /** The compare-and-set that makes the step. */
  public Update update() {
    return new Update(job.stored().version(), next);
  }

  /** The job as the step leaves it. */
  public JobView after() {
    return job.with(next);
  }

  /**
   * The try of this step that was stored. Tries share a revision, and may differ in their times.
   */
  public Transition asFoundIn(JobView found) {
    return found.status().revision() == next.revision()
        ? new Transition(job, actor, found.status())
        : this;
  }

  /** The same step, with this change to the progress that it leaves. */
  Transition tied(UnaryOperator<Ties> change) {
    Bytes progress = job.encode(after().progress().tied(change));
    return new Transition(
        job,
        actor,
        new Status(
            next.lane(),
            next.sortAt(),
            next.runAt(),
            next.dueAt(),
            next.attempts(),
            next.revision(),
            progress));
  }

  public boolean finishes() {
    return next.lane().isFinished() && !job.status().lane().isFinished();
  }

  public boolean setsAside() {
    return Line.isAside(next.sortAt());
  }

  /** In place of setting the job aside, for a store with no lines: its due time stays as it is. */
  public Transition putOff(long now) {
    long wait =
        Math.max(SHORTEST_DELAY_MILLIS, Math.min(LONGEST_DELAY_MILLIS, (now - next.dueAt()) / 2));
    return new Transition(job, actor, next.at(now + wait));
  }

  public boolean endsALease() {
    return job.status().lane().isLeased() && !next.lane().isLeased();
  }
}
