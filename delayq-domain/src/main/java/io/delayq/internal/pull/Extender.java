package io.delayq.internal.pull;

import io.delayq.internal.limit.Booking;
import io.delayq.internal.limit.Limits;
import io.delayq.internal.loop.Retrier;
import io.delayq.internal.loop.StoreClock;
import io.delayq.internal.rules.JobView;
import io.delayq.internal.rules.Lease;
import io.delayq.internal.rules.Transition;
import io.delayq.internal.text.Times;
import io.delayq.internal.transition.Transitions;
import io.delayq.pull.Extension;
import io.delayq.pull.LeaseStatus;
import io.delayq.store.JobKey;
import io.delayq.store.Lane;
import io.delayq.store.Rows;
import io.delayq.store.StoredJob;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Moves the ends of the leases that pull workers hold. */
public record Extender(
    Rows rows,
    Transitions transitions,
    Lease.Factory leases,
    Limits limits,
    Retrier retrier,
    StoreClock clock) {
  private static final Extension LOST = new Extended(LeaseStatus.LEASE_LOST, Optional.empty());

  private record Extended(LeaseStatus status, Optional<Instant> leaseExpiresAt)
      implements Extension {}

  Extension extend(JobKey key, String leaseToken, Duration length) {
    PullToken token = PullToken.parse(leaseToken).orElse(null);
    return retrier.untilAnswered(() -> round(key, token, length));
  }

  private Optional<Extension> round(JobKey key, @Nullable PullToken token, Duration length) {
    StoredJob job = rows.findWithoutBodies(Set.of(key)).get(key);
    if (job == null || token == null || !token.holds(job)) {
      return Optional.of(new Extended(PullToken.refusalFor(job), Optional.empty()));
    }
    long now = clock.read();
    Lease lease = leases.on(JobView.withoutBody(job, now), Lane.WORKER_LEASED);
    if (lease.job().isFromALaterRelease()) {
      transitions.apply(List.of(lease.leftToANewerNode(now)));
      return Optional.of(LOST);
    }
    Transition step = lease.extended(Times.saturatedAfter(now, length), token.startedAt());
    // The slot of an ended lease may have gone to a delivery.
    boolean needsSlot = job.status().sortAt() <= now && limits.limitsConcurrency(key.topic());
    List<Booking> slot = needsSlot ? List.of(Booking.ofASlot(job.lane())) : List.of();
    limits.acquire(slot, Duration.ZERO);
    if (needsSlot && slot.get(0).jobs() == 0) {
      return limits.hasFreeSlot(job.lane()) ? Optional.empty() : Optional.of(LOST);
    }
    boolean applied = !transitions.apply(List.of(step)).isEmpty();
    limits.release(slot);
    if (!applied) {
      return Optional.empty();
    }
    long end = step.next().sortAt();
    return Optional.of(
        end > now
            ? new Extended(LeaseStatus.ACCEPTED, Optional.of(Instant.ofEpochMilli(end)))
            : LOST);
  }
}
