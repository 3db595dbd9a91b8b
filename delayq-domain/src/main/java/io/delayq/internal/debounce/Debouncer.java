package io.delayq.internal.debounce;

import io.delayq.internal.follow.Followers;
import io.delayq.internal.loop.Retrier;
import io.delayq.internal.reserved.ReservedRows;
import io.delayq.internal.rules.Debouncing;
import io.delayq.internal.rules.IdGenerator;
import io.delayq.internal.rules.JobView;
import io.delayq.internal.rules.PreparedJob;
import io.delayq.internal.rules.Receipt;
import io.delayq.internal.rules.Terms;
import io.delayq.internal.transition.Transitions;
import io.delayq.internal.wakeup.Notifier;
import io.delayq.job.Enqueued;
import io.delayq.store.Rows;
import io.delayq.store.StoredJob;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Stores a debounced call: in the place of its id's job, or behind it if that is running.
 *
 * @param joined whether the rows are those of a caller's transaction
 */
public record Debouncer(
    Rows rows,
    Transitions transitions,
    Reruns reruns,
    Followers followers,
    Notifier notifier,
    Retrier retrier,
    IdGenerator ids,
    boolean joined) {
  /** Blocks until it is stored. A job that the caller does not see stays, and is the answer. */
  public Enqueued store(PreparedJob call, Terms terms) {
    return retrier.untilAnswered(new Call(call, terms)::round);
  }

  private final class Call {
    private final PreparedJob call;
    private final Terms terms;

    /** The answer if the last write was made. One whose reply is lost may simply be made again. */
    private @Nullable Enqueued sent;

    Call(PreparedJob call, Terms terms) {
      this.terms = terms;
      this.call = call;
    }

    Optional<Enqueued> round() {
      Occupants found = Occupants.read(rows, call.key(), false);
      JobView current = found.job();
      if (sent != null && current != null && call.is(current)) {
        rows.confirm(call.key());
        JobView stored = call.asFound(current);
        transitions.announceReplaced(null, stored);
        return Optional.of(new Receipt(stored, sent.created()));
      }
      if (found.areUnsettled()) {
        reruns.settle(List.of(call.key()));
        return Optional.empty();
      }
      if (current != null && !terms.see(current)) {
        return Optional.of(new Receipt(current, false));
      }
      if (current != null && (current.status().lane().isLeased() || found.rerun() != null)) {
        return storeBehind(current, found.rerun());
      }
      if (followers.makeOwedBy(Stream.ofNullable(current).toList())) {
        return Optional.empty();
      }
      JobView next = next(current, found.now(), 0);
      sent = new Receipt(next, Debouncing.makesAJob(current));
      return transitions.replace(current, next) ? Optional.of(sent) : Optional.empty();
    }

    private Optional<Enqueued> storeBehind(JobView running, @Nullable StoredJob old) {
      JobView pending =
          ReservedRows.read(rows, Stream.ofNullable(old).toList(), row -> Rerun.read(row, 0))
              .stream()
              .filter(rerun -> !rerun.isSpentBy(running))
              .map(Rerun::job)
              .findFirst()
              .orElse(running);
      JobView next = next(pending, running.now(), running.envelope().sequence() + 1);
      StoredJob row =
          Rerun.rowOf(next.with(next.status().revised(ids.revision())), running, joined);
      sent = new Receipt(next, false);
      if (old == null ? rows.insert(List.of(row)).isEmpty() : !rows.replace(old.version(), row)) {
        return Optional.empty();
      }
      // The job may have ended just now, and its holder have found no rerun.
      notifier.rerunStored(call.key());
      return Optional.of(sent);
    }

    private JobView next(@Nullable JobView pending, long now, long leastSequence) {
      // Only a group's order needs the store's finer clock.
      long sequence =
          call.hasGroup() ? transitions.sequence().getAsLong() : ids.sequence(now * 1000);
      return transitions.windowed(
          Debouncing.next(call, pending, now, Math.max(sequence, leastSequence)));
    }
  }
}
