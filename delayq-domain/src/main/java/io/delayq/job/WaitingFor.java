package io.delayq.job;

/** What holds a job, other than its due time. Later releases may add values. */
public enum WaitingFor {
  /** Its topic is paused. */
  TOPIC_PAUSED,
  /** Its topic's concurrency or rate is used up. */
  TOPIC_LIMIT,
  /** Its group is paused. */
  GROUP_PAUSED,
  /** Its group's concurrency or rate is used up. */
  GROUP_LIMIT,
  /** Its group is ordered, and the job that {@link Job#blockedBy} names comes first. */
  EARLIER_JOB,
  /** Its topic's breaker has found its host down. */
  HOST_DOWN,
  /** Nothing holds it back, but no handler, pull worker or delivering node has taken it yet. */
  WORKER,
  /** Its window is closed. */
  WINDOW,
  /** It follows a batch, some of whose jobs have not finished. */
  BATCH
}
