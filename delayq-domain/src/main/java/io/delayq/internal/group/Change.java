package io.delayq.internal.group;

import io.delayq.internal.codec.FieldWriter;
import io.delayq.internal.codec.Fields;
import io.delayq.internal.rules.JobView;
import io.delayq.internal.rules.Line;
import io.delayq.internal.text.Names;
import io.delayq.store.JobKey;
import io.delayq.store.Lane;
import io.delayq.store.Status;
import io.delayq.store.TopicLane;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A write to a job that is in a group before or after it.
 *
 * @param before where it was, if it was an unfinished job of a group
 * @param after the job as the write leaves it, unless that finishes or erases it
 * @param addsAJob whether it stores a job that is new
 */
public record Change(
    JobKey key, @Nullable Trace before, @Nullable JobView after, boolean addsAJob) {
  /** The lane of the intents that hold changes. */
  static final TopicLane LANE = new TopicLane(Names.reserved("intents"), Lane.WORKER_NORMAL);

  private static final int TOPIC = 1;
  private static final int ID = 2;
  private static final int GROUP = 3;
  private static final int REVISION = 4;
  private static final int ENTRY = 5;

  Change(JobKey key, @Nullable Trace before, @Nullable JobView after) {
    this(key, before, after, false);
  }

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
      return Optional.of(new Change(after.key(), trace, after, before == null));
    }
    return before == null || trace == null
        ? Optional.empty()
        : Optional.of(new Change(before.key(), trace, null));
  }

  /** Whether it adds or removes an entry. */
  boolean touchesEntries() {
    return (after != null && after.isParked()) || (before != null && !before.entries.isEmpty());
  }

  FieldWriter encode() {
    FieldWriter fields = new FieldWriter().text(TOPIC, key.topic()).text(ID, key.id());
    if (before != null) {
      fields.text(GROUP, before.group.name()).number(REVISION, before.revision);
      before.entries.forEach(entry -> fields.text(ENTRY, entry));
    }
    return fields;
  }

  /** It does not say what the job is now. */
  static Change decode(Fields fields) {
    JobKey key = new JobKey(fields.require(TOPIC).asText(), fields.require(ID).asText());
    String group = fields.text(GROUP);
    List<String> entries = fields.all(ENTRY).stream().map(Fields::asText).toList();
    return new Change(
        key,
        group == null
            ? null
            : new Trace(new GroupId(key.topic(), group), fields.number(REVISION), entries),
        null);
  }
}
