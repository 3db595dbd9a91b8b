package io.delayq.internal.loop;

import java.time.Duration;

/** One job's part in a {@link GroupCommit}. */
public abstract class PendingWrite {
  final long bytes;
  Moment submittedAt = new Moment(0);
  Moment retryAt = submittedAt;
  int tries;

  protected PendingWrite(long bytes) {
    this.bytes = bytes;
  }

  /** No further try will be made. An earlier one may have been committed. */
  protected abstract void giveUp(RuntimeException cause);

  /**
   * How long it may wait for the writes that are about to follow it.
   *
   * @param writeTime how long a batch has taken lately
   * @param crowded whether the last batch was a large one
   */
  protected Duration linger(Duration writeTime, boolean crowded) {
    return Duration.ZERO;
  }
}
