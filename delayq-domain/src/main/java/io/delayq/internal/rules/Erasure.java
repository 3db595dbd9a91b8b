package io.delayq.internal.rules;

import io.delayq.internal.codec.Ties;
import io.delayq.store.Bytes;
import io.delayq.store.Lane;
import io.delayq.store.StoredJob;
import io.delayq.topic.TopicSettings;

/**
 * A topic's {@code eraseBody}. The write that finishes a job marks it, and from then on nobody is
 * shown its content. Its row is rewritten right afterwards, as a {@link Debt}, so that outcomes
 * stay small writes which even a full store takes.
 */
public final class Erasure {
  private Erasure() {}

  public static Transition marked(Transition step, TopicSettings topic) {
    return follows(step, topic) ? step.tied(Ties::erasingBody) : step;
  }

  static boolean follows(Transition step, TopicSettings topic) {
    return topic.erasesBody() && step.finishes() && step.next().lane() == Lane.DONE;
  }

  /** Whether the job is marked, and its row has not been rewritten. */
  public static boolean isOwedBy(JobView job) {
    return job.isBodyErased()
        && job.fault().isEmpty()
        && !job.envelope().withoutContent().encode().equals(job.stored().envelope());
  }

  /**
   * The row as it must be kept. Its revision stays, since nothing that a writer relies on changes.
   */
  public static StoredJob applied(JobView job) {
    StoredJob row = job.stored();
    return isOwedBy(job)
        ? new StoredJob(
            row.key(),
            row.status(),
            row.createdAt(),
            job.envelope().withoutContent().encode(),
            Bytes.EMPTY)
        : row;
  }
}
