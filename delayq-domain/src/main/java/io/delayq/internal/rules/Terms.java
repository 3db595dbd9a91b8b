package io.delayq.internal.rules;

import io.delayq.access.Scope;
import io.delayq.job.Job;
import io.delayq.job.JobState;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The terms on which a caller changes jobs. They are checked against the very row that a write
 * expects.
 *
 * @param by the caller's name, if it has one
 * @param ifState the state that the job must be in, if any
 */
public record Terms(@Nullable String by, Scope scope, @Nullable JobState ifState) {
  public static final Terms NONE = new Terms(null, Scope.everything(), null);

  public Terms ifState(JobState state) {
    return new Terms(by, scope, state);
  }

  /** A job that a caller does not see is, for that caller, not there. */
  public boolean see(Job job) {
    return scope.hasTopic(job.topic()) && scope.hasGroup(job.group().orElse(null));
  }

  public boolean allowTheStateOf(Job job) {
    return ifState == null || job.state() == ifState;
  }

  /** The step, under the caller's name. */
  public Transition sign(Transition step) {
    return Objects.equals(by, step.job().progress().ties().changedBy())
        ? step
        : step.tied(ties -> ties.changedBy(by));
  }
}
