package io.delayq.history;

import static java.util.Objects.requireNonNullElse;

import org.jspecify.annotations.Nullable;

/**
 * A caller's change to whichever job has a name. Left unanswered, it may take effect at any time.
 */
public final class Change {
  /** What is asked for. */
  public enum Kind {
    CANCEL,
    DELETE,
    MOVE,
    RETRY
  }

  /** The job that a change was applied to, as its reply shows it. */
  record Found(String tag, int attempts, boolean wasRunning) {}

  final Kind kind;
  final Name name;
  final Span span;
  final long notBefore;
  volatile boolean refused;
  volatile @Nullable Found found;

  Change(Kind kind, Name name, long notBefore, Span span) {
    this.kind = kind;
    this.name = name;
    this.notBefore = notBefore;
    this.span = span;
  }

  /** It was applied to this job, which had begun so many attempts. */
  public void applied(String tag, int attempts, boolean wasRunning) {
    found = new Found(tag, attempts, wasRunning);
    span.close();
  }

  /** It was applied, and the reply does not say to which job. */
  public void applied() {
    span.close();
  }

  /** There was no such job, or its state forbade the change. */
  public void refused() {
    refused = true;
    span.close();
  }

  boolean mayEndAJob() {
    return !refused && (kind == Kind.CANCEL || kind == Kind.DELETE);
  }

  boolean mayHaveReached(Send job) {
    Found known = found;
    return !refused && (known == null ? !span.precedes(job.span) : known.tag.equals(job.tag));
  }

  @Override
  public String toString() {
    return "%s %s %s: %s"
        .formatted(
            span, kind, name, refused ? "refused" : requireNonNullElse(found, "may have applied"));
  }
}
