package io.delayq.internal.codec;

import io.delayq.handler.Outcome;
import io.delayq.job.Attempt;
import io.delayq.store.Bytes;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * What has happened to a job so far.
 *
 * @param accounted how many attempts this covers. A claim only counts up in the store, so any
 *     further attempts that have ended were lost leases.
 */
public record Progress(
    int accounted,
    int failures,
    int lostInARow,
    boolean expiryCleared,
    Marks marks,
    @Nullable String lastError,
    List<EndedAttempt> history,
    Ties ties) {

  /**
   * What the last writers left, to recognise their writes by even if the job has run since.
   *
   * @param edit the latest cancel, move or retry
   * @param release the token of the latest lease that its holder gave back
   * @param timingOut the attempt whose pulled lease ends at the job's timeout, or zero
   * @param revoked whether the latest edit took a lease away
   */
  public record Marks(long edit, long release, int timingOut, boolean revoked) {}

  /** That of a new job, which is stored as no bytes at all. */
  public static final Progress NONE =
      new Progress(0, 0, 0, false, new Marks(0, 0, 0, false), null, List.of(), Ties.NONE);

  private static final int KEPT_ATTEMPTS = 20;

  /** Twenty error pages for each job would make a page of jobs larger than a small heap. */
  private static final int KEPT_WHOLE = 3;

  static final int VERSION = 1;

  // Ties has the tags from 11 on, and Stamp has 100 and 101.
  private static final int ACCOUNTED = 1;
  private static final int FAILURES = 2;
  private static final int LOST_IN_A_ROW = 3;
  private static final int EXPIRY_CLEARED = 4;
  private static final int LAST_EDIT = 5;
  private static final int LAST_ERROR = 6;
  private static final int ATTEMPT = 7;
  private static final int LAST_RELEASE = 8;
  private static final int TIMING_OUT = 9;
  private static final int REVOKED = 10;

  /** That of a job which comes from another store, where its marks and tokens meant something. */
  public static Progress restored(
      int attempts,
      int failures,
      int lostInARow,
      @Nullable String lastError,
      List<EndedAttempt> history) {
    return new Progress(
        attempts,
        failures,
        lostInARow,
        false,
        NONE.marks,
        lastError,
        history.stream().map(EndedAttempt::withoutToken).toList(),
        Ties.NONE);
  }

  /** Records every attempt up to this one that nobody reported: lost, or timed out. */
  public Progress withLossesUpTo(int attempt) {
    Progress progress = this;
    for (int n = Math.max(accounted, attempt - KEPT_ATTEMPTS); n < attempt; n++) {
      progress =
          progress.with(
              n + 1 == marks.timingOut ? EndedAttempt.timedOut(n + 1) : EndedAttempt.lost(n + 1));
    }
    return progress;
  }

  public Progress with(EndedAttempt attempt) {
    List<EndedAttempt> longer = new ArrayList<>(history);
    longer.add(attempt);
    int aged = longer.size() - 1 - KEPT_WHOLE;
    if (aged >= 0) {
      longer.set(aged, longer.get(aged).abridged());
    }
    return new Progress(
        attempt.number(),
        failures + (attempt.ending() == Attempt.Ending.FAILED ? 1 : 0),
        attempt.ending() == Attempt.Ending.LEASE_LOST ? lostInARow + 1 : 0,
        expiryCleared,
        marks,
        attempt.error().orElse(lastError),
        List.copyOf(longer.subList(Math.max(0, longer.size() - KEPT_ATTEMPTS), longer.size())),
        ties);
  }

  /** The holder gave the job back unfinished, which shows that the job is no poison. */
  public Progress releasedBy(long token) {
    Marks marked = new Marks(marks.edit, token, 0, marks.revoked);
    return new Progress(accounted, failures, 0, expiryCleared, marked, lastError, history, ties);
  }

  public Progress timingOut(int attempt) {
    Marks marked = new Marks(marks.edit, marks.release, attempt, marks.revoked);
    return new Progress(
        accounted, failures, lostInARow, expiryCleared, marked, lastError, history, ties);
  }

  /** Whether the lease with this token has ended in this way. */
  public boolean records(long token, Outcome.Kind kind) {
    if (kind == Outcome.Kind.SNOOZED) {
      return token != 0 && marks.release == token;
    }
    Attempt.Ending ending = kind == Outcome.Kind.DONE ? Attempt.Ending.DONE : Attempt.Ending.FAILED;
    return token != 0
        && history.stream()
            .anyMatch(attempt -> attempt.token() == token && attempt.ending() == ending);
  }

  public Progress withError(String error) {
    return new Progress(
        accounted, failures, lostInARow, expiryCleared, marks, error, history, ties);
  }

  /** Marks an edit, after which no earlier attempt can turn out to be lost. */
  public Progress edited(long edit, int attempts, boolean revoked) {
    return new Progress(
        attempts,
        failures,
        lostInARow,
        expiryCleared,
        new Marks(edit, marks.release, 0, revoked),
        lastError,
        history,
        ties);
  }

  public Progress withoutExpiry() {
    return new Progress(accounted, failures, lostInARow, true, marks, lastError, history, ties);
  }

  /** Starts counting again, and keeps the history. */
  public Progress afresh() {
    return new Progress(0, 0, 0, expiryCleared, marks, lastError, history, ties.followedBy(null));
  }

  public Progress tied(UnaryOperator<Ties> change) {
    return new Progress(
        accounted,
        failures,
        lostInARow,
        expiryCleared,
        marks,
        lastError,
        history,
        change.apply(ties));
  }

  public Bytes encode() {
    FieldWriter fields =
        FieldWriter.versioned(VERSION)
            .numberUnlessZero(ACCOUNTED, accounted)
            .numberUnlessZero(FAILURES, failures)
            .numberUnlessZero(LOST_IN_A_ROW, lostInARow)
            .numberUnlessZero(EXPIRY_CLEARED, expiryCleared ? 1 : 0)
            .numberUnlessZero(LAST_EDIT, marks.edit)
            .numberUnlessZero(LAST_RELEASE, marks.release)
            .numberUnlessZero(TIMING_OUT, marks.timingOut)
            .numberUnlessZero(REVOKED, marks.revoked ? 1 : 0)
            .text(LAST_ERROR, lastError);
    ties.addTo(fields);
    history.forEach(attempt -> fields.nested(ATTEMPT, attempt.encode()));
    Bytes encoded = fields.toBytes();
    return encoded.size() == 1 ? Bytes.EMPTY : encoded;
  }

  public static Progress decode(Bytes stored) {
    return stored.size() == 0 || Stamp.isAllOf(stored)
        ? NONE
        : Fields.decode(stored, VERSION, Progress::read);
  }

  private static Progress read(Fields fields) {
    return new Progress(
        fields.count(ACCOUNTED),
        fields.count(FAILURES),
        fields.count(LOST_IN_A_ROW),
        fields.number(EXPIRY_CLEARED) != 0,
        new Marks(
            fields.number(LAST_EDIT),
            fields.number(LAST_RELEASE),
            fields.count(TIMING_OUT),
            fields.number(REVOKED) != 0),
        fields.text(LAST_ERROR),
        fields.all(ATTEMPT).stream().map(EndedAttempt::decode).toList(),
        Ties.in(fields));
  }
}
