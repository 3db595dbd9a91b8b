package io.delayq.store;

import java.nio.ByteBuffer;

/**
 * The part of a job that changes as it lives.
 *
 * @param sortAt its place in the lane
 * @param revision a random number stamped by the last change; while leased, the lease token
 * @param progress its failures and history, opaque to stores; may be empty
 */
public record Status(
    Lane lane, long sortAt, long runAt, long dueAt, int attempts, long revision, Bytes progress) {
  /** The same status at another place in its lane. */
  public Status at(long place) {
    return new Status(lane, place, runAt, dueAt, attempts, revision, progress);
  }

  /** The same status under another revision. */
  public Status revised(long next) {
    return new Status(lane, sortAt, runAt, dueAt, attempts, next, progress);
  }

  /**
   * The same status with a claim's stamp. Empty progress becomes the stamp, and any other gains all
   * but the stamp's first byte.
   */
  public Status stamped(Bytes stamp) {
    return stamp.size() == 0
        ? this
        : new Status(lane, sortAt, runAt, dueAt, attempts, revision, progressWith(stamp));
  }

  private Bytes progressWith(Bytes stamp) {
    if (progress.size() == 0) {
      return stamp;
    }
    ByteBuffer both = ByteBuffer.allocate(progress.size() + stamp.size() - 1);
    return Bytes.wrap(both.put(progress.array()).put(stamp.array(), 1, stamp.size() - 1).array());
  }
}
