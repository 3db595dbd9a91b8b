package io.delayq.job;

import java.util.List;

/**
 * Creates and withdraws jobs: by itself, or as part of the caller's transaction. DelayQ implements
 * this; it may gain methods.
 */
public interface Producer {
  /** Stores the job. If its id is taken nothing changes, unless it has a {@link Debounce}. */
  Enqueued enqueue(NewJob job);

  /** Stores up to 1,000 jobs, and answers in their order. All are checked before any is stored. */
  List<Enqueued> enqueueAll(List<NewJob> jobs);

  /**
   * Also stores a follower, which is due once all of these jobs are finished or erased, and then
   * its delay has passed. It does not wait for a job whose id was taken, unless by this very batch:
   * one that is sent again gets the same follower.
   */
  default EnqueuedBatch enqueueAll(List<NewJob> jobs, NewJob then) {
    throw new UnsupportedOperationException(getClass().getName() + " has no followers");
  }

  /** Stores the job afresh, in place of any with its id, in whatever state. */
  Enqueued replace(NewJob job);

  /**
   * Cancels a job that is not done or dead. One that was waiting never starts; one that was running
   * is aborted, but that attempt may still take effect.
   */
  Edit cancel(String topic, String id);
}
