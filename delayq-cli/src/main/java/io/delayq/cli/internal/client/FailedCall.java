package io.delayq.cli.internal.client;

import com.fasterxml.jackson.databind.node.ObjectNode;

/** A call that was refused, or got no answer from DelayQ. */
final class FailedCall extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final ObjectNode problem;

  private final boolean mayHaveTakenEffect;

  FailedCall(ObjectNode problem, String reason, boolean mayHaveTakenEffect) {
    super(reason);
    this.problem = problem;

    this.mayHaveTakenEffect = mayHaveTakenEffect;
  }

  /** What {@code --json} prints. */
  ObjectNode problem() {
    return problem.deepCopy();
  }

  /** The cause, and what to do about it. */
  String reason() {
    return String.valueOf(getMessage());
  }

  String line() {
    return mayHaveTakenEffect
        ? reason() + ". The change may have been made all the same"
        : reason();
  }

  boolean mayHaveTakenEffect() {
    return mayHaveTakenEffect;
  }

  FailedCall asPossiblyApplied() {
    return new FailedCall(problem, reason(), true);
  }

  /** For a call that only checks, whatever its method. */
  FailedCall asHarmless() {
    return new FailedCall(problem, reason(), false);
  }

  /** Whether the fault is in what was sent, as opposed to who sent it or where. */
  boolean isAboutTheContent() {
    int status = problem.path("status").asInt();
    return status == 413 || (status == 400 && problem.has("title"));
  }

  boolean has(String code) {
    return problem.path("code").asText().equals(code);
  }

  /** Whether it is about one job, so that a call about another may well succeed. */
  boolean isAboutOneJob() {
    return problem.path("code").asText().startsWith("job_")
        || has("state_changed")
        || has("body_erased");
  }
}
