package io.delayq.internal.write;

import static java.util.Objects.requireNonNull;

import io.delayq.input.InvalidInputException;
import io.delayq.internal.debounce.Debouncer;
import io.delayq.internal.debounce.Occupants;
import io.delayq.internal.debounce.Reruns;
import io.delayq.internal.follow.Batches;
import io.delayq.internal.follow.Followers;
import io.delayq.internal.loop.Retrier;
import io.delayq.internal.rules.Decision;
import io.delayq.internal.rules.IdGenerator;
import io.delayq.internal.rules.JobView;
import io.delayq.internal.rules.PreparedJob;
import io.delayq.internal.rules.Receipt;
import io.delayq.internal.rules.Terms;
import io.delayq.internal.rules.Transition;
import io.delayq.internal.text.Ids;
import io.delayq.internal.text.Names;
import io.delayq.internal.transition.Transitions;
import io.delayq.job.Edit;
import io.delayq.job.Enqueued;
import io.delayq.job.NewJob;
import io.delayq.store.JobKey;
import io.delayq.store.Rows;
import io.delayq.store.StoredJob;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BiFunction;
import java.util.function.LongUnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads and changes jobs on the caller's thread: read, decide, compare-and-set. */
public record Editor(
    Rows rows,
    Transitions transitions,
    Followers followers,
    Batches batches,
    Reruns reruns,
    Debouncer debouncer,
    Retrier retrier,
    IdGenerator ids) {

  /** Checks the names that a caller gave. */
  public static JobKey key(String topic, String id) {
    return new JobKey(Names.requireName("topic", topic), Ids.encode(Ids.require("id", id)));
  }

  /** Whoever sees a job finished can find its follower. */
  public Optional<JobView> find(JobKey key) {
    Optional<JobView> job = read(key);
    return followers.tryToMakeOwedBy(job.stream().toList()) ? read(key) : job;
  }

  public Edit cancel(JobKey key, Terms terms) {
    return edit(key, terms, Decision::cancel);
  }

  public Edit retry(JobKey key, Terms terms) {
    return edit(key, terms, (job, edit) -> Decision.retry(job, edit, transitions.sequence()));
  }

  public Edit move(JobKey key, Terms terms, LongUnaryOperator runAtFromNow) {
    return edit(key, terms, (job, edit) -> Decision.move(job, edit, runAtFromNow));
  }

  private Edit edit(JobKey key, Terms terms, BiFunction<JobView, Long, Decision> rule) {
    long edit = ids.revision();
    AtomicReference<Transition> tried = new AtomicReference<>();
    LostReply lostReply = new LostReply();
    return retrier.untilAnswered(
        () -> {
          Occupants found = Occupants.read(rows, key, true);
          if (found.areUnsettled()) {
            reruns.settle(List.of(key));
            return Optional.empty();
          }
          JobView job = found.job();
          lostReply.requireSame(job);
          if (job == null || !terms.see(job)) {
            return Optional.of(Edited.NO_JOB);
          }
          if (job.wasEditedBy(edit)) {
            Transition stored = requireNonNull(tried.get());
            transitions.announce(stored.asFoundIn(job));
            return Optional.of(new Edited(true, Optional.of(job), stored.endsALease()));
          }
          lostReply.requireUnedited(job);
          if (!terms.allowTheStateOf(job)) {
            return Optional.of(new Edited(false, Optional.of(job), false));
          }
          Decision decision = rule.apply(job, edit);
          if (decision instanceof Decision.Write write) {
            Transition step = transitions.windowed(terms.sign(write.transition()));
            tried.set(step);
            if (followers.makeOwedBy(List.of(job))
                || !lostReply.write(job, () -> !transitions.apply(List.of(step)).isEmpty())) {
              return Optional.empty();
            }
            if (step.finishes() && found.rerun() != null) {
              reruns.withdraw(found.rerun());
            }
            return Optional.of(new Edited(true, Optional.of(step.after()), step.endsALease()));
          }
          boolean asAsked = ((Decision.Leave) decision).asAsked();
          return Optional.of(
              new Edited(asAsked, Optional.of(job), asAsked && job.progress().marks().revoked()));
        });
  }

  /** A job that the caller does not see stays, and is the answer. */
  public Enqueued replace(NewJob job, Terms terms, long aboutNow) {
    if (job.id().isEmpty()) {
      throw new InvalidInputException("id", "is missing; replace needs it to find the job");
    }
    if (job.debounce().isPresent()) {
      throw new InvalidInputException(
          "debounce", "cannot go with a replace, which aborts a running job; enqueue it");
    }
    return retrier.untilAnswered(new Replacing(new PreparedJob(job, aboutNow, ids), terms)::round);
  }

  private final class Replacing {
    private final PreparedJob prepared;
    private final Terms terms;
    private @Nullable JobView old;
    private boolean sent;
    private final LostReply lostReply = new LostReply();

    Replacing(PreparedJob prepared, Terms terms) {
      this.terms = terms;
      this.prepared = prepared;
    }

    Optional<Enqueued> round() {
      if (sent) {
        rows.confirm(prepared.key());
      }
      Occupants occupants = Occupants.read(rows, prepared.key(), false);
      Optional<JobView> found = Optional.ofNullable(occupants.job());
      if (found.filter(prepared::is).isPresent()) {
        JobView stored = prepared.asFound(found.get());
        transitions.announceReplaced(old, stored);
        return answer(stored, occupants);
      }
      // Ours may have been stored and then replaced, and must not come back.
      lostReply.requireSame(found.orElse(null));
      if (found.filter(job -> !terms.see(job)).isPresent()) {
        return Optional.of(new Receipt(found.get(), false));
      }
      OptionalLong outranking = reruns.sequenceToOutrank(occupants.rerun());
      if (outranking.isEmpty() || followers.makeOwedBy(found.stream().toList())) {
        return Optional.empty();
      }
      old = found.orElse(null);
      JobView job =
          transitions.windowed(
              prepared.at(occupants.now(), transitions.sequence(), outranking.getAsLong()));
      sent = true;
      return lostReply.write(old, () -> transitions.replace(old, job))
          ? answer(job, occupants)
          : Optional.empty();
    }

    /** A rerun goes only now, or a replace that failed half-way would have lost its call. */
    private Optional<Enqueued> answer(JobView stored, Occupants found) {
      if (found.rerun() != null) {
        reruns.settle(List.of(prepared.key()));
      }
      return Optional.of(new Receipt(stored, old == null));
    }
  }

  /** Erases the incarnation that it first finds, and never one that has taken its place. */
  public Edit delete(JobKey key, Terms terms) {
    return retrier.untilAnswered(new Deleting(key, terms)::round);
  }

  private final class Deleting {
    private final JobKey key;
    private final Terms terms;
    private final long edit = ids.revision();
    private final LostReply lostCancel = new LostReply();
    private @Nullable JobView beforeCancel;
    private @Nullable JobView tried;

    Deleting(JobKey key, Terms terms) {
      this.key = key;
      this.terms = terms;
    }

    Optional<Edit> round() {
      Occupants found = Occupants.read(rows, key, terms.ifState() != null);
      JobView job = found.job();
      lostCancel.requireSame(job);
      if (tried != null && !LostReply.sameIncarnation(job, tried)) {
        transitions.announceReplaced(tried, null);
        return Optional.of(Edited.erased(tried));
      }
      if (found.areUnsettled()) {
        reruns.settle(List.of(key));
        return Optional.empty();
      }
      if (job == null || !terms.see(job)) {
        return Optional.of(Edited.NO_JOB);
      }
      boolean begun = job.wasEditedBy(edit);
      if (!begun && !terms.allowTheStateOf(job)) {
        return Optional.of(new Edited(false, Optional.of(job), false));
      }
      if (terms.ifState() != null
          && found.rerun() != null
          && Decision.cancel(job, edit) instanceof Decision.Write cancel) {
        cancelFirst(job, terms.sign(cancel.transition()), found.rerun());
        return Optional.empty();
      }
      tried = begun ? requireNonNull(beforeCancel) : job;
      return mayRemove(found) && !transitions.erase(List.of(job)).isEmpty()
          ? Optional.of(Edited.erased(tried))
          : Optional.empty();
    }

    /**
     * The rerun must stay if the job leaves its state, and must not take the place of an erased
     * job. A cancel is the one write that both tests the state and makes the rerun spent.
     */
    private void cancelFirst(JobView job, Transition cancel, StoredJob rerun) {
      beforeCancel = job;
      if (lostCancel.write(job, () -> !transitions.apply(List.of(cancel)).isEmpty())) {
        tried = job;
        reruns.withdraw(rerun);
      }
    }
  }

  /** Drops the job's rerun and makes the follower that it owes. If not, it must be read again. */
  private boolean mayRemove(Occupants found) {
    return (found.rerun() == null || reruns.withdraw(found.rerun()))
        && !followers.makeOwedBy(Stream.ofNullable(found.job()).toList());
  }

  private Optional<JobView> read(JobKey key) {
    return retrier.untilAnswered(
        () ->
            Optional.of(
                Optional.ofNullable(rows.find(Set.of(key)).get(key))
                    .map(stored -> JobView.of(stored, rows.now()))));
  }
}
