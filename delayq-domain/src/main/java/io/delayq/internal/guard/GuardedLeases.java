package io.delayq.internal.guard;

import io.delayq.pull.ClaimRequest;
import io.delayq.pull.Extension;
import io.delayq.pull.LeaseStatus;
import io.delayq.pull.LeasedJob;
import io.delayq.pull.Leases;
import io.delayq.pull.Settlement;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** One caller's claims. A claim takes any group's jobs, and hands over their bodies. */
public record GuardedLeases(Guard guard, Leases leases) implements Leases {
  @Override
  public List<LeasedJob> claim(ClaimRequest request) {
    workedOn(request.topic());
    return shown(guard.shown(), leases.claim(request));
  }

  @Override
  public CompletableFuture<List<LeasedJob>> claimAsync(ClaimRequest request) {
    workedOn(request.topic());
    return guard.shown().later(leases.claimAsync(request), GuardedLeases::shown);
  }

  @Override
  public List<LeaseStatus> settle(String topic, List<Settlement> settlements) {
    return leases.settle(workedOn(topic), settlements);
  }

  @Override
  public Extension extend(String topic, String id, String leaseToken, Duration lease) {
    return leases.extend(workedOn(topic), id, leaseToken, lease);
  }

  @Override
  public Extension extend(String topic, String id, String leaseToken) {
    return leases.extend(workedOn(topic), id, leaseToken);
  }

  private String workedOn(String topic) {
    if (!guard.scope().showsBodies()) {
      throw Guard.outside("running jobs, which takes their bodies,");
    }
    return guard.wholeTopic(topic);
  }

  private static List<LeasedJob> shown(Shown shown, List<LeasedJob> jobs) {
    return shown.terms().scope().isEverything()
        ? jobs
        : jobs.stream().<LeasedJob>map(job -> new ShownJob.Leased(job, shown)).toList();
  }
}
