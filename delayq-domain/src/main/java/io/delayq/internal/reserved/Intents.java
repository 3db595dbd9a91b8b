package io.delayq.internal.reserved;

import static java.time.Duration.ofSeconds;

import io.delayq.internal.codec.FieldWriter;
import io.delayq.internal.codec.Fields;
import io.delayq.internal.loop.Fullness;
import io.delayq.internal.rules.IdGenerator;
import io.delayq.internal.wakeup.Notifier;
import io.delayq.store.Bytes;
import io.delayq.store.JobKey;
import io.delayq.store.Rows;
import io.delayq.store.Status;
import io.delayq.store.StoredJob;
import io.delayq.store.TopicLane;
import io.delayq.store.Version;
import java.time.Duration;
import java.util.List;
import java.util.function.Function;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Writes intents. No store changes several rows at once, so a write that others must follow is
 * first named in such a row, which is erased when all is done. If its writer dies in between, an
 * {@link IntentReplayer} on any node finishes the work.
 *
 * @param reminders if the rows are those of a caller's transaction, whom to tell of an intent. It
 *     is then stored together with the write, and cannot be early.
 */
public record Intents(
    Rows rows, LongSupplier clock, IdGenerator ids, @Nullable Notifier reminders) {
  /** How long its writer has before others help. */
  static final Duration GRACE = ofSeconds(5);

  private static final int VERSION = 1;
  private static final int COMMITTED = 1;
  private static final int ITEM = 2;

  /** One as it was read. */
  record Intent<T>(StoredJob row, List<T> items, boolean committed) {}

  /**
   * Stores one.
   *
   * @param beforeNewJobs whether a full store is to refuse it, as it would the write
   */
  public Version declare(TopicLane lane, List<FieldWriter> items, boolean beforeNewJobs) {
    long now = clock.getAsLong();
    FieldWriter fields =
        FieldWriter.versioned(VERSION).numberUnlessZero(COMMITTED, reminders != null ? 1 : 0);
    items.forEach(item -> fields.nested(ITEM, item));
    long at = reminders != null ? now : now + GRACE.toMillis();
    StoredJob row =
        new StoredJob(
            new JobKey(
                lane.topic(), (beforeNewJobs ? Fullness.BEFORE_NEW_JOBS : "") + ids.uuid(now)),
            new Status(lane.lane(), at, 0, 0, 0, ids.revision(), Bytes.EMPTY),
            now,
            fields.toBytes(),
            Bytes.EMPTY);
    ReservedRows.add(rows, List.of(row));
    if (reminders != null) {
      reminders.jobDue(lane, now);
    }
    return row.version();
  }

  /** Erases those whose work is done. */
  public void fulfil(List<Version> intents) {
    if (!intents.isEmpty()) {
      rows.delete(intents);
    }
  }

  static <T> Intent<T> read(StoredJob row, Function<Fields, T> reader) {
    return Fields.decode(
        row.envelope(),
        VERSION,
        fields ->
            new Intent<>(
                row,
                fields.all(ITEM).stream().map(reader).toList(),
                fields.number(COMMITTED) != 0));
  }
}
