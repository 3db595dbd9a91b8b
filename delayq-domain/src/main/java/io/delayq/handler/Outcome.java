package io.delayq.handler;

import io.delayq.input.InvalidInputException;
import io.delayq.internal.text.Bounds;
import io.delayq.internal.text.Texts;
import io.delayq.internal.text.Times;
import java.time.Duration;
import java.util.Optional;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/** How an attempt ended. Immutable. Errors and replies of any length are cut to 4 KiB. */
public final class Outcome {
  private static final Wait NO_WAIT = new Wait(Duration.ZERO, false);
  private static final Outcome DONE = new Outcome(Kind.DONE, null, NO_WAIT, 0, null);

  /** What becomes of the job. */
  public enum Kind {
    /** It is done. */
    DONE,
    /** It is retried if it has attempts left. */
    FAILED,
    /** It is dead. */
    FAILED_FOR_GOOD,
    /** It waits again, and has used no attempt. */
    SNOOZED
  }

  private final Kind kind;
  private final @Nullable String error;
  private final Wait wait;
  private final int httpStatus;
  private final @Nullable String reply;
  private final boolean unsent;

  private record Wait(Duration time, boolean exact) {}

  private Outcome(
      Kind kind, @Nullable String error, Wait wait, int httpStatus, @Nullable String reply) {
    this(kind, error, wait, httpStatus, reply, false);
  }

  private Outcome(
      Kind kind,
      @Nullable String error,
      Wait wait,
      int httpStatus,
      @Nullable String reply,
      boolean unsent) {
    this.unsent = unsent;
    this.kind = kind;
    this.error = error;
    this.wait = wait;
    this.httpStatus = httpStatus;
    this.reply = reply;
  }

  /** The job is done. */
  public static Outcome done() {
    return DONE;
  }

  /** The job is done, with this result. One of more than 4 KiB is refused, and not cut. */
  public static Outcome done(String result) {
    int size = Texts.utf8Length(Texts.requireWellFormed("result", result));
    if (size > Bounds.MAX_TEXT_BYTES) {
      throw InvalidInputException.tooLarge("result", size, Bounds.MAX_TEXT_BYTES, "bytes");
    }
    return new Outcome(Kind.DONE, null, NO_WAIT, 0, result.isEmpty() ? null : bounded(result));
  }

  /** The attempt failed, and the retry policy decides what follows. */
  public static Outcome failed(String error) {
    return new Outcome(Kind.FAILED, bounded(error), NO_WAIT, 0, null);
  }

  /** The attempt failed, and another would too: the job is dead. */
  public static Outcome failedForGood(String error) {
    return new Outcome(Kind.FAILED_FOR_GOOD, bounded(error), NO_WAIT, 0, null);
  }

  /** The job runs again after this wait, and this attempt does not count. */
  public static Outcome snoozed(Duration wait) {
    return new Outcome(
        Kind.SNOOZED, null, new Wait(Times.requireDuration("delay", wait), true), 0, null);
  }

  /** Lengthens the retry policy's wait to at least this. */
  public Outcome waitingAtLeast(Duration wait) {
    return new Outcome(
        kind,
        error,
        new Wait(Times.requireDuration("wait", wait), false),
        httpStatus,
        reply,
        unsent);
  }

  /** Waits exactly this long, whatever the retry policy says, if the job has an attempt left. */
  public Outcome retryingIn(Duration wait) {
    return new Outcome(
        kind,
        error,
        new Wait(Times.requireDuration("retryIn", wait), true),
        httpStatus,
        reply,
        unsent);
  }

  /** Records the status and the start of an HTTP reply in the job's history. */
  public Outcome withReply(int status, String text) {
    Bounds.requireBetween("status", status, 1, Integer.MAX_VALUE);
    return new Outcome(kind, error, wait, status, text.isEmpty() ? null : bounded(text));
  }

  /** Marks a delivery as not sent at all, so that no breaker holds it against the host. */
  public Outcome unsent() {
    return new Outcome(kind, error, wait, httpStatus, reply, true);
  }

  /** Whether this delivery got no reply, a 429 or a 5xx: what a host that is down gives. */
  public boolean showsAnOutage() {
    return kind == Kind.FAILED
        && !unsent
        && (httpStatus == 0 || httpStatus == 429 || httpStatus >= 500);
  }

  /** What becomes of the job. */
  public Kind kind() {
    return kind;
  }

  /** Why the attempt failed. */
  public Optional<String> error() {
    return Optional.ofNullable(error);
  }

  /** The time before the next attempt, given what the retry policy would have it be. */
  public Duration waitInsteadOf(Duration usual) {
    return wait.exact || wait.time.compareTo(usual) > 0 ? wait.time : usual;
  }

  /** The status of the HTTP reply. */
  public OptionalInt httpStatus() {
    return httpStatus == 0 ? OptionalInt.empty() : OptionalInt.of(httpStatus);
  }

  /** The result, or the start of the HTTP reply. */
  public Optional<String> reply() {
    return Optional.ofNullable(reply);
  }

  private static String bounded(String text) {
    return Texts.bounded(text, Bounds.MAX_TEXT_BYTES);
  }

  @Override
  public String toString() {
    return kind + error().map(text -> ": " + text).orElse("");
  }
}
