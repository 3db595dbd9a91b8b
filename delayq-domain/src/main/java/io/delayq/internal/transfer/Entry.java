package io.delayq.internal.transfer;

import io.delayq.internal.audit.AuditRow;
import io.delayq.internal.debounce.Rerun;
import io.delayq.internal.group.GroupId;
import io.delayq.internal.rules.ScheduledJobs;
import io.delayq.internal.text.Names;
import io.delayq.internal.token.TokenRow;
import io.delayq.store.Bytes;
import io.delayq.store.StoredJob;
import io.delayq.store.TopicLane;
import java.util.Optional;
import java.util.stream.Stream;

/** One thing that a store holds, as bytes that any store can take. */
public sealed interface Entry {
  /** What users call it. */
  enum Kind {
    JOB,
    RERUN,
    SCHEDULE,
    TOPIC,
    GROUP,
    KEY,
    TOKEN,
    AUDIT;

    /** The lane of the engine's own rows of this kind, if it is kept as such. */
    public Optional<TopicLane> lane() {
      return switch (this) {
        case RERUN -> Optional.of(Rerun.LANE);
        case SCHEDULE -> Optional.of(ScheduledJobs.SCHEDULES);
        case TOKEN -> Optional.of(TokenRow.LANE);
        case AUDIT -> Optional.of(AuditRow.LANE);
        default -> Optional.empty();
      };
    }
  }

  Kind kind();

  /** For a job, its topic and id. */
  String name();

  /** A topic's settings, or a signing key. */
  record Value(Kind kind, String name, Bytes bytes) implements Entry {}

  /** A group's own settings. */
  record OfGroup(GroupId group, Bytes bytes) implements Entry {
    @Override
    public Kind kind() {
      return Kind.GROUP;
    }

    @Override
    public String name() {
      return group.topic() + "/" + group.name();
    }
  }

  /**
   * A job, a rerun, a schedule, a token or an entry of the audit. It is never leased, and has no
   * revision.
   */
  record Row(StoredJob job) implements Entry {
    public Row {
      job = job.with(job.status().revised(0));
    }

    @Override
    public Kind kind() {
      return !Names.isReserved(job.key().topic())
          ? Kind.JOB
          : Stream.of(Kind.values())
              .filter(kind -> kind.lane().equals(Optional.of(job.lane())))
              .findFirst()
              .orElseThrow();
    }

    @Override
    public String name() {
      return kind() == Kind.JOB ? job.key().toString() : job.key().id();
    }
  }
}
