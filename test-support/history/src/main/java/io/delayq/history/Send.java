package io.delayq.history;

import java.time.Duration;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * An enqueue, a replace or a debounced call. Left unanswered, as after a 503, it may take effect at
 * any time.
 */
public final class Send {
  static final long UNKNOWN_TIME = -1;

  enum Kind {
    ENQUEUE,
    REPLACE,
    DEBOUNCE,
    /** Not a call: DelayQ has made the job, at some time before it was first seen. */
    FOLLOWER
  }

  enum Answer {
    UNKNOWN,
    ACCEPTED,
    REFUSED
  }

  final String tag;
  final Name name;
  final Kind kind;
  final Span span;
  volatile long notBefore;
  volatile @Nullable String group;
  volatile @Nullable Send behind;
  volatile long runAt = UNKNOWN_TIME;
  volatile Answer answer = Answer.UNKNOWN;
  volatile Duration delay = Duration.ZERO;
  volatile @Nullable Duration maxWait;
  volatile Duration slack = Duration.ZERO;
  volatile long expiresAt = Long.MAX_VALUE;
  volatile @Nullable Closure closure;
  volatile @Nullable Follower then;
  volatile @Nullable Follower onDead;
  volatile Followers.@Nullable Origin origin;
  volatile int resends;
  volatile boolean scheduled;
  volatile boolean joined;

  Send(String tag, Name name, long notBefore, Kind kind, Span span) {
    this.tag = tag;
    this.name = name;
    this.notBefore = notBefore;
    this.kind = kind;
    this.span = span;
  }

  /** The producer was told that this job is stored. */
  public void accepted() {
    answered(Answer.ACCEPTED);
  }

  /** The job is of this group. */
  public Send inGroup(String name) {
    group = name;
    return this;
  }

  /** The job has these followers. */
  public Send followedBy(@Nullable Follower whenDone, @Nullable Follower whenDead) {
    then = whenDone;
    onDead = whenDead;
    return this;
  }

  /** The job has a window of its own. */
  public Send closedDuring(Closure closed) {
    closure = closed;
    return this;
  }

  /** The job may start this much later than was asked: it has a spread, or nobody announces it. */
  public void mayBeLateBy(Duration time) {
    slack = slack.plus(time);
  }

  /** No attempt of the job may start after this time of the store. */
  public void expiresAt(long storeTime) {
    expiresAt = storeTime;
  }

  boolean expires() {
    return expiresAt != Long.MAX_VALUE;
  }

  /** No producer sends the job: a schedule is to make it. */
  public Send scheduled() {
    scheduled = true;
    return this;
  }

  /** It is made in its caller's transaction. */
  public void joined() {
    joined = true;
  }

  /** It is sent so many more times, and an answer to one try says nothing of the others. */
  public void sentAgain(int times) {
    resends = times;
  }

  boolean isDebounced() {
    return kind == Kind.DEBOUNCE;
  }

  /** The earliest time of the store at which a debounced call can have been stored. */
  long calledAt() {
    return notBefore - delay.toMillis();
  }

  /** The job comes right after this one in their batch, or first. */
  public void follows(@Nullable Send earlier) {
    behind = earlier;
  }

  /**
   * As {@link #accepted()}, with the {@code runAt} of the reply, which gives its place in its
   * group.
   */
  public void accepted(long storedRunAt) {
    runAt = storedRunAt;
    accepted();
  }

  boolean isInABatchBehind(Send other) {
    Send previous = behind;
    return previous != null && (previous == other || previous.isInABatchBehind(other));
  }

  /** The producer was told that another job has the id. */
  public void refused() {
    answered(Answer.REFUSED);
  }

  /** The store's clock was set back to this before the answer, so a delay may count from there. */
  public void mayStartAt(long storeTime) {
    notBefore = Math.min(notBefore, storeTime);
  }

  private void answered(Answer given) {
    answer = given;
    span.close();
  }

  @Override
  public String toString() {
    return "%s %s %s as %s, not before %d: %s"
            .formatted(span, kind.name().toLowerCase(Locale.ROOT), name, tag, notBefore, answer)
        + (group == null ? "" : ", in group " + group + " at " + runAt)
        + note("maxWait", maxWait)
        + note("expires at", expires() ? expiresAt : null)
        + note("closed", closure)
        + note("then", then)
        + note("onDead", onDead)
        + note("from", origin)
        + (resends == 0 ? "" : ", sent again");
  }

  private static String note(String what, @Nullable Object value) {
    return value == null ? "" : ", " + what + " " + value;
  }
}
