package io.delayq.internal.follow;

import io.delayq.internal.loop.Retrier;
import io.delayq.internal.rules.Batch;
import io.delayq.internal.rules.JobView;
import io.delayq.internal.rules.Receipt;
import io.delayq.internal.rules.Terms;
import io.delayq.internal.transition.Transitions;
import io.delayq.job.Enqueued;
import io.delayq.job.EnqueuedBatch;
import io.delayq.store.Rows;
import java.util.List;
import java.util.Optional;

/**
 * Stores the follower of a {@link Batch}. That comes after the batch's jobs, so that no follower
 * ever waits for a job that a crash has kept from being stored.
 */
public record Batches(Rows rows, Transitions transitions, Followers followers, Retrier retrier) {
  /** The answer for a whole batch. */
  public record Answer(List<Enqueued> jobs, Enqueued then) implements EnqueuedBatch {}

  /** Takes the answers for the batch's jobs, and gives that for its follower. */
  public Enqueued storeFollower(Batch batch, List<Enqueued> answers, Terms terms) {
    List<JobView> stored = answers.stream().map(answer -> (JobView) answer.job()).toList();
    return retrier.untilAnswered(
        () -> transitions.incurring(batch.debts(stored), () -> round(batch, stored, terms)));
  }

  private Optional<Enqueued> round(Batch batch, List<JobView> stored, Terms terms) {
    long now = rows.now();
    JobView follower = transitions.windowed(batch.followerOf(stored, now, transitions.sequence()));
    Optional<Enqueued> created = Optional.of(new Receipt(follower, true));
    if (transitions.replace(null, follower)) {
      return created;
    }
    JobView found = transitions.read(List.of(follower.key()), now).get(follower.key());
    if (found == null) {
      return Optional.empty();
    }
    if (batch.follower().is(found)) {
      JobView earlierTry = batch.follower().asFound(found);
      transitions.announceReplaced(null, earlierTry);
      return Optional.of(new Receipt(earlierTry, true));
    }
    if (!batch.supersedes(found, stored) || !terms.see(found)) {
      return Optional.of(new Receipt(found, false));
    }
    return !followers.makeOwedBy(List.of(found)) && transitions.replace(found, follower)
        ? created
        : Optional.empty();
  }
}
