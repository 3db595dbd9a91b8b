package io.delayq.internal.await;

import static java.util.Objects.requireNonNull;

import io.delayq.internal.loop.Moment;
import io.delayq.internal.rules.JobView;
import io.delayq.internal.rules.Terms;
import io.delayq.internal.rules.Transition;
import io.delayq.job.Job;
import io.delayq.store.JobKey;
import io.delayq.store.StoreException;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The callers who wait for jobs, and which of those jobs must be read again. Thread-safe. */
final class Waiters {
  private static final int MOST_WAITERS = 50_000;

  /** One waiting call. */
  static final class Waiter {
    final JobKey key;
    final Terms terms;
    final Moment deadline;
    final CompletableFuture<Optional<Job>> answer = new CompletableFuture<>();

    /** The job as it finished, in case it is gone or runs again by the time that it is read. */
    volatile @Nullable JobView finished;

    /** Whether the job is known to have existed. Only the loop touches this. */
    boolean hasBeenRead;

    Waiter(JobKey key, Terms terms, Moment deadline) {
      this.terms = terms;
      this.key = key;
      this.deadline = deadline;
    }
  }

  private final Map<JobKey, Set<Waiter>> byJob = new LinkedHashMap<>();
  private final NavigableMap<Moment, Set<Waiter>> byDeadline = new TreeMap<>();
  private final Set<JobKey> unread = new LinkedHashSet<>();
  private int count;

  void add(Waiter waiter) {
    synchronized (this) {
      if (count == MOST_WAITERS) {
        waiter.answer.completeExceptionally(
            new StoreException("this node is full of waiting calls"));
        return;
      }
      count++;
      byJob.computeIfAbsent(waiter.key, key -> new LinkedHashSet<>()).add(waiter);
      byDeadline.computeIfAbsent(waiter.deadline, moment -> new LinkedHashSet<>()).add(waiter);
      unread.add(waiter.key);
    }
    CompletionStage<?> answered = waiter.answer;
    answered.whenComplete((job, failure) -> remove(waiter));
  }

  private synchronized void remove(Waiter waiter) {
    count--;
    byJob.computeIfPresent(waiter.key, (key, some) -> without(waiter, some));
    byDeadline.computeIfPresent(waiter.deadline, (moment, some) -> without(waiter, some));
    if (!byJob.containsKey(waiter.key)) {
      unread.remove(waiter.key);
    }
  }

  private static @Nullable Set<Waiter> without(Waiter waiter, Set<Waiter> some) {
    return some.remove(waiter) && some.isEmpty() ? null : some;
  }

  synchronized boolean isEmpty() {
    return count == 0;
  }

  synchronized List<Waiter> all() {
    return byJob.values().stream().flatMap(Set::stream).toList();
  }

  /** Notes a step that finishes a job, and says whether anybody waits for that. */
  synchronized boolean noteFinished(Transition step) {
    Set<Waiter> some = byJob.get(step.key());
    if (some == null) {
      return false;
    }
    JobView job = step.after();
    some.forEach(waiter -> waiter.finished = job);
    unread.add(step.key());
    return true;
  }

  synchronized void markUnread(Predicate<JobKey> which) {
    byJob.keySet().stream().filter(which).forEach(unread::add);
  }

  /** Takes the waiters of so many jobs that are unread, or for which some wait is over. */
  synchronized List<Waiter> take(Moment now, int mostJobs) {
    byDeadline.headMap(now, true).values().stream()
        .flatMap(Set::stream)
        .limit(mostJobs)
        .forEach(waiter -> unread.add(waiter.key));
    List<JobKey> jobs = unread.stream().limit(mostJobs).toList();
    jobs.forEach(unread::remove);
    return jobs.stream().flatMap(job -> requireNonNull(byJob.get(job)).stream()).toList();
  }

  synchronized Optional<Moment> nextDeadline() {
    return Optional.ofNullable(byDeadline.firstEntry()).map(Map.Entry::getKey);
  }
}
