package io.delayq.chaos;

import java.util.List;

/** The topics of a drill. */
final class Topics {
  static final String DELIVERED = "delivered";
  static final String PULLED = "pulled";

  /** Pulled too, under a limit on concurrency. */
  static final String NARROW = "narrow";

  static final int NARROW_CONCURRENCY = 4;
  static final List<String> ALL = List.of(DELIVERED, PULLED, NARROW);

  private Topics() {}
}
