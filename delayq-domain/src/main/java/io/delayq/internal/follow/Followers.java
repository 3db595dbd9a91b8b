package io.delayq.internal.follow;

import static java.util.Objects.requireNonNull;

import io.delayq.internal.codec.BatchTally;
import io.delayq.internal.codec.Links;
import io.delayq.internal.loop.Loops;
import io.delayq.internal.loop.Moment;
import io.delayq.internal.reserved.IntentReplayer;
import io.delayq.internal.rules.Batch;
import io.delayq.internal.rules.Debt;
import io.delayq.internal.rules.Erasure;
import io.delayq.internal.rules.Following;
import io.delayq.internal.rules.IdGenerator;
import io.delayq.internal.rules.JobView;
import io.delayq.internal.rules.Lingering;
import io.delayq.internal.rules.Transition;
import io.delayq.internal.settings.TopicSettingsStore;
import io.delayq.internal.transition.Transitions;
import io.delayq.store.JobKey;
import io.delayq.store.Rows;
import io.delayq.store.StoreException;
import io.delayq.topic.TopicSettings;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.LongSupplier;
import java.util.stream.Stream;

/**
 * Settles {@link Debt}s: makes the followers that finished jobs owe, counts batches' jobs, and
 * erases bodies. Any node may do so at any time, and doing it twice changes nothing.
 *
 * @param storedSettings asked for a topic's {@code onDead}, of which this node may not have heard
 *     yet
 */
