package io.delayq.job;

import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.OptionalInt;

/** One ended attempt in a job's history. DelayQ implements this; it may gain methods. */
public interface Attempt {
  /** How an attempt ended. */
  enum Ending {
    /** It succeeded. */
    DONE,
    /** It ended in a failure that its holder reported. */
    FAILED,
    /** Its holder went silent, so nothing but its number is known. */
    LEASE_LOST
  }

  /** Counted from 1, and from 1 again after a finished job is retried. */
  int number();

  /** How the attempt ended. */
  Ending ending();

  /** When it started, by the store's clock. */
  Optional<Instant> startedAt();

  /** How long it took. */
  Optional<Duration> duration();

  /** The node that ran it. */
  Optional<String> node();

  /** The status of a delivery's reply. */
  OptionalInt httpStatus();

  /** The start of a delivery's reply, or the result that a handler or a worker gave. */
  Optional<String> reply();

  /** Why it failed. */
  Optional<String> error();
}
