package io.delayq.history;

import static java.time.Duration.ofMillis;

import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/** The promises made about the jobs of one group, but for its limits. */
final class GroupPromises {
  /** A job is chosen some store calls before it is leased. */
  private static final Duration LONGEST_TURN = ofMillis(200);

  private final List<Life> jobs;
  private final Troubles troubles;
  private final Conditions conditions;

  /** The jobs whose time is known, and has never been changed. */
  private final List<Life> steady;

  GroupPromises(List<Life> jobs, Troubles troubles, Conditions conditions) {
    this.jobs = jobs;
    this.troubles = troubles;
    this.conditions = conditions;
    this.steady =
        jobs.stream()
            .filter(
                job -> job.send().runAt != Send.UNKNOWN_TIME && !job.mayHaveBeen(Change.Kind.MOVE))
            .filter(job -> job.closure() == null)
            .filter(job -> new JobRules(job, troubles, conditions).hadOneLife())
            .toList();
  }

  /** A run whose outcome was accepted shows that its job was unfinished until it began. */
  Optional<Violation> outOfOrder(Span ordered) {
    for (Life earlier : steady) {
      long unfinishedUntil =
          earlier.acceptedRuns().stream()
              .mapToLong(run -> run.start.began)
              .max()
              .orElse(Long.MIN_VALUE);
      for (Life later : steady) {
        for (Run run : later.runs()) {
          if (ordered.began <= run.start.began
              && run.start.ended() < Math.min(unfinishedUntil, ordered.ended())
              && wasAhead(earlier, later.send(), run)) {
            return Optional.of(new Violation(Rule.OUT_OF_ORDER, later + "\nwent before" + earlier));
          }
        }
      }
    }
    return Optional.empty();
  }

  /** Whether the one was there, and ahead of the other, when that was chosen for this run. */
  private boolean wasAhead(Life earlier, Send other, Run run) {
    Send one = earlier.send();
    if (one.span.precedes(other.span)) {
      return one.runAt <= other.runAt;
    }
    boolean batchFirst =
        other.isInABatchBehind(one) && one.runAt <= other.runAt && !earlier.mayHaveWaitedForItsId();
    boolean cameLaterButInTime =
        one.runAt < other.runAt
            && one.span.ended()
                < run.start.began - LONGEST_TURN.plus(conditions.jitter()).toNanos();
    return (batchFirst || cameLaterButInTime)
        && !troubles.disturbed(Math.min(one.span.began, other.span.began), run.start.ended());
  }

  /**
   * Finds a job that was due for this long, before its first start, while nothing happened in its
   * group. The time must be longer than any backoff, since that holds back an ordered group.
   */
  Optional<Violation> stuck(Duration longest, List<Limit> limits) {
    // A job that waits for its window holds back an ordered group too.
    boolean mayBeClosed = jobs.stream().anyMatch(job -> job.closure() != null);
    for (Life job : steady) {
      OptionalLong end = job.runs().stream().mapToLong(run -> run.start.began).min();
      if (end.isEmpty() && job.fate() == Fate.UNFINISHED) {
        return Optional.of(new Violation(Rule.GROUP_STUCK, "never started" + job));
      }
      if (end.isEmpty() || mayBeClosed) {
        continue;
      }
      Run first =
          job.runs().stream()
              .filter(run -> run.start.began == end.getAsLong())
              .findFirst()
              .orElseThrow();
      long dueSince =
          Math.max(
              job.send().span.ended(),
              first.start.ended() - ofMillis(first.seen.storeTime() - job.send().runAt).toNanos());
      if (end.getAsLong() - dueSince > longest.toNanos()
          && mustRunThroughout(limits, dueSince, end.getAsLong())
          && longestStall(dueSince, end.getAsLong()) > longest.toNanos()
          && !troubles.disturbed(job.send().span.began, end.getAsLong())) {
        return Optional.of(new Violation(Rule.GROUP_STUCK, "nothing ran ahead of" + job));
      }
    }
    return Optional.empty();
  }

  private static boolean mustRunThroughout(List<Limit> limits, long from, long to) {
    return limits.isEmpty()
        || limits.stream()
            .anyMatch(
                limit ->
                    limit.concurrency > 0 && limit.span.began <= from && to < limit.span.ended());
  }

  /** The longest part of this time in which no job of the group ran. */
  private long longestStall(long from, long to) {
    long longest = 0;
    long idleSince = from;
    for (Run run :
        jobs.stream()
            .flatMap(job -> job.runs().stream())
            .sorted(Comparator.comparingLong(run -> run.start.began))
            .toList()) {
      if (run.start.began <= to) {
        longest = Math.max(longest, run.start.began - idleSince);
        // One that gave no outcome keeps its slot until its lease ends.
        long lease = run.isAccepted() ? 0 : conditions.lease().toNanos();
        idleSince = Math.max(idleSince, Math.min(run.reportedAt, to) + lease);
      }
    }
    return longest;
  }
}