public record Followers(
    Rows rows,
    Transitions transitions,
    Function<String, TopicSettings> storedSettings,
    Loops loops,
    IdGenerator ids) {
  /** An envelope that holds followers may have 64 KiB. */
  private static final int BATCH = 250;

  /** How to settle the debts that are left behind. */
  public IntentReplayer.Kind<Debt> intents() {
    return new IntentReplayer.Kind<>("debts", Debt.LANE, Debt::decode, this::settle);
  }

  /** Makes the followers that these jobs owe, if any do, and says whether any did. */
  public boolean makeOwedBy(Collection<JobView> jobs) {
    List<Debt> debts =
        jobs.stream()
            .filter(Following::isOwedBy)
            .map(job -> Debt.of(job, job.status().lane()))
            .toList();
    settle(debts);
    return !debts.isEmpty();
  }

  /** The same for a reader, who must get an answer from a store that takes no writes, too. */
  public boolean tryToMakeOwedBy(Collection<JobView> jobs) {
    try {
      return makeOwedBy(jobs);
    } catch (StoreException leftToItsIntent) {
      return false;
    }
  }

  /** Returns those that met a lock or a rival, and must be tried again. */
  Set<Debt> settle(List<Debt> debts) {
    Set<Debt> unsettled = new HashSet<>();
    for (int from = 0; from < debts.size(); from += BATCH) {
      unsettled.addAll(settleBatch(debts.subList(from, Math.min(debts.size(), from + BATCH))));
    }
    return unsettled;
  }

  private List<Debt> settleBatch(List<Debt> debts) {
    Moment deadline = loops.now().plus(Lingering.LONGEST_MAKING);
    // In this order, so that a rival who has seen newer jobs either comes later or voids our write.
    Map<JobKey, JobView> awaiting =
        read(
            debts.stream().map(Debt::member).filter(Objects::nonNull).map(Links.Member::follower),
            0);
    Map<JobKey, JobView> jobs = read(debts.stream().map(Debt::job), 0);
    // Read last, since a batch's delay must not count from before the finish of its last job.
    long now = rows.now();
    Stream.of(awaiting, jobs).forEach(read -> read.replaceAll((key, job) -> job.seenAt(now)));

    List<JobView> owing = jobs.values().stream().filter(Following::isOwedBy).toList();
    List<Transition> counts = count(debts, awaiting, jobs);
    // A failover must not forget a finish and keep what came of it.
    if (!owing.isEmpty() || !counts.isEmpty()) {
      rows.confirmAll(jobs.keySet());
    }
    Set<JobKey> open = new HashSet<>();
    counts.forEach(step -> open.add(step.key()));
    owing.forEach(job -> open.add(job.key()));
    Stream.concat(awaiting.values().stream(), jobs.values().stream())
        .filter(JobView::isFromALaterRelease)
        .forEach(job -> open.add(job.key()));
    open.removeAll(applyAndConfirm(counts));
    List<JobView> toErase = jobs.values().stream().filter(Erasure::isOwedBy).toList();
    Set<JobKey> erased = transitions.eraseBodies(toErase);
    if (!owing.isEmpty()) {
      open.removeAll(applyAndConfirm(make(owing, now, deadline)));
    }
    toErase.stream().map(JobView::key).filter(key -> !erased.contains(key)).forEach(open::add);
    return debts.stream()
        .filter(
            debt ->
                open.contains(debt.job())
                    || (debt.member() != null && open.contains(debt.member().follower())))
        .toList();
  }

  /** A follower is written even if its tally stays the same, which voids a rival's older view. */
  private List<Transition> count(
      List<Debt> debts, Map<JobKey, JobView> awaiting, Map<JobKey, JobView> jobs) {
    Map<JobKey, BatchTally> tallies = new LinkedHashMap<>();
    for (Debt debt : debts) {
      Links.Member place = debt.member();
      JobView follower = place == null ? null : awaiting.get(place.follower());
      if (place != null && follower != null && Batch.isAwaited(place, follower)) {
        BatchTally stored = requireNonNull(follower.progress().ties().tally());
        BatchTally tally = tallies.getOrDefault(follower.key(), stored);
        tallies.put(follower.key(), Batch.counting(tally, debt, jobs.get(debt.job())));
      }
    }
    List<Transition> steps = new ArrayList<>();
    tallies.forEach(
        (key, tally) ->
            steps.add(
                transitions.windowed(
                    Batch.counted(requireNonNull(awaiting.get(key)), tally, ids.revision()))));
    return steps;
  }

  /** Stores their followers, and returns the steps by which they say so. */
  private List<Transition> make(List<JobView> owing, long now, Moment deadline) {
    Map<String, TopicSettings> topics = new HashMap<>();
    LongSupplier sequence = transitions.sequence();
    Map<JobKey, JobView> followers = new LinkedHashMap<>();
    Map<JobKey, JobKey> followerOf = new HashMap<>();
    for (JobView job : owing) {
      Following.of(job, () -> topics.computeIfAbsent(job.topic(), storedSettings), ids)
          .ifPresent(
              follower -> {
                followerOf.put(job.key(), follower.key());
                followers.computeIfAbsent(
                    follower.key(), key -> transitions.windowed(follower.at(now, sequence)));
              });
    }
    if (loops.now().isAfter(deadline)) {
      return List.of();
    }
    Set<JobKey> locked = new LinkedHashSet<>(followers.keySet());
    locked.removeAll(
        followers.isEmpty() ? Set.of() : transitions.insert(followers.values(), false));
    locked.removeAll(read(locked.stream(), now).keySet());
    return owing.stream()
        .filter(job -> !locked.contains(followerOf.get(job.key())))
        // A node that can read the topic's settings may find an onDead there.
        .filter(
            job ->
                followerOf.containsKey(job.key())
                    || !TopicSettingsStore.areUnreadable(requireNonNull(topics.get(job.topic()))))
        .map(job -> Following.paid(job, followerOf.get(job.key()), ids.revision()))
        .toList();
  }

  /** Their intents are erased next. */
  private Set<JobKey> applyAndConfirm(List<Transition> steps) {
    Set<JobKey> applied = steps.isEmpty() ? Set.of() : transitions.apply(steps);
    if (!applied.isEmpty()) {
      rows.confirmAll(applied);
    }
    return applied;
  }

  private Map<JobKey, JobView> read(Stream<JobKey> keys, long now) {
    return transitions.read(keys.distinct().toList(), now);
  }
}
