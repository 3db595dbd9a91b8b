package io.delayq.access;

/**
 * Who changed settings, schedules, keys and tokens, and who redrove or erased jobs in bulk, in the
 * last 90 days. DelayQ implements this; it may gain methods.
 */
public interface Audit {
  /** The newest entries, at most so many, from 1 to 1,000. */
  AuditPage list(int limit);

  /** The page that follows the one that gave this cursor. */
  AuditPage list(int limit, String after);
}
