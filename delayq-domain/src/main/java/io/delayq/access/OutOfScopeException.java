package io.delayq.access;

/** A call asked for something that its {@link Scope} does not cover. It has changed nothing. */
public final class OutOfScopeException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  /** A refusal that says what was asked for, and nothing of what is there. */
  public OutOfScopeException(String message) {
    super(message);
  }
}
