package io.delayq.internal.schedule;

import io.delayq.internal.codec.FieldWriter;
import io.delayq.internal.codec.Fields;
import io.delayq.store.Bytes;
import org.jspecify.annotations.Nullable;

/**
 * What operators have done to a schedule, kept as its row's progress.
 *
 * @param held whether its pause stays through a save that does not name one
 * @param lastRun the id of its latest job, if that was made out of turn
 */
public record ScheduleMarks(boolean held, @Nullable String lastRun) {
  static final ScheduleMarks NONE = new ScheduleMarks(false, null);

  private static final int VERSION = 1;
  private static final int HELD = 1;
  private static final int LAST_RUN = 2;

  public Bytes encode() {
    return equals(NONE)
        ? Bytes.EMPTY
        : FieldWriter.versioned(VERSION)
            .numberUnlessZero(HELD, held ? 1 : 0)
            .text(LAST_RUN, lastRun)
            .toBytes();
  }

  public static ScheduleMarks decode(Bytes stored) {
    return stored.size() == 0
        ? NONE
        : Fields.decode(
            stored,
            VERSION,
            fields -> new ScheduleMarks(fields.number(HELD) != 0, fields.text(LAST_RUN)));
  }
}
