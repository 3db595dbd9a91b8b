package io.delayq.internal.loop;

import static java.time.Duration.ofHours;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static java.util.Objects.requireNonNullElse;

import io.delayq.engine.Driver;
import io.delayq.store.BatchRefusedException;
import io.delayq.store.StoreException;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A node's loops. They never die: a step that throws is logged and run again after a pause. */
public final class Loops {
  /** What a step returns when it has nothing to do until it is woken. No wait is longer. */
  public static final Duration IDLE = ofHours(1);

  /** How long a caller waits for a loop to do its write. */
  public static final Duration LONGEST_WRITE = ofSeconds(60);

  private static final Logger LOG = System.getLogger(Loops.class.getName());
  private static final Duration FIRST_PAUSE = ofMillis(10);
  private static final Duration LONGEST_PAUSE = ofMillis(500);
  private static final Duration RECOVERY = ofSeconds(10);

  private final Driver driver;
  private final @Nullable Executor handlers;
  private final List<Loop> unstarted = new ArrayList<>();
  private final List<Driver.Activity> activities = new CopyOnWriteArrayList<>();
  private final AtomicBoolean storeFailed = new AtomicBoolean();

  public Loops(Driver driver) {
    this(driver, null);
  }

  /** Runs handlers on the given executor, if there is one, and never stops that. */
  public Loops(Driver driver, @Nullable Executor handlers) {
    this.handlers = handlers;
    this.driver = driver;
  }

  /** Declares a loop. It first runs after {@link #start}, when all that it uses has been built. */
  public Loop add(String name, Supplier<Duration> step) {
    Loop loop = new Loop(name, step);
    unstarted.add(loop);
    return loop;
  }

  public Executor pool(String name, int size) {
    return handlers != null ? handlers : ownPool(name, size);
  }

  /** Threads for the engine's own work. None is started before it is needed. */
  public Executor ownPool(String name, int size) {
    Driver.Pool pool = driver.pool(name, size);
    activities.add(pool);
    return pool;
  }

  /** Starts the loops that have been added since the last start. */
  public void start() {
    for (Loop loop : unstarted) {
      Driver.Loop running = driver.loop(loop.name, loop::guardedStep);
      activities.add(running);
      loop.running = running;
      // A wake that came before the line above had nothing to reach.
      running.wake();
    }
    unstarted.clear();
  }

  /** Stops all loops and pools, waiting at most this long for them together. */
  public void stop(Duration limit) {
    Moment deadline = now().plus(limit);
    activities.forEach(Driver.Activity::stop);
    activities.forEach(activity -> activity.awaitStop(until(deadline)));
  }

  /** Whether the store has failed any loop since this was last asked. */
  public boolean takeStoreFailure() {
    return storeFailed.getAndSet(false);
  }

  /** Takes note of a failure, and says whether it was the store's as a whole and not one job's. */
  boolean noteIfOutage(Throwable failure) {
    boolean outage =
        failure instanceof StoreException && !(failure instanceof BatchRefusedException);
    if (outage) {
      storeFailed.set(true);
    }
    return outage;
  }

  public Moment now() {
    return new Moment(driver.nanoTime());
  }

  public RateLimitedLog rateLimitedLog(Class<?> source) {
    return new RateLimitedLog(source, driver::nanoTime);
  }

  /** The wait until a moment, or zero if that has passed. */
  public Duration until(Moment moment) {
    return Duration.ofNanos(Math.max(0, moment.nanosSince(now())));
  }

  public boolean await(CompletableFuture<?> future, Duration limit) {
    return driver.await(future, limit);
  }

  /** Waits for the answer of a group commit. */
  public <T> T join(CompletableFuture<T> answer) {
    return join(answer, Duration.ZERO);
  }

  /** The same for an answer that is meant to take this long. */
  public <T> T join(CompletableFuture<T> answer, Duration wait) {
    if (!await(answer, wait.plus(LONGEST_WRITE))) {
      throw new StoreException("the wait for the store was interrupted or took too long");
    }
    return answerOf(answer);
  }

  /** The value or the failure with which a loop has answered. */
  public static <T> T answerOf(CompletableFuture<T> answer) {
    try {
      return answer.join();
    } catch (CompletionException e) {
      // A new exception, so that the stack trace shows the caller as well as the engine.
      Throwable cause = requireNonNullElse(e.getCause(), e);
      throw new StoreException(String.valueOf(cause.getMessage()), cause);
    }
  }

  /** How long to hold off after so many failures in a row. */
  public static Duration pauseAfter(int failures) {
    return shorter(FIRST_PAUSE.multipliedBy(1L << Math.min(failures - 1, 10)), LONGEST_PAUSE);
  }

  public static Duration shorter(Duration one, Duration other) {
    return one.compareTo(other) <= 0 ? one : other;
  }

  /** One loop. */
  public final class Loop {
    private final String name;
    private final Supplier<Duration> step;
    private volatile Driver.@Nullable Loop running;
    private int failures;
    private boolean inTrouble;
    private Moment pausedUntil = now();

    private Loop(String name, Supplier<Duration> step) {
      this.name = name;
      this.step = step;
    }

    public void wake() {
      Driver.Loop loop = running;
      if (loop != null) {
        loop.wake();
      }
    }

    private Duration guardedStep() {
      if (failures > 0 && pausedUntil.isAfter(now())) {
        return until(pausedUntil);
      }
      try {
        Duration wait = shorter(step.get(), IDLE);
        failures = 0;
        return inTrouble ? whileRecovering(wait) : wait;
      } catch (RuntimeException | Error e) {
        noteIfOutage(e);
        failures++;
        if (!inTrouble) {
          inTrouble = true;
          report(e);
        }
        pausedUntil = now().plus(pauseAfter(failures));
        return until(pausedUntil);
      }
    }

    /** One good step proves little: it may have had nothing to do until the next poll. */
    private Duration whileRecovering(Duration wait) {
      Duration left = until(pausedUntil.plus(RECOVERY));
      if (!left.isZero()) {
        return shorter(wait, left);
      }
      inTrouble = false;
      LOG.log(Level.INFO, "The " + name + " loop works again");
      return wait;
    }

    private void report(Throwable failure) {
      if (failure instanceof StoreException) {
        LOG.log(
            Level.WARNING, "The " + name + " loop waits for the store: " + failure.getMessage());
      } else {
        LOG.log(Level.ERROR, "The " + name + " loop failed, and will try again", failure);
      }
    }
  }
}
