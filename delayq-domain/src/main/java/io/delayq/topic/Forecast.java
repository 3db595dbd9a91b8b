package io.delayq.topic;

import java.time.Instant;
import java.util.List;
import java.util.Map;

/** When delayed jobs fall due, step by step. DelayQ implements this; it may gain methods. */
public interface Forecast {
  /** The store's time when counting began. Jobs that were due by then are not counted. */
  Instant countedAt();

  /**
   * When the first step begins: {@link #countedAt}, rounded down to whole steps since 1970, or to
   * midnight.
   */
  Instant start();

  /**
   * A count for each step, by the topic's name. Counting stops at 100,000 for each, and a topic
   * with only zeros is left out.
   */
  Map<String, List<Long>> counts();

  /** When each step begins. Days differ in length where the clocks change. */
  default List<Instant> starts() {
    throw new UnsupportedOperationException(getClass().getName() + " does not tell its steps");
  }

  /**
   * As {@link #counts}, for the jobs that schedules are yet to make: one for each instant of a
   * schedule that is not paused.
   */
  default Map<String, List<Long>> scheduled() {
    return Map.of();
  }

  /**
   * False if a schedule has more instants than were counted, so that its later ones are missing.
   */
  default boolean scheduledExact() {
    return true;
  }
}
