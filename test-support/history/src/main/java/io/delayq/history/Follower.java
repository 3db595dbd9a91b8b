package io.delayq.history;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * A follower as its producer describes it. {@link Followers#describe} makes one.
 *
 * @param label what each job that is made from it carries, and no other
 */
public record Follower(
    String label,
    Duration delay,
    @Nullable String group,
    @Nullable Follower then,
    @Nullable Follower onDead) {
  @Override
  public String toString() {
    return label + " after " + delay.toMillis() + " ms";
  }
}
