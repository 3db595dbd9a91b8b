package io.delayq.access;

import java.time.Instant;
import java.util.Optional;
import java.util.OptionalLong;

/** One change that somebody made. DelayQ implements this; it may gain methods. */
public interface AuditEntry {
  /** What was done. Later releases may add values. */
  enum Action {
    /** A topic's settings were changed. */
    CONFIGURE_TOPIC,
    /** A topic was erased. */
    DELETE_TOPIC,
    /** Jobs were redriven. */
    REDRIVE,
    /** Jobs were purged. */
    PURGE,
    /** A group's settings were changed. */
    CONFIGURE_GROUP,
    /** A group was erased. */
    DELETE_GROUP,
    /** A schedule was made or changed. */
    SAVE_SCHEDULE,
    /** A schedule was run out of turn. */
    RUN_SCHEDULE,
    /** A schedule was removed. */
    DELETE_SCHEDULE,
    /** A signing key was made or replaced. */
    SAVE_KEY,
    /** A signing key was removed. */
    DELETE_KEY,
    /** A token was made. */
    CREATE_TOKEN,
    /** A token was revoked. */
    REVOKE_TOKEN
  }

  /** When it began, by the store's clock. */
  Instant at();

  /** The name of whoever did it, if the call had one. */
  Optional<String> by();

  /** What was done. */
  Action action();

  /** The topic that it concerned, if any. */
  Optional<String> topic();

  /** The name of the group, schedule, key or token; or the settings changed, or the jobs chosen. */
  Optional<String> target();

  /** How many jobs it changed. Empty if it changes none, is still under way, or was cut short. */
  OptionalLong count();
}
