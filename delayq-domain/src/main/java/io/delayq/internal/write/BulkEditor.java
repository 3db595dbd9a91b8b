package io.delayq.internal.write;

import static java.time.Duration.ofMillis;

import io.delayq.input.InvalidInputException;
import io.delayq.internal.debounce.Reruns;
import io.delayq.internal.follow.Followers;
import io.delayq.internal.loop.StoreClock;
import io.delayq.internal.query.Listing;
import io.delayq.internal.rules.Decision;
import io.delayq.internal.rules.Following;
import io.delayq.internal.rules.IdGenerator;
import io.delayq.internal.rules.JobView;
import io.delayq.internal.rules.Terms;
import io.delayq.internal.rules.Transition;
import io.delayq.internal.text.Times;
import io.delayq.internal.transition.Transitions;
import io.delayq.job.JobQuery;
import io.delayq.job.JobState;
import io.delayq.store.JobKey;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongSupplier;

/** Counts, redrives, moves or purges all the jobs that match a query, a batch at a time. */
public record BulkEditor(
    Listing listing,
    Transitions transitions,
    Followers followers,
    Reruns reruns,
    StoreClock clock,
    IdGenerator ids) {
  private static final int MOST_PASSES = 10;

  /** The same for a caller, under its name and within its scope. */
  public BulkEditor on(Terms terms) {
    return new BulkEditor(listing.on(terms), transitions, followers, reruns, clock, ids);
  }

  public long count(JobQuery query) {
    return listing.forEachBatch(query, clock.read(), List::size);
  }

  public long redrive(JobQuery query, Duration spread) {
    JobQuery matching = redrivable(query);
    long millis = Times.requireDuration("spread", spread).toMillis();
    long now = clock.read();
    long total = millis == 0 ? 0 : listing.forEachBatch(matching, now, List::size);
    AtomicLong taken = new AtomicLong();
    LongSupplier dueAt =
        () -> {
          long read = Math.min(taken.getAndIncrement(), Math.max(0, total - 1));
          // Dead jobs are read newest first, so each takes the last turn that is left.
          long turn = query.isRetrying() ? read : Math.max(0, total - 1 - read);
          double offset = (double) millis * (double) turn / (double) Math.max(1, total);
          return Times.saturatedAfter(now, ofMillis((long) offset));
        };
    long edit = ids.revision();
    // One for all, so that the jobs of a group keep the order that they had.
    long sequence = transitions.sequence().getAsLong();
    return listing.forEachBatch(matching, now, batch -> redrive(batch, edit, dueAt, sequence));
  }

  private static JobQuery redrivable(JobQuery query) {
    if (query.isRetrying()) {
      if (!query.state().orElse(JobState.DELAYED).isWaiting()) {
        throw new InvalidInputException(
            "state", "must be delayed or ready, or left out: only waiting jobs are retrying");
      }
      return query;
    }
    if (query.state().orElse(JobState.DEAD) != JobState.DEAD) {
      throw new InvalidInputException(
          "state", "must be dead, or left out: only dead jobs are redriven");
    }
    return query.state(JobState.DEAD);
  }

  private int redrive(List<JobView> batch, long edit, LongSupplier dueAt, long sequence) {
    List<Transition> steps = new ArrayList<>();
    int dueAlready = 0;
    for (JobView job : withFollowersMade(batch)) {
      // A retrying job is met again if its turn, or its next backoff, lies further down the lane.
      if (job.wasEditedBy(edit)) {
        continue;
      }
      Decision decision =
          job.isRetrying()
              ? Decision.reschedule(job, edit, dueAt.getAsLong())
              : Decision.retry(job, edit, dueAt.getAsLong(), () -> sequence);
      if (decision instanceof Decision.Write write) {
        steps.add(transitions.windowed(listing.terms().sign(write.transition())));
      } else if (((Decision.Leave) decision).asAsked()) {
        dueAlready++;
      }
    }
    return dueAlready + transitions.apply(steps).size();
  }

  public long purge(JobQuery query) {
    if (query.state().isEmpty()) {
      throw new InvalidInputException("state", "is missing; a purge erases the jobs of one state");
    }
    return erase(query);
  }

  /** Erases the matching jobs in passes, since one misses a job that starts or ends just then. */
  public long eraseAll(JobQuery query) {
    long erased = 0;
    for (int pass = 0; pass < MOST_PASSES; pass++) {
      long more = erase(query);
      erased += more;
      if (more == 0 && pass > 0) {
        break;
      }
    }
    return erased;
  }

  private long erase(JobQuery query) {
    return listing.forEachBatch(query, clock.read(), this::erase);
  }

  private int erase(List<JobView> batch) {
    reruns.withdraw(
        batch.stream()
            .filter(
                job ->
                    !job.state().isFinished() && (job.attempts() > 0 || job.debounce().isPresent()))
            .map(JobView::key)
            .toList());
    // Those that owe a follower go last, since a full store needs the room first.
    return transitions.erase(batch).size()
        + transitions
            .erase(withFollowersMade(batch.stream().filter(Following::isOwedBy).toList()))
            .size();
  }

  /** These jobs, of which those that owed a follower are read again once it has been made. */
  private List<JobView> withFollowersMade(List<JobView> jobs) {
    List<JobView> owing = jobs.stream().filter(Following::isOwedBy).toList();
    if (!followers.makeOwedBy(owing)) {
      return jobs;
    }
    Map<JobKey, JobView> paid =
        transitions.read(owing.stream().map(JobView::key).toList(), owing.get(0).now());
    return jobs.stream()
        .map(
            job ->
                Optional.ofNullable(paid.get(job.key()))
                    .filter(again -> isTheSameFinish(job, again))
                    .orElse(job))
        .toList();
  }

  private static boolean isTheSameFinish(JobView one, JobView other) {
    return one.incarnation().equals(other.incarnation())
        && one.state() == other.state()
        && one.finishedAt().equals(other.finishedAt());
  }

  /**
   * Gives the jobs that a topic's earlier window has put off their due times under its present one.
   */
  public void applyWindow(String topic) {
    listing.forEachBatch(
        JobQuery.on(topic).state(JobState.DELAYED),
        clock.read(),
        batch -> {
          List<Transition> steps = new ArrayList<>();
          for (JobView job : batch) {
            if (Decision.leaveWindow(job, ids.revision()) instanceof Decision.Write write) {
              Transition step = transitions.windowed(write.transition());
              if (step.next().dueAt() != job.status().dueAt()) {
                steps.add(step);
              }
            }
          }
          return transitions.apply(steps).size();
        });
  }
}
