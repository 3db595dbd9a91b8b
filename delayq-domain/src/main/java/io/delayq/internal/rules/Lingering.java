package io.delayq.internal.rules;

import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;

import io.delayq.internal.codec.Links;
import io.delayq.store.StoredJob;
import java.time.Duration;

/**
 * Any node may make a schedule's job, a follower or a debounced job's next run, and only the job's
 * own row keeps a slower node from making it again. So such a job stays for a while after its
 * finish, whatever its retention. So does a batch's job, which may finish before its follower is
 * stored.
 */
public final class Lingering {
  /** A node that took longer than this from reading a job's source to making it starts again. */
  public static final Duration LONGEST_MAKING = ofSeconds(10);

  private static final long LEAST_RETENTION = ofMinutes(1).toMillis();

  private Lingering() {}

  public static boolean appliesTo(JobView job) {
    Links links = job.envelope().links();
    return links.follows() != null
        || links.member() != null
        || links.awaited() != null
        || job.debounce().isPresent()
        || ScheduledJobs.isOne(job);
  }

  /** Whether a finished job is too young to go, if this applies to it. */
  public static boolean isRecent(StoredJob job, long now) {
    return now - job.status().sortAt() < LEAST_RETENTION;
  }
}
