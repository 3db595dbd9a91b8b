package io.delayq.internal.rules;

import io.delayq.internal.codec.Progress;
import java.time.Duration;
import java.util.Optional;

/** From when an attempt counts as late. */
public final class Lateness {
  private Lateness() {}

  /** That of the attempt on a leased job which starts at this time, if it can be known. */
  public static Optional<Duration> of(JobView job, long startedAt) {
    if (job.progress().lostInARow() > 0) {
      // Its due time is still that of the lost attempt, which may have run for hours.
      return Optional.empty();
    }
    return Optional.of(Duration.ofMillis(Math.max(0, startedAt - dueSince(job))));
  }

  private static long dueSince(JobView job) {
    long due = wasAskedToWait(job.progress()) ? job.status().dueAt() : job.status().runAt();
    long created = job.stored().createdAt();
    // Nobody could start it before it existed. But a schedule's job is DelayQ's to make in time.
    return due < created && !ScheduledJobs.isOne(job) ? created : due;
  }

  /**
   * If not, only the engine has moved its due time, as for want of a thread, and that is lateness.
   */
  private static boolean wasAskedToWait(Progress progress) {
    return progress.failures() > 0
        || progress.marks().release() != 0
        || progress.marks().edit() != 0
        || progress.ties().dueButForWindow() != null;
  }
}
