package io.delayq.internal.write;

import io.delayq.internal.loop.Loops;
import io.delayq.internal.rules.Receipt;
import io.delayq.job.Enqueued;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Runs, off their callers' threads, the enqueues that need several calls to the store and so cannot
 * share a commit. Those with one key go one at a time, and only the newest that waits is made.
 */
final class SingleWrites {
  private static final int THREADS = 8;

  private final Loops loops;
  private final Executor threads;
  private final Map<Object, Write> waiting = new HashMap<>();
  private final Set<Object> busy = new HashSet<>();
  private final IdentityHashMap<CompletableFuture<Enqueued>, Object> unanswered =
      new IdentityHashMap<>();
  private long waitingBytes;
  private @Nullable RuntimeException closed;

  /** The first of the answers is that of the call which the others were absorbed into. */
  private record Write(
      Supplier<Enqueued> write, long bytes, List<CompletableFuture<Enqueued>> answers) {}

  SingleWrites(Loops loops) {
    this.loops = loops;
    this.threads = loops.ownPool("enqueuer-single", THREADS);
  }

  synchronized boolean isBelow(int writes, long bytes) {
    return unanswered.size() < writes && waitingBytes < bytes;
  }

  synchronized CompletableFuture<Enqueued> submit(
      Object key, long bytes, Supplier<Enqueued> write) {
    if (closed != null) {
      return CompletableFuture.failedFuture(closed);
    }
    CompletableFuture<Enqueued> answer = new CompletableFuture<>();
    unanswered.put(answer, key);
    Write older = take(key);
    List<CompletableFuture<Enqueued>> answers = older == null ? new ArrayList<>() : older.answers;
    answers.add(answer);
    waiting.put(key, new Write(write, bytes, answers));
    waitingBytes += bytes;
    if (busy.add(key)) {
      threads.execute(() -> run(key));
    }
    return answer;
  }

  /**
   * Waits at most {@code limit} for those under way, then gives up on them and on all later ones.
   */
  void close(Duration limit, RuntimeException reason) {
    loops.await(CompletableFuture.allOf(unanswered()), limit);
    synchronized (this) {
      closed = reason;
      waiting.clear();
    }
    Stream.of(unanswered()).forEach(answer -> answer.completeExceptionally(reason));
  }

  private synchronized CompletableFuture<?>[] unanswered() {
    return unanswered.keySet().toArray(CompletableFuture<?>[]::new);
  }

  private synchronized @Nullable Write take(Object key) {
    Write write = waiting.remove(key);
    waitingBytes -= write == null ? 0 : write.bytes;
    return write;
  }

  private void run(Object key) {
    Optional<Write> write = Optional.ofNullable(take(key));
    write.ifPresent(SingleWrites::answer);
    synchronized (this) {
      write.ifPresent(made -> made.answers.forEach(unanswered::remove));
      // To the back of the queue, so that a busy key cannot keep a thread.
      if (waiting.containsKey(key)) {
        threads.execute(() -> run(key));
      } else {
        busy.remove(key);
      }
    }
  }

  private static void answer(Write write) {
    try {
      Enqueued first = write.write.get();
      write.answers.get(0).complete(first);
      write.answers.forEach(answer -> answer.complete(new Receipt(first.job(), false)));
    } catch (RuntimeException | Error e) {
      write.answers.forEach(answer -> answer.completeExceptionally(e));
    }
  }
}
