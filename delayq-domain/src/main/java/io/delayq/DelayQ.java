package io.delayq;

import static io.delayq.internal.write.Editor.key;
import static java.util.Objects.requireNonNull;

import io.delayq.group.Groups;
import io.delayq.input.InvalidInputException;
import io.delayq.internal.node.Node;
import io.delayq.internal.text.Times;
import io.delayq.job.Edit;
import io.delayq.job.Enqueued;
import io.delayq.job.EnqueuedBatch;
import io.delayq.job.Job;
import io.delayq.job.JobPage;
import io.delayq.job.JobQuery;
import io.delayq.job.NewJob;
import io.delayq.job.Producer;
import io.delayq.pull.Leases;
import io.delayq.schedule.Schedules;
import io.delayq.signing.Keys;
import io.delayq.store.Store;
import io.delayq.store.StoreException;
import io.delayq.topic.DownHost;
import io.delayq.topic.Topics;
import java.sql.Connection;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * One node of a delayed-job queue. Thread-safe.
 *
 * <pre>{@code
 * try (DelayQ delayq = DelayQ.builder(PostgresStore.open(dataSource))
 *     .handle("orders", 16, job -> orders.closeIfUnpaid(job.bodyAsText()))
 *     .start()) {
 *   delayq.enqueue(NewJob.on("orders").id("order-42").body("42").after(ofMinutes(30)));
 * }
 * }</pre>
 *
 * <p>Expected outcomes, such as a taken id or a job that has finished, are return values. A
 * caller's mistake is an {@link InvalidInputException}. An outage, or a node too full to take more,
 * is a {@link StoreException}, after which a write may or may not have been stored.
 */
public final class DelayQ implements Producer, AutoCloseable {
  private final Node node;
  private final AtomicBoolean closing = new AtomicBoolean();
  private volatile boolean closed;

  DelayQ(Node node) {
    this.node = node;
  }

  /** Begins a node on this store, which is closed together with it. */
  public static DelayQBuilder builder(Store store) {
    return new DelayQBuilder(store);
  }

  /**
   * Stores the job and returns once that is committed. A taken id changes nothing, unless
   * debounced.
   */
  @Override
  public Enqueued enqueue(NewJob job) {
    return node.loops.join(enqueueAsync(job));
  }

  /** As {@link #enqueue}. The answer completes on an engine thread, which must not be blocked. */
  public CompletableFuture<Enqueued> enqueueAsync(NewJob job) {
    return open().enqueuer.enqueue(job);
  }

  /**
   * Stores up to 1,000 jobs, and answers in their order. All are checked before any is stored, but
   * after a {@link StoreException} any of them may have been.
   */
  @Override
  public List<Enqueued> enqueueAll(List<NewJob> jobs) {
    return node.loops.join(enqueueAllAsync(jobs));
  }

  /**
   * As {@link #enqueueAll}. The answer completes on an engine thread, which must not be blocked.
   */
  public CompletableFuture<List<Enqueued>> enqueueAllAsync(List<NewJob> jobs) {
    return open().enqueuer.enqueueAll(jobs);
  }

  /**
   * After a {@link StoreException}, send the same batch again. If its jobs have ids, that stores
   * what is missing and makes no second follower.
   */
  @Override
  public EnqueuedBatch enqueueAll(List<NewJob> jobs, NewJob then) {
    return node.loops.join(enqueueAllAsync(jobs, then));
  }

  /** The same. The answer completes on an engine thread, which must not be blocked. */
  public CompletableFuture<EnqueuedBatch> enqueueAllAsync(List<NewJob> jobs, NewJob then) {
    return open().enqueuer.enqueueAll(jobs, then);
  }

  @Override
  public Enqueued replace(NewJob job) {
    return open().editor.replace(job, node.clock.now());
  }

  /**
   * A producer whose writes are part of the transaction on this connection, which must reach the
   * store's own database. They commit or roll back with it, and a taken id does not abort it. After
   * a {@link StoreException}, roll back.
   */
  public Producer using(Connection connection) {
    requireNonNull(connection);
    return using(() -> connection);
  }

  /** As {@link #using(Connection)}, asking for the connection at each call. It can be shared. */
  public Producer using(ConnectionProvider connections) {
    Store store = open().store;
    if (store.transactions().isEmpty()) {
      throw new UnsupportedOperationException(
          "the store ("
              + store.description()
              + ") cannot join a transaction; enqueue after the commit, or use a SQL store");
    }
    return new TransactionProducer(
        this::open, store.transactions().get(), requireNonNull(connections));
  }

