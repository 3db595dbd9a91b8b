package io.delayq.internal.loop;

import static java.time.Duration.ofHours;
import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;

import io.delayq.testing.InMemoryStore;
import io.delayq.testing.ManualClock;
import org.junit.jupiter.api.Test;

class StoreClockTest {
  @Test
  void anAnswerThatWasOvertakenDoesNotUndoAStepOfTheClock() {
    ManualClock monotonic = new ManualClock();
    ManualClock wall = new ManualClock();
    InMemoryStore store = new InMemoryStore(wall);
    StoreClock clock = new StoreClock(store, new Loops(monotonic, null));

    clock.observe(
        () -> {
          long before = store.now();
          wall.jump(ofHours(1));
          monotonic.jump(ofMillis(1));
          clock.read();
          return before;
        },
        now -> now);

    assertThat(clock.now()).isEqualTo(store.now());
  }
}
