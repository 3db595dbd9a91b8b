package io.delayq.job;

import io.delayq.retry.RetryPolicy;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;

/** A job as the store held it at one moment. DelayQ implements this; it may gain methods. */
public interface Job {
  /** The topic, which with the id names the job. */
  String topic();

  /** The id that the caller chose, or a generated UUIDv7. */
  String id();

  /** The group, if it has one. */
  default Optional<String> group() {
    return Optional.empty();
  }

  /** The same through retries; new after a replace, or when an erased id is used again. */
  UUID incarnation();

  /** The state, by the store's clock. */
  JobState state();

  /** What holds it, other than its due time. Only {@code DelayQ.find} and {@code await} tell. */
  default Optional<WaitingFor> waitingFor() {
    return Optional.empty();
  }

  /** The id of the job that it waits for, if it waits for an {@link WaitingFor#EARLIER_JOB}. */
  default Optional<String> blockedBy() {
    return Optional.empty();
  }

  /** Who has a running job: the name that a pull worker gave, or else the node that claimed it. */
  default Optional<String> heldBy() {
    return Optional.empty();
  }

  /** When a running job was claimed for this attempt. */
  default Optional<Instant> startedAt() {
    return Optional.empty();
  }

  /** When the caller asked for the job to run. */
  Instant runAt();

  /** What orders claims. It starts as {@link #runAt}, and moves on backoff, snooze and windows. */
  Instant dueAt();

  /** When the job was stored. */
  Instant createdAt();

  /** When the job became done, dead or cancelled. */
  Optional<Instant> finishedAt();

  /** The instant after which no attempt starts. */
  Optional<Instant> expiresAt();

  /** The request to make, or empty if the job waits for a handler. */
  Optional<Delivery> delivery();

  /** The headers, in the order given. */
  Map<String, String> headers();

  /**
   * The payload.
   *
   * @throws IllegalStateException if it has one that was not read: in a page, where a batch found
   *     the id taken, where a listener hears how a pull worker has settled it, and where a wait
   *     ends with such a job that is erased already
   */
  Body body();

  /** The payload, as this codec reads it. */
  default <T> T body(Codec<T> codec) {
    return codec.decode(body());
  }

  /** The payload read as UTF-8. */
  default String bodyAsText() {
    return body().asText();
  }

  /** The bound on one attempt, if the job has its own. */
  Optional<Duration> timeout();

  /** The priority within the topic. */
  Priority priority();

  /** The retry policy, if the job has its own. */
  Optional<RetryPolicy> retry();

  /** How it is debounced, if it is. */
  default Optional<Debounce> debounce() {
    return Optional.empty();
  }

  /** The bound on the offset that {@link #runAt} includes, if it has one. */
  default Optional<Duration> spread() {
    return Optional.empty();
  }

  /** The window for its attempts, if the job has its own. */
  default Optional<Window> window() {
    return Optional.empty();
  }

  /** The follower for when it is done, if it has one. */
  default Optional<NewJob> then() {
    return Optional.empty();
  }

  /** The follower for when it dies, if the job has its own. */
  default Optional<NewJob> onDead() {
    return Optional.empty();
  }

  /** The job whose finish made this one. */
  default Optional<JobRef> follows() {
    return Optional.empty();
  }

  /** The follower that this job's finish has made. */
  default Optional<JobRef> followedBy() {
    return Optional.empty();
  }

  /** For the follower of a batch, how far that has come. */
  default Optional<BatchCounts> batch() {
    return Optional.empty();
  }

  /** What the last attempt of a done or dead job gave: its result, or the start of its reply. */
  default Optional<String> result() {
    return Optional.empty();
  }

  /** The name of whoever last cancelled, moved or retried it, if that call had one. */
  default Optional<String> changedBy() {
    return Optional.empty();
  }

  /**
   * Whether its topic's {@code eraseBody} has dropped its body and headers. It cannot be retried.
   */
  default boolean isBodyErased() {
    return false;
  }

  /** Whether it was cancelled during an attempt, which {@link #history} therefore lacks. */
  default boolean isCutShort() {
    return false;
  }

  /** How many attempts have begun, a running one included. */
  int attempts();

  /** Why the latest failed attempt failed, or why the job is dead. */
  Optional<String> lastError();

  /** The last 20 attempts that have ended, oldest first. */
  List<Attempt> history();
}
