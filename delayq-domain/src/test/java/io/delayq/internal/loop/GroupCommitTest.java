package io.delayq.internal.loop;

import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;

import io.delayq.testing.ManualClock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class GroupCommitTest {
  private static final Duration LINGER = ofMillis(20);

  private final ManualClock clock = new ManualClock();
  private final List<Integer> batches = new ArrayList<>();
  private GroupCommit<Write> commit;

  private static final class Write extends PendingWrite {
    private final boolean patient;

    Write(boolean patient, long bytes) {
      super(bytes);
      this.patient = patient;
    }

    @Override
    protected Duration linger(Duration writeTime, boolean crowded) {
      return patient && crowded ? LINGER : Duration.ZERO;
    }

    @Override
    protected void giveUp(RuntimeException cause) {
      throw cause;
    }
  }

  @BeforeEach
  void writeACrowd() {
    Loops loops = new Loops(clock);
    commit = new GroupCommit<>("writes", loops, RetryLimits.FOR_CALLERS, this::write, () -> {});
    loops.start();
    submit(100, true, 1);
    assertThat(batches).containsExactly(100);
    batches.clear();
  }

  @Test
  void writesThatFollowACrowdWaitForOneAnotherAsLongAsTheFirstMay() {
    submit(1, true, 1);
    clock.advance(LINGER.minusMillis(1));
    submit(2, true, 1);
    assertThat(batches).isEmpty();

    clock.advance(ofMillis(1));
    assertThat(batches).containsExactly(3);
  }

  @Test
  void oneThatCannotWaitTakesTheOthersAlongAndEndsTheCrowd() {
    submit(2, true, 1);
    submit(1, false, 1);
    submit(1, true, 1);

    assertThat(batches).containsExactly(3, 1);
  }

  @Test
  void aFullBatchDoesNotWait() {
    submit(1000, true, 1);
    submit(4, true, 1 << 20);

    assertThat(batches).containsExactly(1000, 4);
  }

  private void submit(int writes, boolean patient, long bytes) {
    commit.submit(Stream.generate(() -> new Write(patient, bytes)).limit(writes).toList());
    clock.runDue();
  }

  private List<Write> write(List<Write> batch) {
    batches.add(batch.size());
    return List.of();
  }
}
