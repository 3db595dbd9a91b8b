package io.delayq.job;

import java.time.Duration;
import java.time.Instant;

/**
 * Changes that apply only while a job is in one state. If it is in another, the answer is not
 * applied and shows the job as it is. DelayQ implements this; it may gain methods.
 */
public interface JobEdits {
  /** Cancels the job. */
  Edit cancel(String topic, String id);

  /** Has a waiting job run at this instant instead. */
  Edit move(String topic, String id, Instant runAt);

  /** Has a waiting job run this long from now instead. */
  Edit move(String topic, String id, Duration delay);

  /** Has the job run now. */
  Edit retry(String topic, String id);

  /** Erases the job. The answer has a job only if that is still there. */
  Edit delete(String topic, String id);
}
