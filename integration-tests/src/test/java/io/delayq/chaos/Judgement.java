package io.delayq.chaos;

import static org.assertj.core.api.Assertions.assertThat;

import io.delayq.history.Rule;
import io.delayq.history.Verdict;

/**
 * What became of a drill's jobs.
 *
 * @param buried how many died as poison, having lost lease after lease
 */
record Judgement(Verdict verdict, int buried) {
  void requireSound() {
    assertThat(verdict.violations().stream().limit(10))
        .as("the first of %d violations", verdict.violations().size())
        .isEmpty();
    assertThat(buried).as("jobs buried as poison").isZero();
    assertThat(verdict.starts()).as("starts").isGreaterThan(verdict.accepted() / 2);
  }

  @Override
  public String toString() {
    return "%,d jobs (%,d followers, %,d debounced calls): %d lost, %d early, %d other violations, %d buried, %,d repeats"
        .formatted(
            verdict.accepted(),
            verdict.followers(),
            verdict.debounced(),
            verdict.count(Rule.LOST),
            verdict.count(Rule.EARLY),
            verdict.violations().size() - verdict.count(Rule.LOST) - verdict.count(Rule.EARLY),
            buried,
            verdict.repeats());
  }
}
