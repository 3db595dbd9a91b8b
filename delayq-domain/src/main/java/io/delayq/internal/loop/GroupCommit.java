package io.delayq.internal.loop;

import io.delayq.store.BatchRefusedException;
import io.delayq.store.StoreException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Writes that arrive while one is under way go into the next. Those that fail move to a second
 * loop, so that a locked or bad one never holds up the rest.
 */
public final class GroupCommit<W extends PendingWrite> {
  private static final int MAX_BATCH = 1000;
  private static final long MAX_BATCH_BYTES = 4L << 20;

  private static final int CROWD = 16;

  private final Loops loops;
  private final UnaryOperator<List<W>> writer;
  private final RetryLimits limits;
  private final Loops.Loop main;
  private final Loops.Loop retries;
  private final Runnable onProgress;

  private final Queue<W> fresh = new ArrayDeque<>();
  private final Queue<W> stragglers = new PriorityQueue<>(Comparator.comparing(w -> w.retryAt));
  private final List<CompletableFuture<Boolean>> flushes = new ArrayList<>();
  private final MovingAverage writeTimes = new MovingAverage();
  private boolean crowded;

  /** When the fresh write that may linger least has done so. */
  private Moment writeBy;

  private long freshBytes;
  private int backlog;
  private long backlogBytes;
  private @Nullable RuntimeException closed;

  /**
   * @param writer writes a batch, and returns those of it that met a lock
   * @param onProgress runs whenever the backlog has shrunk
   */
  public GroupCommit(
      String name,
      Loops loops,
      RetryLimits limits,
      UnaryOperator<List<W>> writer,
      Runnable onProgress) {
    this.loops = loops;
    this.limits = limits;
    this.writer = writer;
    this.onProgress = onProgress;
    this.writeBy = loops.now();
    this.main = loops.add(name, this::writeFresh);
    this.retries = loops.add(name + "-retry", this::writeStragglers);
  }

  public void submit(List<W> writes) {
    RuntimeException refusal;
    boolean wakes;
    synchronized (this) {
      backlog += writes.size();
      writes.forEach(write -> backlogBytes += write.bytes);
      refusal = closed;
      wakes = refusal == null && addFresh(writes);
    }
    if (refusal != null) {
      giveUp(writes, refusal);
    } else if (wakes) {
      main.wake();
    }
  }

  /** Says whether the loop must be woken for them. */
  private boolean addFresh(List<W> writes) {
    Moment now = loops.now();
    Duration writeTime = Duration.ofNanos(writeTimes.averageOr(0));
    boolean wakes = false;
    for (W write : writes) {
      write.submittedAt = now;
      write.retryAt = now;
      fresh.add(write);
      freshBytes += write.bytes;
      boolean full = fresh.size() >= MAX_BATCH || freshBytes >= MAX_BATCH_BYTES;
      Moment latest = full ? now : now.plus(write.linger(writeTime, crowded));
      if (fresh.size() == 1 || writeBy.isAfter(latest)) {
        writeBy = latest;
        wakes = true;
      }
      // Whoever made the write due may not have woken the loop yet, and a manual clock won't wait.
      wakes |= latest.equals(now);
    }
    return wakes;
  }

  /**
   * Whether fewer than so many writes and bytes are unfinished. Callers bound the backlog by it.
   */
  public synchronized boolean isBelow(int writes, long bytes) {
    return backlog < writes && backlogBytes < bytes;
  }

  /** Waits at most {@code limit} for the backlog, then gives up on it and on all later writes. */
  public void close(Duration limit, RuntimeException reason) {
    CompletableFuture<Boolean> flushed = new CompletableFuture<>();
    synchronized (this) {
      flushes.add(flushed);
    }
    finished(List.of());
    loops.await(flushed, limit);
    List<W> left = new ArrayList<>();
    synchronized (this) {
      closed = reason;
      left.addAll(fresh);
      left.addAll(stragglers);
      fresh.clear();
      stragglers.clear();
    }
    giveUp(left, reason);
  }

  private Duration writeFresh() {
    Moment began = loops.now();
    List<W> batch;
    synchronized (this) {
      if (fresh.isEmpty()) {
        return Loops.IDLE;
      }
      if (writeBy.isAfter(began)) {
        return loops.until(writeBy);
      }
      batch = take(fresh);
      batch.forEach(write -> freshBytes -= write.bytes);
      crowded = batch.size() >= CROWD;
    }
    write(batch, false);
    synchronized (this) {
      writeTimes.add(loops.now().nanosSince(began));
    }
    return Duration.ZERO;
  }

  private Duration writeStragglers() {
    write(take(stragglers), true);
    synchronized (this) {
      W next = stragglers.peek();
      return next == null ? Loops.IDLE : loops.until(next.retryAt);
    }
  }

  private synchronized List<W> take(Queue<W> queue) {
    List<W> batch = new ArrayList<>();
    Moment now = loops.now();
    long bytes = 0;
    while (batch.size() < MAX_BATCH && bytes < MAX_BATCH_BYTES) {
      W next = queue.peek();
      if (next == null || next.retryAt.isAfter(now)) {
        break;
      }
      batch.add(queue.remove());
      bytes += next.bytes;
    }
    return batch;
  }

  private void write(List<W> batch, boolean splitIfRefused) {
    if (batch.isEmpty()) {
      return;
    }
    try {
      List<W> locked = writer.apply(batch);
      List<W> written = new ArrayList<>(batch);
      written.removeAll(new HashSet<>(locked));
      finished(written);
      if (!locked.isEmpty()) {
        StoreException cause = new StoreException("another transaction holds a lock on the job");
        tryLater(locked, limits.whileLocked(), cause);
      }
    } catch (RuntimeException | Error e) {
      recover(batch, e, splitIfRefused);
    }
  }

  private void recover(List<W> batch, Throwable failure, boolean splitIfRefused) {
    RuntimeException cause =
        failure instanceof RuntimeException known ? known : new IllegalStateException(failure);
    if (loops.noteIfOutage(cause)) {
      tryLater(batch, limits.inOutage(), cause);
    } else if (batch.size() > 1 && splitIfRefused) {
      write(batch.subList(0, batch.size() / 2), true);
      write(batch.subList(batch.size() / 2, batch.size()), true);
    } else if (batch.size() > 1 || cause instanceof BatchRefusedException) {
      tryLater(batch, limits.whileLocked(), cause);
    } else {
      giveUp(batch, cause);
    }
  }

  private void tryLater(List<W> writes, Duration limit, RuntimeException cause) {
    Moment now = loops.now();
    List<W> later = new ArrayList<>();
    List<W> hopeless = new ArrayList<>();
    for (W write : writes) {
      write.retryAt = now.plus(Loops.pauseAfter(++write.tries));
      (now.isPast(write.submittedAt, limit) ? hopeless : later).add(write);
    }
    giveUp(hopeless, cause);
    queueAgain(later);
  }

  private void queueAgain(List<W> writes) {
    RuntimeException refusal;
    synchronized (this) {
      refusal = closed;
      if (refusal == null) {
        stragglers.addAll(writes);
      }
    }
    if (refusal == null) {
      retries.wake();
    } else {
      giveUp(writes, refusal);
    }
  }

  private void giveUp(List<W> writes, RuntimeException cause) {
    writes.forEach(write -> write.giveUp(cause));
    finished(writes);
  }

  private void finished(List<W> writes) {
    synchronized (this) {
      backlog -= writes.size();
      writes.forEach(write -> backlogBytes -= write.bytes);
      if (backlog == 0) {
        flushes.forEach(flush -> flush.complete(true));
      }
    }
    onProgress.run();
  }
}
