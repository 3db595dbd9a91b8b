package io.delayq.internal.pull;

import static java.util.Objects.requireNonNull;

import io.delayq.handler.Outcome;
import io.delayq.input.InvalidInputException;
import io.delayq.internal.loop.Retrier;
import io.delayq.internal.loop.StoreClock;
import io.delayq.internal.rules.JobView;
import io.delayq.internal.rules.Lease;
import io.delayq.internal.rules.Transition;
import io.delayq.internal.text.Ids;
import io.delayq.internal.transition.Transitions;
import io.delayq.pull.LeaseStatus;
import io.delayq.pull.Settlement;
import io.delayq.store.JobKey;
import io.delayq.store.Lane;
import io.delayq.store.Rows;
import io.delayq.store.StoredJob;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Stores the outcomes that pull workers report. Reporting one again changes nothing. */
public record Settler(
    Rows rows,
    Transitions transitions,
    Lease.Factory leases,
    Retrier retrier,
    StoreClock clock,
    String nodeName) {
  private static final int MAX_BATCH = 1000;

  List<LeaseStatus> settle(String topic, List<Settlement> settlements) {
    if (settlements.size() > MAX_BATCH) {
      throw InvalidInputException.tooLarge("jobs", settlements.size(), MAX_BATCH, "entries");
    }
    List<Pending> all = settlements.stream().map(each -> new Pending(topic, each)).toList();
    retrier.untilTrue(() -> round(all.stream().filter(each -> each.status == null).toList()));
    return all.stream().map(each -> requireNonNull(each.status)).toList();
  }

  private boolean round(List<Pending> open) {
    Map<JobKey, StoredJob> found =
        rows.findWithoutBodies(open.stream().map(each -> each.key).collect(Collectors.toSet()));
    long now = clock.read();
    Map<JobKey, Pending> writers = new LinkedHashMap<>();
    for (Pending each : open) {
      if (!writers.containsKey(each.key) && each.decide(found.get(each.key), now)) {
        writers.put(each.key, each);
      }
    }
    transitions
        .apply(writers.values().stream().map(each -> requireNonNull(each.sent)).toList())
        .forEach(key -> requireNonNull(writers.get(key)).written());
    return open.stream().allMatch(each -> each.status != null);
  }

  private final class Pending {
    final JobKey key;
    final @Nullable PullToken token;
    final Outcome outcome;
    @Nullable Transition sent;
    @Nullable LeaseStatus status;

    Pending(String topic, Settlement settlement) {
      this.key = new JobKey(topic, Ids.encode(settlement.id()));
      this.token = PullToken.parse(settlement.leaseToken()).orElse(null);
      this.outcome = settlement.outcome();
    }

    void written() {
      boolean taken = !requireNonNull(sent).job().isFromALaterRelease();
      status = taken ? LeaseStatus.ACCEPTED : LeaseStatus.LEASE_LOST;
    }

    /** Either finds the answer, or prepares a write and returns true. */
    boolean decide(@Nullable StoredJob job, long now) {
      if (job == null || token == null) {
        // Even if its own write erased the job: a rival's would have left the same nothing.
        status = PullToken.refusalFor(job);
        return false;
      }
      JobView view = JobView.withoutBody(job, now);
      if (token.holds(job)) {
        Lease lease = leases.on(view, Lane.WORKER_LEASED);
        Lease.Report report = new Lease.Report(nodeName, Math.min(now, token.startedAt()), now);
        sent =
            view.isFromALaterRelease() ? lease.leftToANewerNode(now) : lease.ended(outcome, report);
        return true;
      }
      boolean repeated = view.progress().records(token.revision(), outcome.kind());
      status = repeated ? LeaseStatus.ACCEPTED : PullToken.refusalFor(job);
      if (repeated && sent != null) {
        transitions.announce(sent);
      }
      return false;
    }
  }
}
