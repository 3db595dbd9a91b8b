package io.delayq.handler;

import io.delayq.job.Job;
import java.time.Duration;
import java.util.Optional;

/** A job in the hands of its handler. DelayQ implements this; it may gain methods. */
public interface RunningJob extends Job {
  /** The time that this attempt may take: the job's own timeout, or else the default one. */
  Optional<Duration> timeLimit();

  /** When the handler returns, the job is not done but waits this long, and has used no attempt. */
  void snooze(Duration wait);

  /** When the handler returns, the job is not done but dead, whatever attempts it has left. */
  void failForGood(String error);

  /** When the handler returns, the job is done with this result, of at most 4 KiB. */
  default void result(String result) {
    throw new UnsupportedOperationException(getClass().getName() + " keeps no result");
  }

  /** Whether the attempt no longer counts: it timed out, lost its lease, or the node stopped. */
  boolean isAborted();

  /** Runs the action when the attempt is aborted, or now if it has been. It must not block. */
  void onAbort(Runnable action);
}
