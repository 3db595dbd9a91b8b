package io.delayq.benchmarks.entrant;

import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/** One node of a queue, as its users would drive it. */
public interface Contender extends AutoCloseable {
  /** How long a node that purges keeps a finished job. */
  Duration RETENTION = Duration.ofSeconds(30);

  /** What a node is set up for. */
  enum Mode {
    /** Throughput, with finished jobs deleted if the queue can do that. */
    DELETING,
    /** Throughput, with finished jobs kept if the queue can do that. */
    KEEPING,
    /** Throughput, with finished jobs purged after {@link #RETENTION} if the queue keeps them. */
    PURGING,
    /** Starting jobs on time. */
    PUNCTUAL
  }

  /** Makes the schema if it is missing, and starts no worker. */
  @FunctionalInterface
  interface Opener {
    Contender open(String url, Mode mode) throws Exception;
  }

  /** Returns once the job is stored. Thread-safe. */
  void enqueue(Draft draft);

  /** Completes once the job is stored, if the queue has such a call. */
  default CompletableFuture<?> enqueueAsync(Draft draft) {
    throw new UnsupportedOperationException("this queue enqueues on its caller's thread");
  }

  /** Returns once all are stored. */
  void enqueueAll(List<Draft> drafts);

  /** How long before its due time a job must be stored, for the queue to see it coming. */
  default Duration notice() {
    return Duration.ZERO;
  }

  /** Starts its workers. */
  void work(Consumer<String> handler) throws InterruptedException;

  /** Once every job has been handled: whether the store has all their outcomes. */
  boolean isSettled() throws SQLException;

  @Override
  void close();
}
