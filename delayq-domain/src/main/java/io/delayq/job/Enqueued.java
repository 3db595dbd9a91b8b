package io.delayq.job;

/** What an enqueue or a replace did. DelayQ implements this; it may gain methods. */
public interface Enqueued {
  /** The job that now has the id. For a debounced call behind a running job, the run to follow. */
  Job job();

  /**
   * False if the id was taken: enqueue then changed nothing, and replace overwrote the job. For a
   * debounced job, false if an unfinished one has absorbed the call.
   */
  boolean created();

  /** Whether the id is taken by a job outside the caller's scope. {@link #job} then throws. */
  default boolean isOutOfScope() {
    return false;
  }
}
