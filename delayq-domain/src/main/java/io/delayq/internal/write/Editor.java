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
import io.delayq.internal.rules.Transition;
import io.delayq.internal.text.Ids;
import io.delayq.internal.text.Names;
import io.delayq.internal.transition.Transitions;
import io.delayq.job.Edit;
import io.delayq.job.Enqueued;
import io.delayq.job.Job;
import io.delayq.job.NewJob;
import io.delayq.store.JobKey;
import io.delayq.store.Rows;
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
  private record Result(boolean applied, Optional<Job> job, boolean wasRunning) implements Edit {}

  /** Checks the names that a caller gave. */
  public static JobKey key(String topic, String id) {
    return new JobKey(Names.requireName("topic", topic), Ids.encode(Ids.require("id", id)));
  }

  /** Whoever sees a job finished can find its follower. */
  public Optional<JobView> find(JobKey key) {
    Optional<JobView> job = read(key);
    return followers.tryToMakeOwedBy(job.stream().toList()) ? read(key) : job;
  }

  public Edit cancel(JobKey key) {
    return edit(key, Decision::cancel);
  }

  public Edit retry(JobKey key) {
    return edit(key, (job, edit) -> Decision.retry(job, edit, transitions.sequence()));
  }

  public Edit move(JobKey key, LongUnaryOperator runAtFromNow) {
    return edit(key, (job, edit) -> Decision.move(job, edit, runAtFromNow));
  }

  private Edit edit(JobKey key, BiFunction<JobView, Long, Decision> rule) {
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
          if (job == null) {
            return Optional.of(new Result(false, Optional.empty(), false));
          }
          if (job.wasEditedBy(edit)) {
            Transition stored = requireNonNull(tried.get());
            transitions.announce(stored);
            return Optional.of(new Result(true, Optional.of(job), stored.endsALease()));
          }
          lostReply.requireUnedited(job);
          Decision decision = rule.apply(job, edit);
          if (decision instanceof Decision.Write write) {
            Transition step = transitions.windowed(write.transition());
            tried.set(step);
            if (followers.makeOwedBy(List.of(job))
                || !lostReply.write(job, () -> !transitions.apply(List.of(step)).isEmpty())) {
              return Optional.empty();
            }
            if (step.finishes() && found.rerun() != null) {
              reruns.withdraw(found.rerun());
            }
            return Optional.of(new Result(true, Optional.of(step.after()), step.endsALease()));
          }
          boolean asAsked = ((Decision.Leave) decision).asAsked();
          return Optional.of(
              new Result(asAsked, Optional.of(job), asAsked && job.progress().marks().revoked()));
        });
  }

  public Enqueued replace(NewJob job, long aboutNow) {
    if (job.id().isEmpty()) {
      throw new InvalidInputException("id", "is missing; replace needs it to find the job");
    }
    if (job.debounce().isPresent()) {
      throw new InvalidInputException(
          "debounce", "cannot go with a replace, which aborts a running job; enqueue it");
    }
    return retrier.untilAnswered(new Replacement(new PreparedJob(job, aboutNow, ids))::round);
  }

  private final class Replacement {
    private final PreparedJob prepared;
    private @Nullable JobView old;
    private @Nullable JobView sent;
    private final LostReply lostReply = new LostReply();

    Replacement(PreparedJob prepared) {
      this.prepared = prepared;
    }

    Optional<Enqueued> round() {
      if (sent != null) {
        rows.confirm(prepared.key());
      }
      Occupants occupants = Occupants.read(rows, prepared.key(), false);
      Optional<JobView> found = Optional.ofNullable(occupants.job());
      if (sent != null && found.filter(prepared::is).isPresent()) {
        transitions.announceReplaced(old, sent);
        return answer(sent, occupants);
      }
      // Ours may have been stored and then replaced, and must not come back.
      lostReply.requireSame(found.orElse(null));
      OptionalLong outranking = reruns.sequenceToOutrank(occupants.rerun());
      if (outranking.isEmpty() || followers.makeOwedBy(found.stream().toList())) {
        return Optional.empty();
      }
      old = found.orElse(null);
      JobView job =
          transitions.windowed(
              prepared.at(occupants.now(), transitions.sequence(), outranking.getAsLong()));
      sent = job;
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
  public boolean delete(JobKey key) {
    AtomicReference<JobView> tried = new AtomicReference<>();
    retrier.untilAnswered(
        () -> {
          Occupants found = Occupants.read(rows, key, false);
          if (tried.get() == null && found.areUnsettled()) {
            reruns.settle(List.of(key));
            return Optional.empty();
          }
          JobView job = found.job();
          if (job == null
              || (tried.get() != null && !LostReply.sameIncarnation(job, tried.get()))) {
            Optional.ofNullable(tried.get())
                .ifPresent(gone -> transitions.announceReplaced(gone, null));
            return Optional.of(key);
          }
          if (!mayRemove(found)) {
            return Optional.empty();
          }
          tried.set(job);
          return transitions.erase(List.of(job)).stream().findAny();
        });

    return tried.get() != null;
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
