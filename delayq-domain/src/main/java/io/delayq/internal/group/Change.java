package io.delayq.internal.group;

import io.delayq.internal.rules.JobView;
import io.delayq.internal.rules.Line;
import io.delayq.store.JobKey;
import io.delayq.store.Status;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A write to a job that is in a group before or after it.
 *
 * @param before where it was, if it was an unfinished job of a group
 * @param after the job as the write leaves it, unless that finishes or erases it
 */
public record Change(JobKey key, @Nullable Trace before, @Nullable JobView after) {
  /**
   * What a job had in its group.
   *
   * @param entries the ids that its entry may have, or none if it had started
   */
  public record Trace(GroupId group, long revision, List<String> entries) {
    private static @Nullable Trace of(JobView job) {
      GroupId group = GroupId.of(job).orElse(null);
      Status status = job.status();
      if (group == null || status.lane().isFinished()) {
        return null;
      }
      return new Trace(
          group,
          status.revision(),
          status.lane().isLeased() || Line.isAside(status.sortAt())
              ? List.of()
              : List.of(GroupEntry.idFor(group, job, true), GroupEntry.idFor(group, job, false)));
    }
  }

  /** Nothing if no group is concerned. */
  public static Optional<Change> of(@Nullable JobView before, @Nullable JobView after) {
    Trace trace = before == null ? null : Trace.of(before);
    if (after != null && (trace != null || after.isParked())) {
      return Optional.of(new Change(after.key(), trace, after));
    }
    return before == null || trace == null
        ? Optional.empty()
        : Optional.of(new Change(before.key(), trace, null));
  }

  /** Whether it stores a job that is new. */
  boolean addsAJob() {
    return before == null && after != null && after.status().progress().size() == 0;
  }

  /** Whether it adds or removes an entry. */
  boolean touchesEntries() {
    return (after != null && after.isParked()) || (before != null && !before.entries.isEmpty());
  }
}
