package io.delayq.internal.node;

import static java.time.Duration.ofSeconds;

import io.delayq.group.Groups;
import io.delayq.internal.audit.AuditLog;
import io.delayq.internal.await.Awaiter;
import io.delayq.internal.await.FinishNews;
import io.delayq.internal.breaker.Breakers;
import io.delayq.internal.breaker.OutageStore;
import io.delayq.internal.breaker.Recalls;
import io.delayq.internal.claim.Claimer;
import io.delayq.internal.claim.HostLines;
import io.delayq.internal.claim.LineFinder;
import io.delayq.internal.claim.Takeovers;
import io.delayq.internal.claim.WaitReasons;
import io.delayq.internal.debounce.Debouncer;
import io.delayq.internal.debounce.RerunLoop;
import io.delayq.internal.debounce.Reruns;
import io.delayq.internal.follow.Batches;
import io.delayq.internal.follow.DebtQueue;
import io.delayq.internal.follow.Followers;
import io.delayq.internal.group.GroupIndex;
import io.delayq.internal.group.GroupStates;
import io.delayq.internal.group.Tickets;
import io.delayq.internal.guard.Cursors;
import io.delayq.internal.limit.Limits;
import io.delayq.internal.loop.Loops;
import io.delayq.internal.loop.Moment;
import io.delayq.internal.loop.Retrier;
import io.delayq.internal.loop.RetryLimits;
import io.delayq.internal.loop.StoreClock;
import io.delayq.internal.presence.Heartbeat;
import io.delayq.internal.presence.Presence;
import io.delayq.internal.pull.Extender;
import io.delayq.internal.pull.PulledLeases;
import io.delayq.internal.pull.Puller;
import io.delayq.internal.pull.Settler;
import io.delayq.internal.query.Listing;
import io.delayq.internal.reserved.IntentReplayer;
import io.delayq.internal.reserved.Intents;
import io.delayq.internal.rules.IdGenerator;
import io.delayq.internal.rules.Lease;
import io.delayq.internal.rules.Terms;
import io.delayq.internal.run.Handover;
import io.delayq.internal.run.LeaseRenewer;
import io.delayq.internal.run.OutcomeWriter;
import io.delayq.internal.run.Quarantine;
import io.delayq.internal.run.Timer;
import io.delayq.internal.run.Worker;
import io.delayq.internal.run.WorkerSpec;
import io.delayq.internal.schedule.ScheduleStore;
import io.delayq.internal.schedule.Scheduler;
import io.delayq.internal.settings.TopicSettingsCache;
import io.delayq.internal.settings.TopicSettingsStore;
import io.delayq.internal.signing.KeyRing;
import io.delayq.internal.text.Release;
import io.delayq.internal.token.TokenStore;
import io.delayq.internal.topic.GroupAdmin;
import io.delayq.internal.topic.TopicAdmin;
import io.delayq.internal.transition.Listeners;
import io.delayq.internal.transition.Transitions;
import io.delayq.internal.turn.GroupAudit;
import io.delayq.internal.turn.LedgerSweeper;
import io.delayq.internal.turn.Readmission;
import io.delayq.internal.turn.RuleChanges;
import io.delayq.internal.turn.Turns;
import io.delayq.internal.wakeup.CommitNews;
import io.delayq.internal.wakeup.CommitReminders;
import io.delayq.internal.wakeup.Hints;
import io.delayq.internal.wakeup.Notifier;
import io.delayq.internal.wakeup.Poller;
import io.delayq.internal.wakeup.Wakeups;
import io.delayq.internal.write.BulkEditor;
import io.delayq.internal.write.Editor;
import io.delayq.internal.write.Enqueuer;
import io.delayq.internal.write.Sweeper;
import io.delayq.pull.Leases;
import io.delayq.signing.Keys;
import io.delayq.store.Rows;
import io.delayq.store.Store;
import io.delayq.store.StoreException;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The engine's composition root: it builds every part, each from those above it, and stops them in
 * order.
 */
public final class Node {
  private static final Logger LOG = System.getLogger(Node.class.getName());
  private static final Duration STORE_LIMIT = ofSeconds(3);

  // The parts that DelayQ hands its calls to.
  public final NodeOptions options;
  public final Store store;
  public final Loops loops;
  public final StoreClock clock;
  public final Poller poller;
  public final Enqueuer enqueuer;
  public final Editor editor;
  public final Listing listing;
  public final TopicAdmin topics;
  public final Groups groups;
  public final ScheduleStore schedules;
  public final Keys keys;
  public final Leases pulledLeases;
  public final OutageStore outages;
  public final WaitReasons waitReasons;
  public final Awaiter awaiter;
  public final TokenStore tokens;
  public final AuditLog audit;
  public final Cursors cursors;
  public final Presence presence;

  private final IdGenerator ids;
  private final TopicSettingsStore storedSettings;
  private final TopicSettingsCache settings;
  private final Hints hints;
  private final Wakeups wakeups;
  private final CommitReminders reminders;
  private final GroupIndex index;
  private final Listeners listeners;
  private final Transitions transitions;
  private final DebtQueue debts;
  private final Puller puller;
  private final Supplier<Claimer> claimer;
  private volatile @Nullable Timer timer;
  private boolean workersStopped;

