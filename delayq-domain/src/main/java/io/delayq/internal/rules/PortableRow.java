package io.delayq.internal.rules;

import io.delayq.internal.codec.Progress;
import io.delayq.store.Bytes;
import io.delayq.store.Lane;
import io.delayq.store.Status;
import io.delayq.store.StoredJob;
import io.delayq.topic.TopicSettings;
import java.util.SplittableRandom;

/**
 * A job without what ties it to its store: its lease, its place, and the marks of recent writes.
 */
public final class PortableRow {
  /** A release stamps a revision, which the next store replaces. */
  private static final IdGenerator UNUSED = new IdGenerator(new SplittableRandom(0));

  private PortableRow() {}

  /** A running job gets its attempt back, and is ready. */
  public static StoredJob of(StoredJob stored, long now) {
    JobView job = JobView.of(Erasure.applied(JobView.of(stored, now)), now);
    Lane lane = stored.status().lane();
    if (lane.isLeased()) {
      job = new Lease(job, lane, TopicSettings.defaults(), UNUSED).released().after();
    }
    if (Line.isAside(job.status().sortAt()) || job.isParked()) {
      job = job.with(job.status().at(job.status().dueAt()));
    }
    return isKnownWhole(job) ? tidied(job) : job.stored();
  }

  /** Otherwise encoding it again would drop what a later release has added. */
  private static boolean isKnownWhole(JobView job) {
    Bytes progress = job.status().progress();
    return job.fault().isEmpty()
        && job.envelope().encode().equals(job.stored().envelope())
        && Progress.decode(progress).encode().equals(progress);
  }

  private static StoredJob tidied(JobView job) {
    Progress was = job.progress();
    Progress progress =
        Progress.restored(
                job.attempts(), was.failures(), was.lostInARow(), was.lastError(), was.history())
            .tied(none -> was.ties());
    Status status = job.status();
    return new StoredJob(
        job.key(),
        new Status(
            status.lane(),
            status.sortAt(),
            status.runAt(),
            status.dueAt(),
            status.attempts(),
            status.revision(),
            progress.encode()),
        job.stored().createdAt(),
        was.expiryCleared() ? job.envelope().withoutExpiry().encode() : job.stored().envelope(),
        job.stored().body());
  }
}
