package io.delayq.spring;

import io.delayq.job.Enqueued;
import io.delayq.job.NewJob;
import io.delayq.job.Producer;
import java.time.Duration;

/**
 * The {@link Producer} that an application injects. What it writes commits or rolls back with the
 * current transaction, and is stored at once if there is none. DelayQ implements this; it may gain
 * methods.
 */
public interface Jobs extends Producer {
  /**
   * A job with this payload, to add to and then enqueue. A {@code String} or {@code byte[]} is the
   * body as it is, and any other object is written as JSON.
   */
  NewJob job(String topic, Object payload);

  /** Enqueues a job with this payload, to run now. */
  default Enqueued enqueue(String topic, Object payload) {
    return enqueue(job(topic, payload));
  }

  /** Enqueues a job with this payload, to run after the delay. */
  default Enqueued enqueue(String topic, Object payload, Duration delay) {
    return enqueue(job(topic, payload).after(delay));
  }
}
