package io.delayq.schedule;

import io.delayq.job.Job;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** A schedule as the store held it at one moment. DelayQ implements this; it may gain methods. */
public interface SavedSchedule {
  /** What was saved. */
  Schedule schedule();

  /**
   * Its next five instants, or fewer as its years run out. For a paused one, those that it would
   * have if resumed now.
   */
  List<Instant> next();

  /** Whether the save that returned this made a new schedule. False from any other call. */
  boolean created();

  /** Its latest job, without the body, while that is retained. */
  default Optional<Job> lastJob() {
    return Optional.empty();
  }

  /** Whether the save, update or preview that returned this made or changed the schedule. */
  default boolean changed() {
    return created();
  }
}
