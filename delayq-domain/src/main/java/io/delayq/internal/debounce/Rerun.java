package io.delayq.internal.debounce;

import io.delayq.internal.codec.Envelope;
import io.delayq.internal.codec.FieldWriter;
import io.delayq.internal.codec.Fields;
import io.delayq.internal.codec.KeyField;
import io.delayq.internal.loop.Fullness;
import io.delayq.internal.rules.JobView;
import io.delayq.internal.rules.Lanes;
import io.delayq.internal.rules.Parking;
import io.delayq.internal.text.Digests;
import io.delayq.internal.text.Names;
import io.delayq.store.Bytes;
import io.delayq.store.JobKey;
import io.delayq.store.Lane;
import io.delayq.store.Status;
import io.delayq.store.StoredJob;
import io.delayq.store.TopicLane;
import io.delayq.store.Version;
import org.jspecify.annotations.Nullable;

/**
 * The run that is to follow a running job. The job's own row belongs to its holder until the lease
 * is over, so the newest call waits in a row of its own, and takes the job's place then.
 *
 * @param behind the incarnation of the job that was running
 * @param joined whether a caller's transaction wrote it, so that it counts from a later commit
 */
public record Rerun(Version version, JobView job, String behind, boolean joined) {
  /** The lane of all of them, in the order of their due times. */
  public static final TopicLane LANE = new TopicLane(Names.reserved("reruns"), Lane.WORKER_NORMAL);

  private static final int VERSION = 1;
  private static final int JOB = 1;
  private static final int ENVELOPE = 2;
  private static final int JOINED = 3;
  private static final int BEHIND = 4;

  /** The key of the row that would hold this job's. */
  public static JobKey keyOf(JobKey job) {
    return new JobKey(
        LANE.topic(), Fullness.BEFORE_NEW_JOBS + Digests.hexOf(job.topic() + "/" + job.id()));
  }

  static StoredJob rowOf(JobView next, JobView running, boolean joined) {
    StoredJob job = next.stored();
    Bytes about =
        FieldWriter.versioned(VERSION)
            .nested(JOB, KeyField.encode(job.key()))
            .bytes(ENVELOPE, job.envelope())
            .numberUnlessZero(JOINED, joined ? 1 : 0)
            .text(BEHIND, running.incarnation().toString())
            .toBytes();
    Status status = placed(job.status(), LANE.lane(), job.status().dueAt());
    return new StoredJob(keyOf(job.key()), status, job.createdAt(), about, job.body());
  }

  /** Its job has a body only if the row was read with that. */
  public static Rerun read(StoredJob row, long now) {
    return Fields.decode(
        row.envelope(),
        VERSION,
        fields -> {
          Bytes stored = fields.require(ENVELOPE).asBytes();
          Envelope envelope = Envelope.decode(stored);
          long place = Parking.placeOf(envelope, row.status().dueAt());
          StoredJob job =
              new StoredJob(
                  KeyField.decode(fields.require(JOB)),
                  placed(row.status(), Lanes.waiting(envelope), place),
                  row.createdAt(),
                  stored,
                  row.body());
          return new Rerun(
              row.version(),
              JobView.of(job, now),
              fields.require(BEHIND).asText(),
              fields.number(JOINED) != 0);
        });
  }

  private static Status placed(Status was, Lane lane, long sortAt) {
    return new Status(lane, sortAt, was.runAt(), was.dueAt(), 0, was.revision(), was.progress());
  }

  /**
   * Whether it must not run: it has taken the job's place, or a cancel or a newer call came since.
   */
  public boolean isSpentBy(@Nullable JobView current) {
    return current != null
        && (current.status().lane() == Lane.CANCELLED
            || current.incarnation().equals(job.incarnation())
            || (!joined
                && current.envelope().when().outdatesCalls()
                && current.envelope().sequence() >= job.envelope().sequence()));
  }

  /**
   * Whether that job is to keep its place for now. A lease that has ended may still have a holder,
   * which is about to renew it.
   */
  boolean waitsFor(@Nullable JobView current) {
    return current != null && (current.status().lane().isLeased() || waitsForTheFinishOf(current));
  }

  /**
   * A plain enqueue may have found the id free, after retention erased the job that ran. It was
   * accepted too, so it runs first.
   */
  public boolean waitsForTheFinishOf(JobView current) {
    return !joined
        && !current.state().isFinished()
        && !current.envelope().when().outdatesCalls()
        && !current.incarnation().toString().equals(behind);
  }
}
