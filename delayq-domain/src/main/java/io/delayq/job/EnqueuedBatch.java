package io.delayq.job;

import java.util.List;

/** What an enqueue of a batch with a follower did. DelayQ implements this; it may gain methods. */
public interface EnqueuedBatch {
  /** The answers for the batch's jobs, in their order. */
  List<Enqueued> jobs();

  /** The answer for its follower, which has no body to read if it was there already. */
  Enqueued then();
}