  public Node(Store store, NodeOptions options, List<WorkerSpec> workers) {
    this.store = store;
    this.options = options;
    Duration pollInterval = Loops.shorter(options.pollInterval(), Loops.IDLE);
    long maxHeldBytes = options.maxHeldBytes();

    // Threads, time, randomness and settings.
    loops = new Loops(options.driver(), options.executor());
    clock = new StoreClock(store, loops);
    ids = new IdGenerator(options.random());
    Retrier retrier = new Retrier(loops, ids, RetryLimits.FOR_CALLERS);
    storedSettings = new TopicSettingsStore(store, retrier, ids);
    settings = new TopicSettingsCache(storedSettings, loops, pollInterval);

    // News of work. Limits and takeovers hear it before those who claim by them.
    hints = new Hints(options.signals(), loops, ids);
    wakeups = new Wakeups(hints, clock, settings, pollInterval);
    reminders = new CommitReminders(loops, wakeups);
    poller = wakeups.add(new Poller(store, loops, clock, settings, wakeups, pollInterval));
    Limits limits = wakeups.add(new Limits(store, settings, clock, loops, retrier, ids, wakeups));
    Takeovers takeovers = wakeups.add(new Takeovers(loops, options.lease(), pollInterval));

    // The rows of groups.
    Intents intents = new Intents(store, clock::lastRead, ids, null);
    Tickets tickets = new Tickets(store, wakeups, clock::lastRead, ids);
    index = new GroupIndex(tickets, intents, topic -> settings.of(topic).groups().isOrdered());
    GroupStates states = new GroupStates(store, settings, ids);
    wakeups.add(new IntentReplayer<>(store, index.intents(), loops, clock, ids));

    // Writing and reading jobs.
    listeners = new Listeners(options.listeners(), clock);
    transitions = new Transitions(store, index, intents, settings, listeners, wakeups, ids);
    editor = editorOver(store, transitions, wakeups, retrier, false);
    enqueuer = new Enqueuer(editor, loops, clock, maxHeldBytes);
    Followers followers = editor.followers();
    debts = wakeups.add(new DebtQueue(followers, intents, loops));
    wakeups.add(new IntentReplayer<>(store, followers.intents(), loops, clock, ids));
    wakeups.add(new RerunLoop(store, editor.reruns(), loops));
    listing = new Listing(store, clock, Terms.NONE);
    BulkEditor bulk = new BulkEditor(listing, transitions, followers, editor.reruns(), clock, ids);
    wakeups.add(new Sweeper(store, transitions, followers, loops, clock, settings));

    wakeups.add(new GroupAudit(store, index, transitions, loops, clock));
    LedgerSweeper ledgers =
        wakeups.add(new LedgerSweeper(store, states, transitions, loops, clock));

    // Topics, groups, schedules, keys, and hosts that are down.
    RuleChanges changes = new RuleChanges(states, tickets, transitions, loops, clock, pollInterval);
    groups = new GroupAdmin(store, states, changes, ledgers, bulk, retrier, ids);
    topics = new TopicAdmin(store, storedSettings, settings, wakeups, bulk, changes);
    schedules = new ScheduleStore(store, enqueuer, retrier, ids, wakeups, (old, next) -> {});
    wakeups.add(new Scheduler(store, loops, clock, ids, enqueuer));
    keys = new KeyRing(store, retrier, ids);
    outages = new OutageStore(store, storedSettings, retrier, ids);
    waitReasons = new WaitReasons(store, states, settings, outages, limits, retrier);

    // Callers who wait for a job to finish.
    FinishNews news = wakeups.add(new FinishNews(store, wakeups, loops, clock, ids, pollInterval));
    awaiter = wakeups.add(new Awaiter(store, followers, waitReasons, news, loops, clock));

    // Who may call, who has changed what, and who is there.
    tokens = wakeups.add(new TokenStore(store, wakeups, retrier, loops, clock, ids));
    audit = wakeups.add(new AuditLog(store, retrier, loops, clock, ids));
    cursors = new Cursors(store, retrier, ids);
    presence = new Presence(store, describe(), loops, clock, ids, pollInterval);

    // Claiming: for pull workers, and for this node's handlers if it has any.
    Lease.Factory leases = (job, from) -> new Lease(job, from, settings.of(job.topic()), ids);
    Turns turns = new Turns(states, index, tickets, transitions, loops, clock);
    Readmission readmission = new Readmission(store, states, tickets);
    claimer =
        () ->
            new Claimer(
                store,
                turns,
                readmission,
                loops,
                clock,
                settings,
                limits,
                takeovers,
                leases,
                listeners,
                ids,
                options.name());
    puller =
        wakeups.add(
            new Puller(claimer.get(), transitions, listeners, poller, loops, clock, maxHeldBytes));
    Settler settler = new Settler(store, transitions, leases, retrier, clock, options.name());
    Extender extender = new Extender(store, transitions, leases, limits, retrier, clock);
    pulledLeases = new PulledLeases(puller, settler, extender, wakeups, loops, options.lease());
    addWorkers(workers);
    loops.start();
  }

