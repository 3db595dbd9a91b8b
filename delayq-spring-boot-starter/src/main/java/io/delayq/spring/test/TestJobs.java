package io.delayq.spring.test;

import io.delayq.job.Job;
import java.time.Duration;
import java.time.Instant;
import java.util.List;

/**
 * The jobs and the clock of a {@link DelayQTest}. A job whose transaction has rolled back is not
 * here. Those of a test's own open transaction are. DelayQ implements this; it may gain methods.
 */
public interface TestJobs {
  /** Moves time on, and runs on this thread all that falls due, each job at its own instant. */
  void advance(Duration duration);

  /** Runs the jobs that are due now. */
  default void runDue() {
    advance(Duration.ZERO);
  }

  /** The time that jobs see. It starts at the real time, and tests of one context share it. */
  Instant now();

  /** The jobs that have been enqueued on this topic, in that order, as they are now. */
  List<Job> enqueued(String topic);

  /** Their payloads. */
  <T> List<T> payloads(String topic, Class<T> type);

  /** Gives the first job of this topic with such a payload, or throws an {@link AssertionError}. */
  Job assertEnqueued(String topic, Object payload);

  /** Throws an {@link AssertionError} if a job has been enqueued on this topic. */
  void assertNothingEnqueued(String topic);
}
