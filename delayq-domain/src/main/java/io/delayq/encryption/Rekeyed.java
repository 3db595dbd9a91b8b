package io.delayq.encryption;

import java.util.Set;

/** What a {@link Encryption#rekey} did. DelayQ implements this; it may gain methods. */
public interface Rekeyed {
  /** How many jobs, schedules and settings it has written with the first key. */
  long rewritten();

  /** How many were running or changing all the while. Another run will get them. */
  long busy();

  /** How many it could not read, and has left as they were: damaged, or of a missing key. */
  long unreadable();

  /** The ids of the keys that it met and lacks. */
  Set<String> missingKeys();
}
