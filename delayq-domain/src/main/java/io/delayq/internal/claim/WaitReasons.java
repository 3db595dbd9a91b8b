package io.delayq.internal.claim;

import io.delayq.internal.breaker.OutageStore;
import io.delayq.internal.group.GroupEntry;
import io.delayq.internal.group.GroupId;
import io.delayq.internal.group.GroupLedger;
import io.delayq.internal.group.GroupState;
import io.delayq.internal.group.GroupStates;
import io.delayq.internal.limit.Limits;
import io.delayq.internal.loop.Retrier;
import io.delayq.internal.rules.Batch;
import io.delayq.internal.rules.JobView;
import io.delayq.internal.rules.TopicHost;
import io.delayq.internal.rules.Windows;
import io.delayq.internal.settings.TopicSettingsCache;
import io.delayq.internal.text.Ids;
import io.delayq.job.Job;
import io.delayq.job.JobState;
import io.delayq.job.WaitingFor;
import io.delayq.store.Browsing;
import io.delayq.store.JobKey;
import io.delayq.topic.TopicSettings;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Works out why a job waits. It asks the store only about a job's group, breaker and limits. */
public record WaitReasons(
    Browsing store,
    GroupStates groups,
    TopicSettingsCache settings,
    OutageStore outages,
    Limits limits,
    Retrier retrier) {
  private static final class Waiting extends JobView {
    private final WaitingFor reason;
    private final @Nullable JobKey blocker;

    Waiting(JobView job, WaitingFor reason, @Nullable JobKey blocker) {
      super(job);
      this.reason = reason;
      this.blocker = blocker;
    }

    @Override
    public Optional<WaitingFor> waitingFor() {
      return Optional.of(reason);
    }

    @Override
    public Optional<String> blockedBy() {
      return Optional.ofNullable(blocker).map(key -> Ids.decode(key.id()));
    }
  }

  /** The job, with its reason if more than its due time holds it. */
  public Job explain(JobView job) {
    if (Batch.holdsBack(job)) {
      return new Waiting(job, WaitingFor.BATCH, null);
    }
    Instant due = job.progress().ties().dueButForWindow();
    if (job.state() == JobState.DELAYED && due != null && due.toEpochMilli() <= job.now()) {
      return new Waiting(job, WaitingFor.WINDOW, null);
    }
    return job.state() == JobState.READY
        ? retrier.untilAnswered(() -> Optional.of(withReason(job)))
        : job;
  }

  /** Of several reasons, the one that is likely to last longest. */
  private Waiting withReason(JobView job) {
    TopicSettings topic = settings.of(job.topic());
    if (topic.isPaused()) {
      return new Waiting(job, WaitingFor.TOPIC_PAUSED, null);
    }
    Optional<GroupState> group = GroupId.of(job).map(groups::read);
    if (group.filter(state -> state.own().isPaused()).isPresent()) {
      return new Waiting(job, WaitingFor.GROUP_PAUSED, null);
    }
    if (Windows.areClosed(job, topic, job.now())) {
      return new Waiting(job, WaitingFor.WINDOW, null);
    }
    if (topic.breaker().isPresent() && outages.find(TopicHost.of(job)).isPresent()) {
      return new Waiting(job, WaitingFor.HOST_DOWN, null);
    }
    return group
        .filter(state -> job.isParked())
        .flatMap(state -> inItsGroup(job, state))
        .orElseGet(
            () ->
                new Waiting(
                    job,
                    limits.areReached(job.stored().lane(), job.now())
                        ? WaitingFor.TOPIC_LIMIT
                        : WaitingFor.WORKER,
                    null));
  }

  private Optional<Waiting> inItsGroup(JobView job, GroupState state) {
    GroupLedger ledger = state.ledger();
    List<JobKey> running =
        groups.jobsIn(Stream.of(ledger), job.now()).values().stream()
            .filter(state::isUnderWay)
            .map(JobView::key)
            .sorted()
            .toList();
    if (state.isOrdered()) {
      Optional<JobKey> earlier =
          running.stream()
              .findFirst()
              .or(() -> firstIn(ledger.group()))
              .filter(first -> !first.equals(job.key()));
      if (earlier.isPresent()) {
        return Optional.of(new Waiting(job, WaitingFor.EARLIER_JOB, earlier.get()));
      }
    }
    boolean limited =
        running.size() >= state.concurrency()
            || ledger.book().at(job.now(), state.rate()).usedUntil() > job.now();
    return limited ? Optional.of(new Waiting(job, WaitingFor.GROUP_LIMIT, null)) : Optional.empty();
  }

  private Optional<JobKey> firstIn(GroupId group) {
    return store.scan(GroupEntry.all(group), 1).stream()
        .findFirst()
        .map(row -> GroupEntry.read(group.topic(), row).job().key());
  }
}
