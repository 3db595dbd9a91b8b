package io.delayq.http.internal.metrics;

import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What one node did in five seconds, in all topics together. Immutable. */
public final class Step {
  /** How long a step lasts. */
  public static final Duration LENGTH = Duration.ofSeconds(5);

  private final long enqueued;
  private final long done;
  private final long failed;
  private final @Nullable Duration medianLateness;
  private final @Nullable Duration p99Lateness;

  Step(long enqueued, long done, long failed, Quantiles lateness) {
    this.enqueued = enqueued;
    this.done = done;
    this.failed = failed;
    this.medianLateness = lateness.percentile(50).orElse(null);
    this.p99Lateness = lateness.percentile(99).orElse(null);
  }

  /** How many jobs it made. */
  public long enqueued() {
    return enqueued;
  }

  /** How many jobs were done. */
  public long done() {
    return done;
  }

  /** How many attempts failed. */
  public long failed() {
    return failed;
  }

  /** The median lateness of the attempts that began, if any did. It is up to 5% too high. */
  public Optional<Duration> medianLateness() {
    return Optional.ofNullable(medianLateness);
  }

  /** As {@link #medianLateness}, for the 99th percentile. */
  public Optional<Duration> p99Lateness() {
    return Optional.ofNullable(p99Lateness);
  }
}
