package io.delayq.internal.rules;

import io.delayq.internal.codec.Progress;
import io.delayq.internal.text.Times;
import io.delayq.job.Window;
import io.delayq.store.Status;
import io.delayq.topic.TopicSettings;
import java.time.Instant;
import java.util.Optional;

/** Keeps jobs to their windows. */
public final class Windows {
  private Windows() {}

  /** Whether the job's window, or else its topic's, lets no attempt start at this time. */
  public static boolean areClosed(JobView job, TopicSettings topic, long time) {
    Window window = Defaults.window(job, topic);
    return window != null && !window.contains(Instant.ofEpochMilli(time));
  }

  /** A new job, put off to its window's next opening if it would be due outside. */
  public static JobView applied(JobView job, TopicSettings topic) {
    return putOff(job, job.status(), topic, job.now()).map(job::with).orElse(job);
  }

  /** Likewise a step that has a job wait. */
  public static Transition applied(Transition step, TopicSettings topic, long now) {
    return putOff(step.job(), step.next(), topic, now)
        .map(next -> new Transition(step.job(), step.actor(), next))
        .orElse(step);
  }

  private static Optional<Status> putOff(JobView job, Status next, TopicSettings topic, long now) {
    Window window = Defaults.window(job, topic);
    if (window == null || !Lanes.isWaiting(next.lane()) || job.fault().isPresent()) {
      return Optional.empty();
    }
    JobView waiting = job.with(next);
    long due = Math.max(next.dueAt(), now);
    // A job that would wait past its expiry comes back just then, to be buried.
    long latest = waiting.expiresAt().map(expiry -> expiry.toEpochMilli() + 1).orElse(Times.LAST);
    long dueAt = Math.min(Math.min(latest, Times.LAST), firstStart(waiting, window, due));
    if (dueAt <= due) {
      return Optional.empty();
    }
    Progress progress =
        waiting.progress().tied(ties -> ties.putOffFrom(Instant.ofEpochMilli(next.dueAt())));
    return Optional.of(
        new Status(
            next.lane(),
            Parking.placeOf(job.envelope(), dueAt),
            next.runAt(),
            dueAt,
            next.attempts(),
            next.revision(),
            progress.encode()));
  }

  /** A spread that is longer than the window wraps round, and so fills it. */
  private static long firstStart(JobView job, Window window, long due) {
    Instant opening = window.firstOpen(Instant.ofEpochMilli(due));
    if (opening.toEpochMilli() == due) {
      return due;
    }
    Instant spread =
        opening.plusMillis(Spread.of(job.key(), job.envelope()) % window.length().toMillis());
    // A change of the clocks can make the window shorter.
    return (window.contains(spread) ? spread : opening).toEpochMilli();
  }
}
