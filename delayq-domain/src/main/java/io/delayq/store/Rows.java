package io.delayq.store;

import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Reads and writes jobs by key.
 *
 * <p>A write is atomic for each job, and has been committed when it returns. The keys of one batch
 * are distinct. Every write is conditional, so the engine can send it again, and tell its own
 * earlier write from another's by reading the job. A store itself must not send one again.
 *
 * <p>No write waits long for a row that another transaction has locked. It leaves that job out of
 * its answer, or throws {@link BatchRefusedException}.
 */
public interface Rows {
  /** The time on the store's clock. */
  long now();

  /**
   * The store's time in epoch microseconds, which tells which of two jobs was accepted first. It
   * goes on while a stand-in clock stands still. With this default, an ordered group's jobs that
   * two nodes accept in one millisecond may change places.
   */
  default long tick() {
    return now() * 1000;
  }

  /** The jobs that exist among these, whole. */
  Map<JobKey, StoredJob> find(Collection<JobKey> keys);

  /** The jobs that exist among these, with empty bodies. */
  Map<JobKey, StoredJob> findWithoutBodies(Collection<JobKey> keys);

  /** Adds each job whose key is free, and returns their keys. */
  Set<JobKey> insert(List<StoredJob> jobs);

  /**
   * The same, with a hint that a store may use to save work.
   *
   * @param likelyFree the ids were generated, so only an earlier try can have taken any of them
   */
  default Set<JobKey> insert(List<StoredJob> jobs, boolean likelyFree) {
    return insert(jobs);
  }

  /** Sets the status of each job that is still as expected, and returns their keys. */
  Set<JobKey> update(List<Update> updates);

  /** Overwrites the whole job if it is still as expected, and says whether it was. */
  boolean replace(Version expected, StoredJob job);

  /**
   * The same for many, of which it returns the keys. A job may keep its revision. A store should
   * override this to need one commit.
   */
  default Set<JobKey> replaceAll(List<Replacement> replacements) {
    Set<JobKey> replaced = new HashSet<>();
    for (Replacement each : replacements) {
      if (replace(each.expected(), each.job())) {
        replaced.add(each.job().key());
      }
    }
    return replaced;
  }

  /**
   * Waits until what has been written to this job is as safe as a successful {@link #insert} or
   * {@link #replace} leaves it. Those can fail with their write in place but not yet replicated, so
   * a writer calls this before it takes the sight of its own job for success, unless it has just
   * sent the insert again.
   */
  default void confirm(JobKey key) {}

  /** The same for many. The engine calls this before a write that would be wrong without theirs. */
  default void confirmAll(Collection<JobKey> keys) {
    keys.forEach(this::confirm);
  }

  /** Erases each job that is still as expected, and returns their keys. */
  Set<JobKey> delete(List<Version> expected);
}
