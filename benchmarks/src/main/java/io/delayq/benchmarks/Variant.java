package io.delayq.benchmarks;

import java.time.Duration;

/** The conditions of a trial. Each variant but the plain one changes one of them. */
enum Variant {
  PLAIN,
  OWN_IDS,
  SHUFFLED,
  ONE_PRODUCER,
  DISTANT,
  SLOW_RECEIVER;

  /** Whether callers give their jobs random ids, which the queue must check for duplicates. */
  boolean hasOwnIds() {
    return this == OWN_IDS;
  }

  /** Whether due times are out of the order of insertion. */
  boolean isShuffled() {
    return this == SHUFFLED;
  }

  int producers() {
    return this == ONE_PRODUCER ? 1 : 32;
  }

  /** What is added to each round trip to the store. */
  Duration distance() {
    return Duration.ofMillis(this == DISTANT ? 2 : 0);
  }

  /** How long the receiver takes to answer. */
  Duration answerTime() {
    return Duration.ofMillis(this == SLOW_RECEIVER ? 50 : 0);
  }

  /** The name of a figure that was measured under these conditions. */
  String qualify(String figure) {
    return this == PLAIN ? figure : figure + "-" + this;
  }

  @Override
  public String toString() {
    return Results.label(this);
  }
}