  /** The job, for as long as it is retained. One that is held up tells what it is waiting for. */
  public Optional<Job> find(String topic, String id) {
    return open().editor.find(key(topic, id)).map(node.waitReasons::explain);
  }

  /**
   * The job as soon as it is finished, or as it is after this wait of up to 60 seconds. It is empty
   * at once if there is no such job, and as soon as the job has been erased.
   */
  public Optional<Job> await(String topic, String id, Duration wait) {
    return node.loops.join(awaitAsync(topic, id, wait), wait);
  }

  /**
   * As {@link #await}, holding no thread. The answer completes on an engine thread, which must not
   * be blocked. Cancelling it ends the wait.
   */
  public CompletableFuture<Optional<Job>> awaitAsync(String topic, String id, Duration wait) {
    return open().awaiter.await(key(topic, id), wait);
  }

  /** Has a waiting job run at this instant instead. */
  public Edit move(String topic, String id, Instant runAt) {
    long millis = Times.requireInstant("runAt", runAt).toEpochMilli();
    return open().editor.move(key(topic, id), now -> millis);
  }

  /** Has a waiting job run this long from now instead. */
  public Edit move(String topic, String id, Duration delay) {
    Duration checked = Times.requireDuration("delay", delay);
    return open().editor.move(key(topic, id), now -> Times.requireAfter(now, checked));
  }

  @Override
  public Edit cancel(String topic, String id) {
    return open().editor.cancel(key(topic, id));
  }

  /** Has a job that is not running run now, with no expiry. A finished one has fresh attempts. */
  public Edit retry(String topic, String id) {
    return open().editor.retry(key(topic, id));
  }

  /** Cancels and erases a job, which frees its id, and says whether there was one. */
  public boolean delete(String topic, String id) {
    return open().editor.delete(key(topic, id));
  }

  /** One page of a topic's jobs. */
  public JobPage list(JobQuery query) {
    return open().listing.list(query);
  }

  /** Topics' settings and counts, redrive and purge. */
  public Topics topics() {
    return WhileOpen.guard(Topics.class, open().topics, this::open);
  }

  /** Groups' own settings and counts. */
  public Groups groups() {
    return WhileOpen.guard(Groups.class, open().groups, this::open);
  }

  /** The hosts that topics' breakers have found down, on any node, by topic and name. */
  public List<DownHost> hosts() {
    return open().outages.list();
  }

  /** Jobs that recur. */
  public Schedules schedules() {
    return WhileOpen.guard(Schedules.class, open().schedules, this::open);
  }

  /** The named keys that deliveries can be signed with. */
  public Keys keys() {
    return WhileOpen.guard(Keys.class, open().keys, this::open);
  }

  /** Claiming and settling, for workers that fetch jobs themselves. */
  public Leases leases() {
    return WhileOpen.guard(Leases.class, open().pulledLeases, this::open);
  }

  /** The node's name, as attempts record it. */
  public String name() {
    return node.options.name();
  }

  /** The store's time, carried forward from the node's last reading of it. It does not block. */
  public Instant now() {
    return Instant.ofEpochMilli(node.clock.now());
  }

  /** The store's product and version. It does not block. */
  public String storeDescription() {
    return node.store.description();
  }

  /** Asks the store why an accepted job could be lost in a crash: see {@link Store#risks}. */
  public List<String> storeRisks() {
    return open().store.risks();
  }

  /**
   * Whether the node is open, reaches its store, and has not found it read-only. It does not block.
   */
  public boolean isReady() {
    return !closing.get() && node.poller.seesTheStore();
  }

  /**
   * Stops claiming and gives running jobs the grace period. Those still running then are aborted
   * and released, and have used no attempt. Closes the store last.
   */
  @Override
  public void close() {
    if (!closing.compareAndSet(false, true)) {
      return;
    }
    // An interrupt would cut short the waits in which outcomes and releases are written.
    boolean interrupted = Thread.interrupted();
    try {
      node.drain();
    } finally {
      closed = true;
      node.stop();
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  private Node open() {
    if (closed) {
      throw new ClosedException();
    }
    return node;
  }
}
