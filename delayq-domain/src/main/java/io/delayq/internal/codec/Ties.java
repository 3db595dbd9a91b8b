package io.delayq.internal.codec;

import io.delayq.store.JobKey;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * The part of a job's {@link Progress} that concerns its group, its topic, its callers and other
 * jobs.
 *
 * @param rejoined where it went back into its group, when it was retried after it had finished
 * @param dueButForWindow when it would be due, if a window has put it off
 * @param raisesAlarm whether it has died under its topic's {@code onDead}, which is still to be
 *     made
 * @param followedBy the follower of its latest finish, once that has been made
 * @param tally for the follower of a batch
 * @param changedBy the name under which it was last edited
 * @param bodyErased whether its body and headers are gone, or about to be
 */
public record Ties(
    @Nullable Rank rejoined,
    @Nullable Instant dueButForWindow,
    boolean raisesAlarm,
    @Nullable JobKey followedBy,
    @Nullable BatchTally tally,
    @Nullable String changedBy,
    boolean bodyErased) {
  public static final Ties NONE = new Ties(null, null, false, null, null, null, false);

  // Among the tags of Progress.
  private static final int REJOINED = 11;
  private static final int DUE_BUT_FOR_WINDOW = 12;
  private static final int RAISES_ALARM = 13;
  private static final int FOLLOWED_BY = 14;
  private static final int TALLY = 15;
  private static final int CHANGED_BY = 16;
  private static final int BODY_ERASED = 17;

  public Ties rejoinedAt(@Nullable Rank rank) {
    return new Ties(rank, dueButForWindow, raisesAlarm, followedBy, tally, changedBy, bodyErased);
  }

  public Ties putOffFrom(@Nullable Instant due) {
    return new Ties(rejoined, due, raisesAlarm, followedBy, tally, changedBy, bodyErased);
  }

  public Ties raisingAlarm() {
    return new Ties(rejoined, dueButForWindow, true, followedBy, tally, changedBy, bodyErased);
  }

  /** Once its follower has been made, or with none for a new life. */
  public Ties followedBy(@Nullable JobKey follower) {
    return new Ties(rejoined, dueButForWindow, false, follower, tally, changedBy, bodyErased);
  }

  public Ties counting(BatchTally next) {
    return new Ties(
        rejoined, dueButForWindow, raisesAlarm, followedBy, next, changedBy, bodyErased);
  }

  public Ties changedBy(@Nullable String name) {
    return new Ties(rejoined, dueButForWindow, raisesAlarm, followedBy, tally, name, bodyErased);
  }

  public Ties erasingBody() {
    return new Ties(rejoined, dueButForWindow, raisesAlarm, followedBy, tally, changedBy, true);
  }

  void addTo(FieldWriter progress) {
    progress
        .nested(REJOINED, rejoined == null ? null : rejoined.encode())
        .instant(DUE_BUT_FOR_WINDOW, dueButForWindow)
        .numberUnlessZero(RAISES_ALARM, raisesAlarm ? 1 : 0)
        .nested(FOLLOWED_BY, KeyField.encode(followedBy))
        .text(TALLY, tally == null ? null : tally.marks())
        .text(CHANGED_BY, changedBy)
        .numberUnlessZero(BODY_ERASED, bodyErased ? 1 : 0);
  }

  static Ties in(Fields progress) {
    return new Ties(
        progress.find(REJOINED).map(Rank::decode).orElse(null),
        progress.instant(DUE_BUT_FOR_WINDOW),
        progress.number(RAISES_ALARM) != 0,
        progress.find(FOLLOWED_BY).map(KeyField::decode).orElse(null),
        progress.find(TALLY).map(marks -> new BatchTally(marks.asText())).orElse(null),
        progress.text(CHANGED_BY),
        progress.number(BODY_ERASED) != 0);
  }
}
