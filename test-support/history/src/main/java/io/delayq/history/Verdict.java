package io.delayq.history;

import java.util.List;

/**
 * What the checker found.
 *
 * @param accepted jobs whose producers were told that they are stored, and followers that came
 * @param followers how many of those are followers
 * @param debounced how many of those are debounced calls
 * @param repeats starts after one that had asked for no other: the price of "at least once"
 */
public record Verdict(
    List<Violation> violations,
    int accepted,
    int followers,
    int debounced,
    int starts,
    int repeats) {
  /** How often this rule was broken. */
  public long count(Rule rule) {
    return violations.stream().filter(violation -> violation.rule() == rule).count();
  }
}
