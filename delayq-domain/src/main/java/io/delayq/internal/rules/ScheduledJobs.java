package io.delayq.internal.rules;

import io.delayq.internal.codec.Envelope;
import io.delayq.internal.text.Instants;
import io.delayq.internal.text.Names;
import io.delayq.store.JobKey;
import io.delayq.store.Lane;
import io.delayq.store.StoredJob;
import io.delayq.store.TopicLane;
import java.time.Instant;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * The jobs that schedules make. Their ids keep an instant from getting two, so they must linger.
 */
public final class ScheduledJobs {
  /** The lane of the schedules themselves, ordered by their next instants. */
  public static final TopicLane SCHEDULES =
      new TopicLane(Names.reserved("schedules"), Lane.WORKER_NORMAL);

  private static final Pattern ID =
      Pattern.compile(".+@\\d{4}-\\d\\d-\\d\\dT\\d\\d:\\d\\d:\\d\\d\\.\\d{3}Z");

  private ScheduledJobs() {}

  public static String id(String schedule, long instant) {
    return schedule + "@" + Instants.format(Instant.ofEpochMilli(instant));
  }

  public static boolean isOne(JobView job) {
    return scheduleOf(job.key(), job.envelope()).isPresent();
  }

  /** The name of the schedule that made the job, if one did. */
  static Optional<String> scheduleOf(JobKey key, Envelope envelope) {
    return hasTheirId(key) && !envelope.lookalike()
        ? Optional.of(key.id().substring(0, key.id().lastIndexOf('@')))
        : Optional.empty();
  }

  static boolean hasTheirId(JobKey key) {
    return key.id().endsWith("Z") && ID.matcher(key.id()).matches();
  }

  /**
   * Whether a finished job must stay whatever its retention: some schedule has yet to move past it,
   * or a slower node may be about to make it too.
   */
  public static boolean mustStay(StoredJob job, long now, long earliestSchedule) {
    return hasTheirId(job.key())
        && isOne(JobView.withoutBody(job, now))
        && (earliestSchedule <= job.createdAt() || Lingering.isRecent(job, now));
  }
}
