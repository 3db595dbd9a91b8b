package io.delayq;

import static java.util.Objects.requireNonNull;

import io.delayq.access.Audit;
import io.delayq.access.OutOfScopeException;
import io.delayq.access.Scope;
import io.delayq.access.Tokens;
import io.delayq.engine.NodeInfo;
import io.delayq.group.Groups;
import io.delayq.input.InvalidInputException;
import io.delayq.internal.guard.Guard;
import io.delayq.internal.guard.GuardedAudit;
import io.delayq.internal.guard.GuardedGroups;
import io.delayq.internal.guard.GuardedHost;
import io.delayq.internal.guard.GuardedJobs;
import io.delayq.internal.guard.GuardedKeys;
import io.delayq.internal.guard.GuardedLeases;
import io.delayq.internal.guard.GuardedSchedules;
import io.delayq.internal.guard.GuardedTokens;
import io.delayq.internal.guard.GuardedTopics;
import io.delayq.internal.guard.Shown;
import io.delayq.internal.node.Node;
import io.delayq.internal.rules.Terms;
import io.delayq.internal.text.Texts;
import io.delayq.job.Edit;
import io.delayq.job.Enqueued;
import io.delayq.job.EnqueuedBatch;
import io.delayq.job.Job;
import io.delayq.job.JobEdits;
import io.delayq.job.JobPage;
import io.delayq.job.JobQuery;
import io.delayq.job.JobState;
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
import org.jspecify.annotations.Nullable;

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
  private final Guard guard;
  private final AtomicBoolean closing;
  private final AtomicBoolean closed;
  private final boolean isAView;

  DelayQ(Node node) {
    this.node = node;
    this.guard = new Guard(Terms.NONE, node.audit);
    this.closing = new AtomicBoolean();
    this.closed = new AtomicBoolean();
    this.isAView = false;
  }

  private DelayQ(DelayQ whole, Terms terms) {
    this.node = whole.node;
    this.guard = new Guard(terms, node.audit);
    this.closing = whole.closing;
    this.closed = whole.closed;
    this.isAView = true;
  }

  /** Begins a node on this store, which is closed together with it. */
  public static DelayQBuilder builder(Store store) {
    return new DelayQBuilder(store);
  }

  /**
   * This node for one caller, whose name goes into the audit and into {@link Job#changedBy}. What
   * lies outside the scope's topics is an {@link OutOfScopeException}, and is left out of lists and
   * counts. A job of another group is not there. The view is cheap, and closing it does nothing.
   */
  public DelayQ as(String name, Scope scope) {
    if (!scope().isEverything()) {
      throw new OutOfScopeException("a view with a scope cannot make another");
    }
    return new DelayQ(this, new Terms(Texts.bounded(name, 100), requireNonNull(scope), null));
  }

  /** What this may see and change: everything, unless it is a view from {@link #as}. */
  public Scope scope() {
    return guard.terms().scope();
  }

  /**
   * Refuses a job as an enqueue would, for its fields or its scope, or gives it as it would be
   * stored if its id were free. It calls no store.
   */
  public Job check(NewJob job) {
    return guard.shown().job(open().enqueuer.check(guard.job(job)));
  }

  /**
   * The same for a batch, as {@link #enqueueAll} would refuse it. It gives the jobs in their order,
   * without their follower.
   *
   * @param then the batch's follower, or null if it has none
   */
  public List<Job> check(List<NewJob> jobs, @Nullable NewJob then) {
    List<Job> checked =
        open().enqueuer.check(guard.jobs(jobs), then == null ? null : guard.job(then));
    return checked.stream().map(guard.shown()::job).toList();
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
    return guard
        .shown()
        .later(open().enqueuer.enqueue(guard.job(job), guard.terms()), Shown::enqueued);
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
    return guard
        .shown()
        .later(open().enqueuer.enqueueAll(guard.jobs(jobs), guard.terms()), Shown::enqueued);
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
    return guard
        .shown()
        .later(
            open().enqueuer.enqueueAll(guard.jobs(jobs), guard.job(then), guard.terms()),
            Shown::batch);
  }

  @Override
  public Enqueued replace(NewJob job) {
    return guard
        .shown()
        .enqueued(open().editor.replace(guard.job(job), guard.terms(), node.clock.now()));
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
        this::open, guard, store.transactions().get(), requireNonNull(connections));
  }

  /** The job, for as long as it is retained. One that is held up tells what it is waiting for. */
  public Optional<Job> find(String topic, String id) {
    return jobs().find(topic, id);
  }

  /** The job with this id in each topic that has one, by topic, without their bodies. */
  public List<Job> findAll(String id) {
    return jobs().findAll(id);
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
    return guard
        .shown()
        .later(open().awaiter.await(guard.key(topic, id), guard.terms(), wait), Shown::job);
  }

  /** Has a waiting job run at this instant instead. */
  public Edit move(String topic, String id, Instant runAt) {
    return jobs().move(topic, id, runAt);
  }

  /** Has a waiting job run this long from now instead. */
  public Edit move(String topic, String id, Duration delay) {
    return jobs().move(topic, id, delay);
  }

  @Override
  public Edit cancel(String topic, String id) {
    return jobs().cancel(topic, id);
  }

  /** Has a job that is not running run now, with no expiry. A finished one has fresh attempts. */
  public Edit retry(String topic, String id) {
    return jobs().retry(topic, id);
  }

  /** Cancels and erases a job, which frees its id, and says whether there was one. */
  public boolean delete(String topic, String id) {
    return jobs().delete(topic, id).applied();
  }

  /** Edits that apply only to a job in this state, such as the one that somebody was shown. */
  public JobEdits ifState(JobState state) {
    return WhileOpen.guard(JobEdits.class, jobs().ifState(requireNonNull(state)), this::open);
  }

  /** One page of a topic's jobs. */
  public JobPage list(JobQuery query) {
    return jobs().list(query);
  }

  /** Topics' settings and counts, redrive and purge. */
  public Topics topics() {
    return WhileOpen.guard(Topics.class, new GuardedTopics(guard, open().topics), this::open);
  }

  /** Groups' own settings and counts. */
  public Groups groups() {
    return WhileOpen.guard(Groups.class, new GuardedGroups(guard, open().groups), this::open);
  }

  /** The hosts that topics' breakers have found down, on any node, by topic and name. */
  public List<DownHost> hosts() {
    return GuardedHost.among(open().outages.list(), guard);
  }

  /** Jobs that recur. */
  public Schedules schedules() {
    return WhileOpen.guard(
        Schedules.class, new GuardedSchedules(guard, open().schedules), this::open);
  }

  /** The named keys that deliveries can be signed with. */
  public Keys keys() {
    return WhileOpen.guard(Keys.class, new GuardedKeys(guard, open().keys), this::open);
  }

  /** Claiming and settling, for workers that fetch jobs themselves. */
  public Leases leases() {
    return WhileOpen.guard(Leases.class, new GuardedLeases(guard, open().pulledLeases), this::open);
  }

  /** The tokens that servers on this store accept. A view with a scope cannot have them. */
  public Tokens tokens() {
    return WhileOpen.guard(Tokens.class, new GuardedTokens(guard, open().tokens), this::open);
  }

  /** Who changed what. */
  public Audit audit() {
    return WhileOpen.guard(Audit.class, new GuardedAudit(guard), this::open);
  }

  /** The nodes on this store, by name. One that has crashed stays for about 90 seconds. */
  public List<NodeInfo> nodes() {
    return open().presence.list().stream().map(each -> each.showing(scope()::hasTopic)).toList();
  }

  /**
   * Starts handlers on a node that was built with none, such as once its application is ready.
   *
   * @throws IllegalStateException if it has, or has had, others
   */
  public void startHandlers(Handlers handlers) {
    guard.requireEverything("the node");
    open().startWorkers(handlers.workers());
  }

  /** Ends the handlers for good, as {@link #close} would. All other calls go on working. */
  public void stopHandlers() {
    guard.requireEverything("the node");
    uninterrupted(node::stopWorkers);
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
    if (isAView || !closing.compareAndSet(false, true)) {
      return;
    }
    uninterrupted(
        () -> {
          try {
            node.drain();
          } finally {
            closed.set(true);
            node.stop();
          }
        });
  }

  /** An interrupt would cut short the waits in which outcomes and releases are written. */
  private static void uninterrupted(Runnable stopping) {
    boolean interrupted = Thread.interrupted();
    try {
      stopping.run();
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  private GuardedJobs jobs() {
    return new GuardedJobs(guard, open().editor, node.listing, node.waitReasons, node.cursors);
  }

  private Node open() {
    if (closed.get()) {
      throw new ClosedException();
    }
    return node;
  }
}
