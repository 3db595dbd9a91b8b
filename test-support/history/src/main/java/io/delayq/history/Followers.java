package io.delayq.history;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** The part of a history that tells which followers were asked for, and which came. Thread-safe. */
public final class Followers {
  /**
   * Where a job came from that DelayQ has made.
   *
   * @param follows null for the follower of a batch
   */
  record Origin(Follower follower, @Nullable Name follows) {}

  final Map<String, Follower> ofTopics = new ConcurrentHashMap<>();
  final Map<String, Batch> batches = new ConcurrentSkipListMap<>();
  private final Map<String, Follower> byLabel = new ConcurrentHashMap<>();
  private final Set<String> seen = ConcurrentHashMap.newKeySet();
  private final Queue<Send> sends;
  private final LongSupplier clock;

  Followers(Queue<Send> sends, LongSupplier clock) {
    this.sends = sends;
    this.clock = clock;
  }

  /** A follower with a label of its own, to give to a job, a topic, a batch or another follower. */
  public Follower describe(
      Duration delay, @Nullable String group, @Nullable Follower then, @Nullable Follower onDead) {
    synchronized (byLabel) {
      Follower follower = new Follower("follower-" + byLabel.size(), delay, group, then, onDead);
      byLabel.put(follower.label(), follower);
      return follower;
    }
  }

  /** Every node knows this as the topic's {@code onDead}, before any of its jobs is sent. */
  public void onDead(String topic, Follower follower) {
    ofTopics.put(topic, follower);
  }

  /** These jobs are about to be sent with this follower. */
  public Batch batch(List<Send> jobs, Follower then) {
    Batch batch = new Batch(jobs, then);
    batches.put(then.label(), batch);
    return batch;
  }

  /**
   * A worker, a reply or the store shows a job with this label. From then on it is held to all that
   * is promised of an accepted job.
   *
   * @param follows the job that it names as the one before it, or null if it follows a batch
   */
  public void saw(String tag, Name name, String label, @Nullable Name follows) {
    Follower follower = byLabel.get(label);
    if (follower != null && seen.add(tag)) {
      Send made = new Send(tag, name, 0, Send.Kind.FOLLOWER, new Span(clock, 0));
      made.origin = new Origin(follower, follows);
      made.group = follower.group();
      made.followedBy(follower.then(), follower.onDead()).accepted();
      sends.add(made);
    }
  }

  /** The follower of a batch has started with these counts. */
  public void counted(String label, Batch.Counts counts) {
    requireNonNull(batches.get(label), label).counts.add(counts);
  }
}
