package io.delayq.chaos;

import java.util.List;
import java.util.concurrent.ThreadLocalRandom;

/** The topics of a drill. */
final class Topics {
  static final String DELIVERED = "delivered";
  static final String PULLED = "pulled";

  /** Pulled too, under a limit on concurrency. */
  static final String NARROW = "narrow";

  static final int NARROW_CONCURRENCY = 4;

  /** A third of the jobs that are delivered or pulled have one of so many groups. */
  static final int GROUPS = 30;

  /** That of a group of pulled jobs. The groups of delivered ones are ordered. */
  static final int GROUP_CONCURRENCY = 2;

  static final List<String> ALL = List.of(DELIVERED, PULLED, NARROW);

  private Topics() {}

  /** The first of those in three cases of four. */
  static String deliveredOrPulled() {
    return ThreadLocalRandom.current().nextInt(4) == 0 ? PULLED : DELIVERED;
  }
}
