package io.delayq.internal.group;

import static java.time.Duration.ofSeconds;

import io.delayq.internal.codec.FieldWriter;
import io.delayq.internal.codec.Fields;
import io.delayq.internal.codec.UnreadableException;
import io.delayq.internal.limit.RateBook;
import io.delayq.store.Bytes;
import io.delayq.store.JobKey;
import io.delayq.store.Lane;
import io.delayq.store.Status;
import io.delayq.store.StoredJob;
import io.delayq.store.TopicLane;
import io.delayq.store.Version;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the nodes share about a group that has limits. A node enters jobs here, by compare-and-set,
 * before it leases them. Whether one still takes a slot follows from its own row, so no crash can
 * skew the count.
 *
 * @param stored the row as it was read, if there was one
 */
public record GroupLedger(
    GroupId group, @Nullable Version stored, RateBook book, List<Slot> slots) {
  private static final Lane LANE = Lane.WORKER_HIGH;

  /** It is looked at, to be erased, one or two of these after its last change. */
  private static final long STEP_MILLIS = ofSeconds(15).toMillis();

  private static final int VERSION = 1;
  private static final int BOOKED_UNTIL = 1;
  private static final int SLOT = 2;

  private static final int ID = 1;
  private static final int REVISION = 2;
  private static final int DEADLINE = 3;
  private static final int SLOT_BOOKED_UNTIL = 4;

  /**
   * A job that has been let through.
   *
   * @param revision the one that it had then. While it has that, its lease may be on its way.
   * @param deadline when to stop waiting for that lease
   * @param bookedUntil where the group's rate stood with its start booked
   */
  public record Slot(JobKey job, long revision, long deadline, long bookedUntil) {
    /** Once its job has used the start that was booked for it. */
    public Slot started() {
      return new Slot(job, revision, deadline, 0);
    }
  }

  /** Whether this is the lane of some topic's ledgers. */
  public static boolean isLane(TopicLane reserved) {
    return GroupId.isLane(reserved, LANE);
  }

  static JobKey keyOf(GroupId group) {
    return new JobKey(group.home(), group.key() + "L");
  }

  /** It only describes what runs now, so one that cannot be read starts afresh. */
  public static GroupLedger read(GroupId group, @Nullable StoredJob row) {
    GroupLedger empty =
        new GroupLedger(group, row == null ? null : row.version(), new RateBook(0), List.of());
    try {
      return row == null ? empty : decode(group, row);
    } catch (UnreadableException e) {
      return empty;
    }
  }

  private static GroupLedger decode(GroupId group, StoredJob row) {
    return Fields.decode(
        row.status().progress(),
        VERSION,
        fields ->
            new GroupLedger(
                group,
                row.version(),
                new RateBook(fields.number(BOOKED_UNTIL)),
                fields.all(SLOT).stream()
                    .map(
                        each ->
                            new Slot(
                                new JobKey(group.topic(), each.require(ID).asText()),
                                each.number(REVISION),
                                each.number(DEADLINE),
                                each.number(SLOT_BOOKED_UNTIL)))
                    .toList()));
  }

  public boolean lists(JobKey job) {
    return slots.stream().anyMatch(slot -> slot.job.equals(job));
  }

  /** Whether the last start that was booked is this job's, and still unused. */
  public boolean endsWithTheStartOf(JobKey job) {
    return slots.stream()
        .anyMatch(slot -> slot.job.equals(job) && slot.bookedUntil >= book.bookedUntil());
  }

  public GroupLedger with(RateBook nextBook, List<Slot> nextSlots) {
    return new GroupLedger(group, stored, nextBook, nextSlots);
  }

  StoredJob row(long now, long revision) {
    FieldWriter fields = FieldWriter.versioned(VERSION).number(BOOKED_UNTIL, book.bookedUntil());
    for (Slot slot : slots) {
      fields.nested(
          SLOT,
          new FieldWriter()
              .text(ID, slot.job.id())
              .number(REVISION, slot.revision)
              .number(DEADLINE, slot.deadline)
              .numberUnlessZero(SLOT_BOOKED_UNTIL, slot.bookedUntil));
    }
    // In steps, so that most changes leave its place in the index alone.
    long expiry = (Math.max(now + STEP_MILLIS, book.usedUntil()) / STEP_MILLIS + 1) * STEP_MILLIS;
    Status status = new Status(LANE, expiry, 0, 0, 0, revision, fields.toBytes());
    return new StoredJob(keyOf(group), status, 0, group.encode().toBytes(), Bytes.EMPTY);
  }
}
