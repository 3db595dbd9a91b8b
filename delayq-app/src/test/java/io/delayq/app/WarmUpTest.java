package io.delayq.app;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class WarmUpTest {
  @Test
  void deliversItsJob() {
    assertThat(WarmUp.begin().join()).isTrue();
  }
}
