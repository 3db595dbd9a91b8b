package io.delayq.internal.write;

import static java.util.Objects.requireNonNull;

import io.delayq.internal.loop.PendingWrite;
import io.delayq.internal.rules.JobView;
import io.delayq.internal.rules.PreparedJob;
import io.delayq.internal.rules.Receipt;
import io.delayq.internal.transition.Transitions;
import io.delayq.job.Enqueued;
import io.delayq.job.Job;
import io.delayq.store.JobKey;
import io.delayq.store.Rows;
import io.delayq.store.StoredJob;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** One job that a caller wants stored, and the answer that it gets. */
final class PendingInsert extends PendingWrite {

  final CompletableFuture<Enqueued> answer = new CompletableFuture<>();

  private final PreparedJob prepared;
  private final boolean alone;
  private boolean answered;

  /**
   * A job of a group keeps the place that its first try gave it, so that a batch stays in order.
   */
  private @Nullable JobView inItsGroup;

  /** The store's time, which lies between these two. */
  record Time(long earliest, long latest) {
    static Time exactly(long now) {
      return new Time(now, now);
    }
  }

  /**
   * @param alone whether it is its call's only job
   */
  PendingInsert(PreparedJob prepared, boolean alone) {
    super(prepared.size());
    this.prepared = prepared;
    this.alone = alone;
  }

  boolean hasGroup() {
    return prepared.hasGroup();
  }

  boolean cameAlone() {
    return alone;
  }

  /** Stores and answers a batch. Returns those whose id is held by a job that cannot be seen. */
  static List<PendingInsert> write(
      List<PendingInsert> pending, Rows rows, Transitions transitions, Time now) {
    // A batch that failed half-way comes again, and what it had answered may be gone by now.
    List<PendingInsert> batch = pending.stream().filter(each -> !each.answered).toList();
    Map<JobKey, JobView> firsts = new LinkedHashMap<>();
    LongSupplier sequence = transitions.sequence();
    batch.forEach(
        each ->
            firsts.computeIfAbsent(
                each.prepared.key(), key -> each.at(now, sequence, transitions)));
    boolean generated = batch.stream().allMatch(each -> each.prepared.hasGeneratedId());
    Set<JobKey> inserted = transitions.insert(firsts.values(), generated);

    List<PendingInsert> taken = new ArrayList<>();
    for (PendingInsert each : batch) {
      JobView job = requireNonNull(firsts.get(each.prepared.key()));
      if (inserted.contains(job.key()) && each.prepared.is(job)) {
        each.answerWith(job);
      } else {
        taken.add(each);
      }
    }
    return answerFromStore(taken, rows, transitions, now.earliest);
  }

  /** A delay must not fall short, and a job without one must be ready at once. */
  private JobView at(Time now, LongSupplier sequence, Transitions transitions) {
    if (inItsGroup != null) {
      return inItsGroup;
    }
    JobView job =
        transitions.windowed(
            prepared.at(prepared.hasDelay() ? now.latest : now.earliest, sequence));
    inItsGroup = hasGroup() ? job : null;
    return job;
  }

  private static List<PendingInsert> answerFromStore(
      List<PendingInsert> taken, Rows rows, Transitions transitions, long now) {
    Map<JobKey, StoredJob> found = new HashMap<>(find(taken, false, rows::findWithoutBodies));
    found.putAll(find(taken, true, rows::find));
    List<PendingInsert> unseen = new ArrayList<>();
    for (PendingInsert each : taken) {
      StoredJob stored = found.get(each.prepared.key());
      if (stored == null) {
        unseen.add(each);
        continue;
      }
      JobView job = each.view(stored, Math.max(now, stored.createdAt()));
      if (each.prepared.is(job)) {
        transitions.announceReplaced(null, job);
      }
      each.answerWith(job);
    }
    return unseen;
  }

  /** A job that an earlier try of this stored has the body that the caller gave. */
  private JobView view(StoredJob found, long now) {
    if (alone) {
      return JobView.of(found, now);
    }
    JobView job = JobView.withoutBody(found, now);
    return prepared.is(job) ? prepared.asFound(job) : job;
  }

  /** Only a job that came alone is read with its body. */
  private static Map<JobKey, StoredJob> find(
      List<PendingInsert> batch,
      boolean bodies,
      Function<Set<JobKey>, Map<JobKey, StoredJob>> finder) {
    Set<JobKey> keys = new LinkedHashSet<>();
    batch.stream()
        .filter(each -> each.alone == bodies)
        .forEach(each -> keys.add(each.prepared.key()));
    return keys.isEmpty() ? Map.of() : finder.apply(keys);
  }

  private void answerWith(Job job) {
    answered = true;
    answer.complete(new Receipt(job, prepared.is(job)));
  }

  @Override
  protected void giveUp(RuntimeException cause) {
    answer.completeExceptionally(cause);
  }
}
