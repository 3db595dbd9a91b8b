package io.delayq.internal.guard;

import io.delayq.access.Scope;
import io.delayq.internal.rules.JobView;
import io.delayq.job.Attempt;
import io.delayq.job.Body;
import io.delayq.job.Delivery;
import io.delayq.job.Job;
import io.delayq.job.JobRef;
import io.delayq.job.JobState;
import io.delayq.job.NewJob;
import io.delayq.job.WaitingFor;
import io.delayq.pull.LeasedJob;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A job as a caller with a scope sees it. */
class ShownJob extends JobView {
  private final Job job;
  private final Shown shown;

  ShownJob(Job job, Shown shown) {
    super((JobView) job);
    this.job = job;
    this.shown = shown;
  }

  /** The same for a pull worker. */
  static final class Leased extends ShownJob implements LeasedJob {
    private final LeasedJob leased;

    Leased(LeasedJob leased, Shown shown) {
      super(leased, shown);
      this.leased = leased;
    }

    @Override
    public String leaseToken() {
      return leased.leaseToken();
    }

    @Override
    public Instant leaseExpiresAt() {
      return leased.leaseExpiresAt();
    }
  }

  @Override
  public Optional<WaitingFor> waitingFor() {
    return job.waitingFor();
  }

  @Override
  public Optional<String> blockedBy() {
    return job.blockedBy();
  }

  @Override
  public boolean hasItsBody() {
    return !shown.showsBodies() || super.hasItsBody();
  }

  @Override
  public Body body() {
    return shown.showsBodies() ? job.body() : Body.none();
  }

  @Override
  public Map<String, String> headers() {
    return shown.showsBodies() ? job.headers() : Map.of();
  }

  @Override
  public Optional<Delivery> delivery() {
    return job.delivery().map(shown::delivery);
  }

  @Override
  public Optional<String> result() {
    return job.result().filter(text -> shown.showsBodies());
  }

  @Override
  public Optional<String> lastError() {
    return job.lastError().map(shown::error);
  }

  @Override
  public List<Attempt> history() {
    return shown.showsBodies()
        ? job.history()
        : progress().history().stream().<Attempt>map(each -> each.redacted(shown::error)).toList();
  }

  @Override
  public Optional<NewJob> then() {
    return shown.follower(job.then());
  }

  @Override
  public Optional<NewJob> onDead() {
    return shown.follower(job.onDead());
  }

  @Override
  public Optional<JobRef> follows() {
    return job.follows()
        .filter(
            before ->
                isInScope(
                    before, shown.terms().scope().hasGroup(envelope().links().followsGroup())));
  }

  @Override
  public Optional<JobRef> followedBy() {
    return job.followedBy().filter(next -> isInScope(next, own().isPresent()));
  }

  private Optional<NewJob> own() {
    return state() == JobState.DONE ? then() : onDead();
  }

  private boolean isInScope(JobRef other, boolean hasAGroupInScope) {
    Scope scope = shown.terms().scope();
    return scope.hasTopic(other.topic()) && (scope.groups().isEmpty() || hasAGroupInScope);
  }
}
