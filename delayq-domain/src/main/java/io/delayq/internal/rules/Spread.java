package io.delayq.internal.rules;

import io.delayq.internal.codec.Envelope;
import io.delayq.internal.text.Digests;
import io.delayq.internal.text.Times;
import io.delayq.store.JobKey;
import java.time.Duration;

/** A job's offset within its spread. It is the same each time, on every node. */
final class Spread {
  private Spread() {}

  /** In milliseconds, and zero for a job with no spread. */
  static long of(JobKey key, Envelope envelope) {
    Duration spread = envelope.when().spread();
    if (spread == null) {
      return 0;
    }
    String seed = ScheduledJobs.scheduleOf(key, envelope).orElse(key.topic() + "/" + key.id());
    return Math.floorMod(Digests.of(seed).getLeastSignificantBits(), spread.toMillis());
  }

  /** This time, later by the offset. */
  static long after(long time, JobKey key, Envelope envelope) {
    return Math.min(Times.LAST, time + of(key, envelope));
  }
}
