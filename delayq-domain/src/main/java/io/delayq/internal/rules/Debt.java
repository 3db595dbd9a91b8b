package io.delayq.internal.rules;

import io.delayq.internal.codec.BatchTally;
import io.delayq.internal.codec.FieldWriter;
import io.delayq.internal.codec.Fields;
import io.delayq.internal.codec.KeyField;
import io.delayq.internal.codec.Links;
import io.delayq.internal.text.Names;
import io.delayq.store.JobKey;
import io.delayq.store.Lane;
import io.delayq.store.TopicLane;
import io.delayq.topic.TopicSettings;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What may be left to do after a write to a job: to make its follower, count it in its batch, or
 * erase its body. It says where to look, and the job's row then says what is due.
 *
 * @param member its place in a batch
 * @param ifGone how it counts there if its row is gone
 */
public record Debt(JobKey job, Links.@Nullable Member member, BatchTally.Mark ifGone) {
  /** The lane of the intents that hold debts. */
  public static final TopicLane LANE = new TopicLane(Names.reserved("intents"), Lane.WORKER_HIGH);

  private static final int JOB = 1;
  private static final int MEMBER = 2;
  private static final int IF_GONE = 3;
  private static final List<BatchTally.Mark> ENDS =
      List.of(BatchTally.Mark.CANCELLED, BatchTally.Mark.DONE, BatchTally.Mark.DEAD);

  /** That of a job which is, or was last, in this lane. */
  public static Debt of(JobView job, Lane lane) {
    return new Debt(
        job.key(),
        job.envelope().links().member(),
        lane.isFinished() ? BatchTally.Mark.of(lane) : BatchTally.Mark.CANCELLED);
  }

  /** A batch must also hear of a finished job that is retried. */
  public static Optional<Debt> after(Transition step, TopicSettings topic) {
    boolean counts =
        step.job().envelope().links().member() != null
            && step.job().status().lane().isFinished() != step.next().lane().isFinished();

    return counts || Erasure.follows(step, topic) || Following.isOwedAfter(step)
        ? Optional.of(of(step.job(), step.next().lane()))
        : Optional.empty();
  }

  /** That of erasing or replacing a job. */
  public static Optional<Debt> afterRemoving(JobView job) {
    return job.envelope().links().member() == null
        ? Optional.empty()
        : Optional.of(of(job, job.status().lane()));
  }

  public FieldWriter encode() {
    return new FieldWriter()
        .nested(JOB, KeyField.encode(job))
        .nested(MEMBER, member == null ? null : member.encode())
        .numberUnlessZero(IF_GONE, ENDS.indexOf(ifGone));
  }

  public static Debt decode(Fields fields) {
    return new Debt(
        KeyField.decode(fields.require(JOB)),
        fields.find(MEMBER).map(Links.Member::decode).orElse(null),
        fields.choice(IF_GONE, ENDS));
  }
}
