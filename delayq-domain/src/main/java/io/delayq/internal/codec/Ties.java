package io.delayq.internal.codec;

import io.delayq.store.JobKey;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * The part of a job's {@link Progress} that concerns its group, its window and other jobs.
 *
 * @param rejoined where it went back into its group, when it was retried after it had finished
 * @param dueButForWindow when it would be due, if a window has put it off
 * @param raisesAlarm whether it has died under its topic's {@code onDead}, which is still to be
 *     made
 * @param followedBy the follower of its latest finish, once that has been made
 * @param tally for the follower of a batch
 */
public record Ties(
    @Nullable Rank rejoined,
    @Nullable Instant dueButForWindow,
    boolean raisesAlarm,
    @Nullable JobKey followedBy,
    @Nullable BatchTally tally) {
  public static final Ties NONE = new Ties(null, null, false, null, null);

  // Among the tags of Progress.
  private static final int REJOINED = 11;
  private static final int DUE_BUT_FOR_WINDOW = 12;
  private static final int RAISES_ALARM = 13;
  private static final int FOLLOWED_BY = 14;
  private static final int TALLY = 15;

  public Ties rejoinedAt(@Nullable Rank rank) {
    return new Ties(rank, dueButForWindow, raisesAlarm, followedBy, tally);
  }

  public Ties putOffFrom(@Nullable Instant due) {
    return new Ties(rejoined, due, raisesAlarm, followedBy, tally);
  }

  public Ties raisingAlarm() {
    return new Ties(rejoined, dueButForWindow, true, followedBy, tally);
  }

  /** Once its follower has been made, or with none for a new life. */
  public Ties followedBy(@Nullable JobKey follower) {
    return new Ties(rejoined, dueButForWindow, false, follower, tally);
  }

  public Ties counting(BatchTally next) {
    return new Ties(rejoined, dueButForWindow, raisesAlarm, followedBy, next);
  }

  void addTo(FieldWriter progress) {
    progress
        .nested(REJOINED, rejoined == null ? null : rejoined.encode())
        .instant(DUE_BUT_FOR_WINDOW, dueButForWindow)
        .numberUnlessZero(RAISES_ALARM, raisesAlarm ? 1 : 0)
        .nested(FOLLOWED_BY, KeyField.encode(followedBy))
        .text(TALLY, tally == null ? null : tally.marks());
  }

  static Ties in(Fields progress) {
    return new Ties(
        progress.find(REJOINED).map(Rank::decode).orElse(null),
        progress.instant(DUE_BUT_FOR_WINDOW),
        progress.number(RAISES_ALARM) != 0,
        progress.find(FOLLOWED_BY).map(KeyField::decode).orElse(null),
        progress.find(TALLY).map(marks -> new BatchTally(marks.asText())).orElse(null));
  }
}
