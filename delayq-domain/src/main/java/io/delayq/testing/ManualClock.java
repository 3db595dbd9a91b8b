package io.delayq.testing;

import io.delayq.engine.Driver;
import io.delayq.internal.text.Times;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

/**
 * Time that moves only when told to, or while a call waits. As an engine's {@link Driver} it also
 * does all of the engine's work, handlers included, on the thread that moves it. Threads that move
 * it take turns.
 *
 * <pre>{@code
 * ManualClock clock = new ManualClock();
 * DelayQ delayq = DelayQ.builder(new InMemoryStore(clock)).driver(clock).handle(...).start();
 * delayq.enqueue(NewJob.on("orders").after(ofMinutes(30)));
 * clock.advance(ofMinutes(30)); // the handler has run
 * }</pre>
 */
public final class ManualClock implements InstantSource, Driver {
  private final Instant start;
  private final AtomicLong elapsed = new AtomicLong();
  private final List<ManualLoop> loops = new CopyOnWriteArrayList<>();
  private final Queue<Runnable> tasks = new ConcurrentLinkedQueue<>();
  private int turn;

  /** A clock that starts at the beginning of 2030. */
  public ManualClock() {
    this(Instant.parse("2030-01-01T00:00:00Z"));
  }

  /** A clock that starts at this instant. */
  public ManualClock(Instant start) {
    this.start = start;
  }

  /** Moves time on, and runs everything that falls due on the way, each at its own instant. */
  public void advance(Duration duration) {
    runUntil(() -> false, duration);
  }

  /** Runs everything that is due now. */
  public void runDue() {
    advance(Duration.ZERO);
  }

  /** Moves time on and runs nothing, as if every engine had been frozen meanwhile. */
  public void jump(Duration duration) {
    elapsed.addAndGet(Times.requireDuration("duration", duration).toNanos());
  }

  @Override
  public Instant instant() {
    return start.plusNanos(elapsed.get());
  }

  @Override
  public long nanoTime() {
    return elapsed.get();
  }

  @Override
  public Loop loop(String name, Supplier<Duration> step) {
    ManualLoop loop = new ManualLoop(step);
    loops.add(loop);
    return loop;
  }

  @Override
  public Pool pool(String name, int size) {
    return new ManualPool();
  }

  @Override
  public boolean await(CompletableFuture<?> future, Duration limit) {
    runUntil(future::isDone, limit);
    return future.isDone();
  }

  private synchronized void runUntil(BooleanSupplier done, Duration limit) {
    long end = Math.addExact(nanoTime(), Times.requireDuration("duration", limit).toNanos());
    while (!done.getAsBoolean()) {
      if (!runOne()) {
        if (nanoTime() >= end) {
          return;
        }
        long next = end;
        for (ManualLoop loop : loops) {
          next = Math.min(next, loop.dueAt);
        }
        elapsed.set(next);
      }
    }
  }

  private boolean runOne() {
    if (!tasks.isEmpty()) {
      tasks.remove().run();
      return true;
    }
    for (int i = 0; i < loops.size(); i++) {
      turn = (turn + 1) % loops.size();
      ManualLoop loop = loops.get(turn);
      if (loop.dueAt <= nanoTime()) {
        loop.run();
        return true;
      }
    }
    return false;
  }

  private final class ManualLoop implements Loop {
    private static final long RUNNING = Long.MAX_VALUE;

    private final Supplier<Duration> step;
    private volatile long dueAt;
    private boolean woken;

    ManualLoop(Supplier<Duration> step) {
      this.step = step;
    }

    void run() {
      begin();
      sleep(step.get());
    }

    private synchronized void begin() {
      dueAt = RUNNING;
      woken = false;
    }

    private synchronized void sleep(Duration wait) {
      dueAt = nanoTime() + (woken ? 0 : wait.toNanos());
    }

    @Override
    public synchronized void wake() {
      woken = true;
      dueAt = dueAt == RUNNING ? RUNNING : nanoTime();
    }

    @Override
    public void stop() {
      loops.remove(this);
    }

    @Override
    public void awaitStop(Duration limit) {}
  }

  private final class ManualPool implements Pool {
    @Override
    public void execute(Runnable task) {
      tasks.add(task);
    }

    @Override
    public void stop() {}

    @Override
    public void awaitStop(Duration limit) {}
  }
}
