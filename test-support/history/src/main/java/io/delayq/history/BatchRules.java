package io.delayq.history;

import java.util.List;
import java.util.stream.Stream;

/** What the jobs of one batch let its follower do and say. */
final class BatchRules {
  private final Batch batch;
  private final List<Life> jobs;
  private final Troubles troubles;
  private final Conditions conditions;

  BatchRules(Batch batch, List<Life> jobs, Troubles troubles, Conditions conditions) {
    this.batch = batch;
    this.jobs = jobs;
    this.troubles = troubles;
    this.conditions = conditions;
  }

  /**
   * A batch that is sent again is a new batch if it stores a job after its follower has run, or if
   * that has been erased. It can be taken for one if the store's clock is set back meanwhile.
   */
  long mostFollowers(List<Life> followers) {
    long lastSeen = followers.stream().mapToLong(job -> job.send().span.ended()).max().orElse(0);
    boolean erased = followers.stream().anyMatch(job -> mayHaveBeenErased(job, lastSeen));
    return 1L + (erased || jobs.stream().anyMatch(this::mayPassForNew) ? batch.resends : 0);
  }

  private static boolean mayHaveBeenErased(Life follower, long by) {
    return follower.mayHaveBeen(Change.Kind.DELETE)
        || (follower.forgotten() && follower.firstErasure() < by - JobRules.LINGERING.toNanos());
  }

  private boolean mayPassForNew(Life job) {
    Span sent = job.send().span;
    return !mayOnlyBeStoredAtFirst(job) || troubles.clockWasStepped(sent.began, sent.ended());
  }

  /** The first moment at which all of its jobs can have been finished or erased. */
  long earliestEnd() {
    return members()
        .mapToLong(job -> new Endings(job, troubles, conditions).earliest())
        .max()
        .orElse(0);
  }

  boolean wasMiscounted() {
    long possible = jobs.stream().filter(job -> job.send().answer != Send.Answer.REFUSED).count();
    return batch.counts.stream()
        .anyMatch(
            counts ->
                counts.done() + counts.dead() + counts.cancelled() != counts.total()
                    || counts.total() < members().count()
                    || counts.total() > possible
                    || counts.done() < endedAs(Fate.DONE)
                    || counts.dead() < endedAs(Fate.DEAD)
                    || counts.cancelled() < endedAs(Fate.CANCELLED));
  }

  private long endedAs(Fate how) {
    return members()
        .filter(job -> new JobRules(job, troubles, conditions).hadOneLife())
        .filter(job -> new Endings(job, troubles, conditions).endedAs(how))
        .count();
  }

  /** Those that every follower of it must wait for. */
  private Stream<Life> members() {
    return jobs.stream()
        .filter(job -> job.send().answer == Send.Answer.ACCEPTED && mayOnlyBeStoredAtFirst(job));
  }

  /** Whether a later try cannot find its id free, if an earlier one has dealt with it. */
  private boolean mayOnlyBeStoredAtFirst(Life job) {
    return job.send().resends == 0 || (job.hasItsIdAlone() && job.firstErasure() == Span.OPEN);
  }
}
