package io.delayq.spring.internal.enqueue;

import io.delayq.ConnectionProvider;
import io.delayq.DelayQ;
import io.delayq.job.Producer;
import io.delayq.spring.internal.JobsDatabase;
import org.jspecify.annotations.Nullable;
import org.springframework.transaction.IllegalTransactionStateException;
import org.springframework.transaction.support.TransactionSynchronizationManager;

/** Chooses how a call on this thread reaches the store. */
final class CurrentProducer {
  private final DelayQ delayq;
  private final @Nullable TransactionConnections connections;
  private final Producer inTransactions;

  CurrentProducer(DelayQ delayq, JobsDatabase database) {
    this.delayq = delayq;
    this.connections = database.pool() == null ? null : new TransactionConnections(database.pool());
    this.inTransactions = inTransactions(delayq, connections);
  }

  Producer get() {
    if (!CommitActions.areAwaited() || (connections != null && connections.haveCommitted())) {
      return delayq;
    }
    if (TransactionSynchronizationManager.isCurrentTransactionReadOnly()) {
      throw new IllegalTransactionStateException(
          "A job cannot be written in the read-only transaction of "
              + TransactionSynchronizationManager.getCurrentTransactionName()
              + ". To write it apart from the transaction, inject DelayQ.");
    }
    return inTransactions;
  }

  private static Producer inTransactions(DelayQ delayq, @Nullable ConnectionProvider connections) {
    try {
      return connections == null ? new DeferredProducer(delayq) : delayq.using(connections);
    } catch (UnsupportedOperationException storeHasNoTransactions) {
      return new DeferredProducer(delayq);
    }
  }
}
