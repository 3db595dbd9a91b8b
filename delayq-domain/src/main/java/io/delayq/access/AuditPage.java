package io.delayq.access;

import java.util.List;
import java.util.Optional;

/** Some entries of the audit. DelayQ implements this; it may gain methods. */
public interface AuditPage {
  /**
   * The entries, newest first. Under a scope there may be fewer than were asked for, although more
   * follow.
   */
  List<AuditEntry> entries();

  /** The cursor for the next page, unless this is the last. */
  Optional<String> next();
}
