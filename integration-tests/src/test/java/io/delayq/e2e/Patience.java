package io.delayq.e2e;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofMinutes;

import java.time.Duration;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;

/** How long these tests wait for anything: long enough that a busy machine fails none of them. */
public final class Patience {
  public static final Duration LIMIT = ofMinutes(2);

  private Patience() {}

  public static ConditionFactory await(String what) {
    return Awaitility.await(what).atMost(LIMIT).pollInSameThread().pollInterval(ofMillis(50));
  }
}
