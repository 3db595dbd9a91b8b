package io.delayq.benchmarks.entrant;

import java.sql.SQLException;
import java.time.Instant;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/** One node of a queue, as its users would drive it. */
public interface Contender extends AutoCloseable {
  /** What a node is set up for. */
  enum Mode {
    /** Throughput, with finished jobs deleted if the queue can do that. */
    DELETING,
    /** Throughput, with finished jobs kept if the queue can do that. */
    KEEPING,
    /** Throughput, with finished jobs purged after half a minute. */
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
  void enqueue(Instant due, String payload);

  /** Completes once the job is stored, if the queue has such a call. */
  default CompletableFuture<?> enqueueAsync(Instant due, String payload) {
    throw new UnsupportedOperationException("this queue enqueues on its caller's thread");
  }

  /** Returns once all are stored. */
  void enqueueAll(int count, Instant due, String payload);

  /** Starts its workers. */
  void work(Consumer<String> handler) throws InterruptedException;

  /** Once every job has been handled: whether the store has all their outcomes. */
  boolean isSettled() throws SQLException;

  @Override
  void close();
}
