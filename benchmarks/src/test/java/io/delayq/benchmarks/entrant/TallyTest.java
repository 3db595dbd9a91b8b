package io.delayq.benchmarks.entrant;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class TallyTest {
  @Test
  void aJobThatRunsTwiceCountsOnce() {
    Tally tally = new Tally(3);

    assertThat(tally.count(7)).isTrue();
    assertThat(tally.count(7)).isFalse();
    assertThat(tally.count(0)).isTrue();

    assertThat(tally.distinct()).isEqualTo(2);
  }
}
