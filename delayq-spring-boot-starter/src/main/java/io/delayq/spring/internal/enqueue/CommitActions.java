package io.delayq.spring.internal.enqueue;

import io.delayq.job.Job;
import io.delayq.store.StoreException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.transaction.support.ResourceHolderSupport;
import org.springframework.transaction.support.TransactionSynchronization;
import org.springframework.transaction.support.TransactionSynchronizationManager;

/** What is to be done once one transaction has committed, in order. */
public final class CommitActions implements TransactionSynchronization {
  private final List<Action> actions = new ArrayList<>();
  private final IdentityHashMap<Object, Integer> countsAtSavepoints = new IdentityHashMap<>();
  private @Nullable Connection connection;
  private int done;

  /** The work, and the jobs that it will store. */
  private record Action(Runnable work, List<Job> jobs) {}

  private CommitActions() {}

  /** False also in a listener after the commit, where a transaction still counts as active. */
  static boolean areAwaited() {
    return TransactionSynchronizationManager.isActualTransactionActive()
        && TransactionSynchronizationManager.isSynchronizationActive();
  }

  static CommitActions current() {
    for (TransactionSynchronization each :
        TransactionSynchronizationManager.getSynchronizations()) {
      if (each instanceof CommitActions found) {
        return found;
      }
    }
    CommitActions made = new CommitActions();
    TransactionSynchronizationManager.registerSynchronization(made);
    return made;
  }

  /** For a test's own transaction, which never commits: acts as if it had, unless it is doomed. */
  public static void runEarly() {
    if (areAwaited()
        && TransactionSynchronizationManager.getResourceMap().values().stream()
            .noneMatch(
                each -> each instanceof ResourceHolderSupport held && held.isRollbackOnly())) {
      current().runTheRest();
    }
  }

  void add(Runnable work) {
    add(work, List.of());
  }

  void add(Runnable work, List<Job> jobs) {
    actions.add(new Action(work, jobs));
  }

  void usesConnection(Connection used) {
    connection = used;
  }

  /** The last job with this id that waits for the commit. */
  Optional<Job> pending(String topic, String id) {
    return actions.subList(done, actions.size()).stream()
        .flatMap(action -> action.jobs.stream())
        .filter(job -> job.topic().equals(topic) && job.id().equals(id))
        .reduce((earlier, later) -> later);
  }

  @Override
  public void savepoint(Object savepoint) {
    countsAtSavepoints.put(savepoint, actions.size());
  }

  @Override
  public void savepointRollback(Object savepoint) {
    int kept = Math.max(done, countsAtSavepoints.getOrDefault(savepoint, 0));
    actions.subList(kept, actions.size()).clear();
  }

  /**
   * With a connection, this hears of the commit before callbacks that may write more on it. With
   * none, its work can fail, and must not keep the others from being called.
   */
  @Override
  public int getOrder() {
    return connection == null ? LOWEST_PRECEDENCE : HIGHEST_PRECEDENCE;
  }

  /** Here a failure reaches whoever committed. */
  @Override
  public void afterCommit() {
    connection = null;
    runTheRest();
  }

  /** For what other callbacks wrote after the commit, and for what comes behind a failure. */
  @Override
  public void afterCompletion(int status) {
    if (status != STATUS_COMMITTED) {
      return;
    }
    try {
      if (connection != null) {
        connection.commit();
      }
    } catch (SQLException e) {
      throw new StoreException("a job that was written after the commit is not stored", e);
    }
    runTheRest();
  }

  private void runTheRest() {
    while (done < actions.size()) {
      actions.get(done++).work.run();
    }
  }
}
