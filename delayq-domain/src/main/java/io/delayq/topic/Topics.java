package io.delayq.topic;

import io.delayq.job.JobQuery;
import io.delayq.job.JobState;
import java.time.Duration;
import java.time.ZoneId;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * Settings, counts and bulk changes. DelayQ implements this; it may gain methods.
 *
 * <p>A bulk change works in batches on the calling thread, through every job that its query
 * matches, so a query with a limit or a cursor is refused. After a failure it can simply be run
 * again.
 */
public interface Topics {
  /** Every topic that has a job or a setting, by name. */
  List<Topic> list();

  /** The same, but it spares the store the search for {@link Topic#retrying} jobs. */
  default List<Topic> listWithoutRetrying() {
    return list();
  }

  /** One topic. Topics need no creating, so an unused one has the defaults and no jobs. */
  Topic get(String name);

  /**
   * How many delayed jobs of each topic fall due in the present step and those that follow.
   *
   * @param steps 1 to 1,000
   */
  Forecast forecast(Duration step, int steps);

  /**
   * The same for today and the days that follow, from midnight to midnight in a zone.
   *
   * @param days 1 to 1,000
   */
  default Forecast forecastDays(ZoneId zone, int days) {
    throw new UnsupportedOperationException(getClass().getName() + " cannot forecast by days");
  }

  /**
   * Changes the settings, which every node then applies within one poll interval.
   *
   * @param change gets the stored settings, and is called again if another caller came first
   */
  Topic configure(String name, UnaryOperator<TopicSettings> change);

  /** Refuses or answers as {@link #configure} would, and stores nothing. */
  default Topic preview(String name, UnaryOperator<TopicSettings> change) {
    throw new UnsupportedOperationException(getClass().getName() + " cannot preview a change");
  }

  /** How many jobs match, exactly: what a redrive or a purge would touch. */
  long count(JobQuery query);

  /**
   * Retries the matching jobs that are dead now, oldest first, and returns how many. If the query
   * asks for {@link JobQuery#retrying} jobs, it takes those instead, soonest first, and they keep
   * their attempts and their expiry.
   *
   * @param spread they fall due evenly over this time; zero for all at once
   */
  long redrive(JobQuery query, Duration spread);

  /** Erases the matching jobs and returns how many. The query must name a state. */
  long purge(JobQuery query);

  /** Erases the matching jobs, in whatever state, and returns how many. */
  default long purgeAll(JobQuery query) {
    return Stream.of(JobState.values())
        .filter(state -> query.state().orElse(state) == state)
        .mapToLong(state -> purge(query.state(state)))
        .sum();
  }

  /**
   * Erases a topic's jobs, then its groups' settings and its own, and returns how many jobs.
   * Schedules that make jobs for it stay.
   */
  default long delete(String name) {
    throw new UnsupportedOperationException(getClass().getName() + " cannot erase a topic");
  }
}
