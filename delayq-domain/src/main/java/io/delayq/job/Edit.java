package io.delayq.job;

import java.util.Optional;

/** What a cancel, a move or a retry did. DelayQ implements this; it may gain methods. */
public interface Edit {
  /** Whether the job is now as asked. If not, there is no such job or its state forbids it. */
  boolean applied();

  /** The job as it is now, or empty if there is none. */
  Optional<Job> job();

  /**
   * Whether this revoked a lease. That attempt may still take effect. For a job that was cancelled
   * already, it is the answer that the first cancel got.
   */
  boolean wasRunning();
}
