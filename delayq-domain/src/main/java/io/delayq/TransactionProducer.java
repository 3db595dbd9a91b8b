package io.delayq;

import static java.util.Objects.requireNonNull;

import io.delayq.internal.guard.Guard;
import io.delayq.internal.node.Node;
import io.delayq.internal.write.Editor;
import io.delayq.internal.write.JoinedEnqueuer;
import io.delayq.job.Edit;
import io.delayq.job.Enqueued;
import io.delayq.job.EnqueuedBatch;
import io.delayq.job.NewJob;
import io.delayq.job.Producer;
import io.delayq.store.StoreException;
import io.delayq.store.Transactional;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;

/** A producer that does each call on the connection of the caller's transaction. */
record TransactionProducer(
    Supplier<Node> node, Guard guard, Transactional store, ConnectionProvider connections)
    implements Producer {
  @Override
  public Enqueued enqueue(NewJob job) {
    Enqueued answer = enqueuing(enqueuer -> enqueuer.enqueue(guard.job(job)));
    return guard.shown().enqueued(answer);
  }

  @Override
  public List<Enqueued> enqueueAll(List<NewJob> jobs) {
    List<Enqueued> answers = enqueuing(enqueuer -> enqueuer.enqueueAll(guard.jobs(jobs)));
    return guard.shown().enqueued(answers);
  }

  @Override
  public EnqueuedBatch enqueueAll(List<NewJob> jobs, NewJob then) {
    return guard
        .shown()
        .batch(enqueuing(enqueuer -> enqueuer.enqueueAll(guard.jobs(jobs), guard.job(then))));
  }

  @Override
  public Enqueued replace(NewJob job) {
    Enqueued answer = call((editor, now) -> editor.replace(guard.job(job), guard.terms(), now));
    return guard.shown().enqueued(answer);
  }

  @Override
  public Edit cancel(String topic, String id) {
    return guard
        .shown()
        .edit(call((editor, now) -> editor.cancel(guard.key(topic, id), guard.terms())));
  }

  private <T> T enqueuing(Function<JoinedEnqueuer, T> work) {
    return call((editor, now) -> work.apply(new JoinedEnqueuer(editor, guard.terms(), now)));
  }

  private <T> T call(BiFunction<Editor, Long, T> work) {
    Node open = node.get();
    Connection connection;
    try {
      connection = requireNonNull(connections.acquire(), "the provider gave no connection");
    } catch (SQLException e) {
      throw new StoreException("the provider gave no connection: " + e.getMessage(), e);
    }
    try {
      return work.apply(
          open.within(store.within(connection), connections::afterCommit), open.clock.now());
    } finally {
      connections.release(connection);
    }
  }
}