  public synchronized void startWorkers(List<WorkerSpec> workers) {
    if (workers.isEmpty()) {
      return;
    }
    if (timer != null || workersStopped) {
      throw new IllegalStateException(
          "this node has had its handlers; give it all of them at once");
    }
    addWorkers(workers);
    loops.start();
    poller.lookNeeded();
  }

  private void addWorkers(List<WorkerSpec> workers) {
    if (!workers.isEmpty()) {
      timer = wakeups.add(timerFor(workers));
      wakeups.listenToOtherNodes();
      presence.runs(
          workers.stream().map(WorkerSpec::topic).filter(Objects::nonNull).sorted().toList(),
          workers.stream().anyMatch(WorkerSpec::delivers));
    }
  }

  private Heartbeat describe() {
    Instant now = Instant.ofEpochMilli(clock.now());
    return new Heartbeat(options.name(), Release.VERSION, now, now, List.of(), false, 0);
  }

  private Timer timerFor(List<WorkerSpec> specs) {
    long maxHeldBytes = options.maxHeldBytes();
    Recalls recalls = new Recalls(store, transitions, loops, clock, ids);
    Breakers breakers = new Breakers(outages, settings, recalls, wakeups, loops, clock);
    HostLines lines = new HostLines(store, breakers, loops, clock);
    if (specs.stream().anyMatch(WorkerSpec::delivers)) {
      wakeups.add(breakers);
      wakeups.add(new LineFinder(store, lines, wakeups, loops, clock));
    }
    LeaseRenewer renewer =
        wakeups.add(new LeaseRenewer(store, transitions, loops, clock, options.lease()));
    OutcomeWriter outcomes =
        new OutcomeWriter(
            transitions, renewer, lines, breakers, wakeups, loops, clock, options.name());
    List<Worker> workers = new ArrayList<>();
    for (WorkerSpec spec : specs) {
      workers.add(new Worker(spec, outcomes, listeners, settings, loops, clock, maxHeldBytes));
    }
    Quarantine quarantine = new Quarantine(outcomes, loops, ids);
    Handover handover = new Handover(renewer, outcomes, quarantine, breakers, lines);
    return new Timer(workers, claimer, handover, settings, loops, clock);
  }

  /**
   * An editor over the rows of a caller's transaction.
   *
   * @param afterCommit takes an action, and says whether it will run that once they are committed
   */
  public Editor within(Rows rows, Predicate<Runnable> afterCommit) {
    CommitNews news = new CommitNews(wakeups, listeners::enqueued);
    boolean seesTheCommit = afterCommit.test(news::tell);
    Notifier notifier = seesTheCommit ? news : reminders;
    // Listeners hear only of what is stored.
    Listeners told = new Listeners(seesTheCommit ? List.of(news) : List.of(), clock);
    Intents intents = new Intents(rows, clock::lastRead, ids, notifier);
    Transitions uncommitted =
        new Transitions(rows, index.within(intents), intents, settings, told, notifier, ids);
    Retrier retrier = new Retrier(loops, ids, RetryLimits.IN_TRANSACTIONS);
    return editorOver(rows, uncommitted, notifier, retrier, true);
  }

  private Editor editorOver(
      Rows rows, Transitions writes, Notifier notifier, Retrier retrier, boolean joined) {
    Followers followers = new Followers(rows, writes, storedSettings::read, loops, ids);
    Batches batches = new Batches(rows, writes, followers, retrier);
    Reruns reruns = new Reruns(rows, writes, followers, loops, ids);
    Debouncer debouncer =
        new Debouncer(rows, writes, reruns, followers, notifier, retrier, ids, joined);
    return new Editor(rows, writes, followers, batches, reruns, debouncer, retrier, ids);
  }

  /** Ends all runs and waiting claims. Handlers can still enqueue meanwhile. */
  public void drain() {
    puller.stop();
    stopWorkers();
  }

  public synchronized void stopWorkers() {
    if (timer != null && !workersStopped) {
      timer.drain(options.shutdownGrace(), STORE_LIMIT);
    }
    workersStopped = true;
  }

  /** Writes what is pending, stops every loop, and closes the store. */
  public void stop() {
    try {
      Moment deadline = loops.now().plus(STORE_LIMIT);
      enqueuer.close(STORE_LIMIT);
      debts.close(loops.until(deadline));
      awaiter.close(loops.until(deadline));
      hints.stopListening();
      loops.stop(STORE_LIMIT);
      if (timer != null) {
        timer.close();
      }
      hints.flush();
      if (poller.seesTheStore()) {
        presence.leave();
      }
    } catch (StoreException e) {
      LOG.log(Level.DEBUG, "Other nodes will find the released jobs by polling", e);
    } finally {
      store.close();
    }
  }
}
