package io.delayq.internal.rules;

import static java.time.Duration.ofSeconds;

import io.delayq.job.Job;
import io.delayq.job.Window;
import io.delayq.retry.RetryPolicy;
import io.delayq.store.Lane;
import io.delayq.topic.TopicSettings;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What applies where a job says nothing: its topic's settings, and then the built-in ones. */
public final class Defaults {
  private static final Duration DELIVERY_TIMEOUT = ofSeconds(20);

  private Defaults() {}

  static RetryPolicy retry(Job job, TopicSettings topic) {
    return job.retry().or(topic::retry).orElse(RetryPolicy.defaults());
  }

  static Optional<Duration> timeout(Job job, TopicSettings topic) {
    return job.timeout().or(topic::timeout).or(() -> job.delivery().map(call -> DELIVERY_TIMEOUT));
  }

  static @Nullable Window window(JobView job, TopicSettings topic) {
    Window own = job.envelope().when().window();
    return own != null ? own : topic.window().orElse(null);
  }

  /** How long the jobs of a finished lane are kept. */
  public static Duration retention(Lane finished, TopicSettings topic) {
    return finished == Lane.DEAD ? topic.deadRetention() : topic.retention();
  }
}
