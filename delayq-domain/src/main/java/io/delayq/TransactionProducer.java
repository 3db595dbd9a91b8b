package io.delayq;

import static java.util.Objects.requireNonNull;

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
import java.util.function.Supplier;

/** A producer that does each call on the connection of the caller's transaction. */
record TransactionProducer(Supplier<Node> node, Transactional store, ConnectionProvider connections)
    implements Producer {
  @Override
  public Enqueued enqueue(NewJob job) {
    return call((editor, now) -> new JoinedEnqueuer(editor, now).enqueue(job));
  }

  @Override
  public List<Enqueued> enqueueAll(List<NewJob> jobs) {
    return call((editor, now) -> new JoinedEnqueuer(editor, now).enqueueAll(jobs));
  }

  @Override
  public EnqueuedBatch enqueueAll(List<NewJob> jobs, NewJob then) {
    return call((editor, now) -> new JoinedEnqueuer(editor, now).enqueueAll(jobs, then));
  }

  @Override
  public Enqueued replace(NewJob job) {
    return call((editor, now) -> editor.replace(job, now));
  }

  @Override
  public Edit cancel(String topic, String id) {
    return call((editor, now) -> editor.cancel(Editor.key(topic, id)));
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
      return work.apply(open.within(store.within(connection)), open.clock.now());
    } finally {
      connections.release(connection);
    }
  }
}
