package io.delayq.job;

import io.delayq.internal.text.Durations;
import io.delayq.internal.text.Times;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Has many enqueues of one id end in one run, with the newest content. Immutable.
 *
 * <p>A call for an id whose job is waiting gives that job its content and starts its delay again. A
 * running job is left to finish, and one more run follows it.
 */
public final class Debounce {
  private static final Debounce UNTIL_QUIET = new Debounce(null);

  private final @Nullable Duration maxWait;

  private Debounce(@Nullable Duration maxWait) {
    this.maxWait = maxWait;
  }

  /** Runs the job only once the calls have paused for its delay. */
  public static Debounce untilQuiet() {
    return UNTIL_QUIET;
  }

  /**
   * Also runs it this long after the first call that it has absorbed, if the calls do not pause.
   */
  public static Debounce maxWait(Duration longest) {
    return new Debounce(Times.requirePositive("maxWait", longest));
  }

  /** How long calls can put the job off, if there is a limit. */
  public Optional<Duration> maxWait() {
    return Optional.ofNullable(maxWait);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Debounce that && Objects.equals(maxWait, that.maxWait);
  }

  @Override
  public int hashCode() {
    return Objects.hashCode(maxWait);
  }

  @Override
  public String toString() {
    return "Debounce[" + maxWait().map(Durations::format).orElse("until quiet") + "]";
  }
}
