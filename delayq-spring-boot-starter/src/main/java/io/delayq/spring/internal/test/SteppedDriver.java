package io.delayq.spring.internal.test;

import io.delayq.engine.Driver;
import io.delayq.internal.loop.Loops;
import io.delayq.internal.run.Timer;
import io.delayq.testing.ManualClock;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Supplier;

/**
 * A manual clock under which jobs are claimed only while a test moves it, and run one after
 * another. A plain one would also run them within any call that waits, such as an enqueue.
 */
final class SteppedDriver implements Driver {
  final ManualClock clock = new ManualClock(Instant.now().truncatedTo(ChronoUnit.SECONDS));

  private final List<Loop> claimLoops = new CopyOnWriteArrayList<>();
  private final Queue<Runnable> handlerCalls = new ConcurrentLinkedQueue<>();
  private final Loop caller = clock.loop("handlers", this::callHandlers);
  private volatile boolean advancing;

  void advance(Duration duration) {
    advancing = true;
    try {
      claimLoops.forEach(Loop::wake);
      clock.advance(duration);
    } finally {
      advancing = false;
    }
  }

  /** This bean is no {@code Executor} itself, since Boot would then make none of its own. */
  void execute(Runnable call) {
    handlerCalls.add(call);
    caller.wake();
  }

  @Override
  public long nanoTime() {
    return clock.nanoTime();
  }

  @Override
  public Loop loop(String name, Supplier<Duration> step) {
    if (!name.startsWith(Timer.LOOP)) {
      return clock.loop(name, step);
    }
    Loop loop = clock.loop(name, () -> advancing ? step.get() : Loops.IDLE);
    claimLoops.add(loop);
    return loop;
  }

  @Override
  public Pool pool(String name, int size) {
    return clock.pool(name, size);
  }

  @Override
  public boolean await(CompletableFuture<?> future, Duration limit) {
    return clock.await(future, limit);
  }

  private Duration callHandlers() {
    while (!handlerCalls.isEmpty()) {
      handlerCalls.remove().run();
    }
    return Loops.IDLE;
  }
}
