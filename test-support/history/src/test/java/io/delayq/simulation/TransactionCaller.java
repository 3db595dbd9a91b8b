package io.delayq.simulation;

import static java.time.Duration.ofMillis;

import io.delayq.ConnectionProvider;
import io.delayq.contract.internal.Interposer;
import io.delayq.history.Batch;
import io.delayq.history.Change;
import io.delayq.history.Fault;
import io.delayq.history.Name;
import io.delayq.job.Edit;
import io.delayq.job.Enqueued;
import io.delayq.job.EnqueuedBatch;
import io.delayq.job.NewJob;
import io.delayq.job.Producer;
import io.delayq.store.StoreException;
import java.sql.Connection;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/**
 * Makes a few calls in one transaction, holds it open for a while, and commits or rolls back. The
 * history has the answers only at the commit.
 */
final class TransactionCaller implements ConnectionProvider {
  private static final Duration BRIEF = ofMillis(20);

  private final World world;
  private final Scenario scenario;
  private final Drafts drafts;
  private final Chains chains;
  private final Attempts attempts;
  private final Node node;
  private final Transaction transaction;
  private final boolean tellsOfItsCommit;
  private final List<Runnable> news = new ArrayList<>();
  private final List<Runnable> answers = new ArrayList<>();
  private final List<Runnable> withdrawals = new ArrayList<>();
  private boolean complete;

  TransactionCaller(Locks locks, Drafts drafts, Chains chains, Attempts attempts, Node node) {
    this.world = chains.world();
    this.scenario = chains.scenario();
    this.drafts = drafts;
    this.chains = chains;
    this.attempts = attempts;
    this.node = node;
    this.transaction = locks.begin(this::travel);
    this.tellsOfItsCommit = world.dice.percent(50);
  }

  @Override
  public Connection acquire() {
    return transaction.connection;
  }

  @Override
  public boolean afterCommit(Runnable action) {
    return tellsOfItsCommit && news.add(action);
  }

  /**
   * A long transaction that only adds jobs of its own must hold up no other. One that locks a
   * shared job for long can cost that its lease, so it counts as a fault.
   */
  void start(Name shared) {
    boolean isLong = world.dice.percent(30);
    boolean locksOthers = !isLong || (!scenario.faults().isEmpty() && world.dice.percent(30));
    Duration hold = world.dice.upTo(isLong ? scenario.leases(2) : BRIEF);
    if (isLong && locksOthers) {
      Fault lock = world.history.fault("long transaction", null);
      world.after(hold.plus(BRIEF), lock::end);
    }
    try {
      Producer producer = node.delayq().using(this);
      for (int more = world.dice.between(0, 2); more > 0; more--) {
        enqueue(drafts.toEnqueue(drafts.unusedName(shared.topic())), producer::enqueue);
      }
      call(producer, locksOthers ? shared : drafts.unusedName(shared.topic()));
      complete = true;
    } finally {
      Machine machine = node.machine();
      world.after(
          complete ? hold : Duration.ZERO,
          () -> machine.isRunning() || !machine.isAlive(),
          this::end);
    }
  }

  private void call(Producer producer, Name name) {
    switch (world.dice.between(1, 5)) {
      case 1 -> cancel(producer, name);
      case 2 -> replace(producer, drafts.toReplace(name));
      case 3 ->
          enqueue(
              scenario.has(Scenario.Feature.DEBOUNCE)
                  ? drafts.toDebounce(name)
                  : drafts.toEnqueue(name),
              producer::enqueue);
      default -> enqueueAll(producer, name);
    }
  }

  private void enqueue(Drafts.Draft draft, Function<NewJob, Enqueued> call) {
    Enqueued answer = call.apply(sent(draft));
    answers.add(() -> drafts.answered(draft, answer.created(), answer));
  }

  private void replace(Producer producer, Drafts.Draft draft) {
    Enqueued answer = producer.replace(sent(draft));
    answers.add(() -> drafts.answered(draft, true, answer));
  }

  private void cancel(Producer producer, Name name) {
    Change change = world.history.change(Change.Kind.CANCEL, name);
    withdrawals.add(change::refused);
    Edit edit = producer.cancel(name.topic(), name.id());
    answers.add(() -> attempts.note(change, edit));
  }

  private void enqueueAll(Producer producer, Name name) {
    List<Drafts.Draft> batch = drafts.batch(name, world.dice.between(1, 4));
    List<NewJob> jobs = batch.stream().map(this::sent).toList();
    List<Enqueued> stored =
        scenario.has(Scenario.Feature.BATCH_FOLLOWERS)
            ? enqueueWithAFollower(producer, batch, jobs)
            : producer.enqueueAll(jobs);
    answers.add(() -> drafts.answered(batch, stored));
  }

  private List<Enqueued> enqueueWithAFollower(
      Producer producer, List<Drafts.Draft> batch, List<NewJob> jobs) {
    Chains.Link then = chains.anyLink(1);
    Batch record =
        world
            .history
            .followers()
            .batch(batch.stream().map(Drafts.Draft::record).toList(), then.record());
    EnqueuedBatch answer = producer.enqueueAll(jobs, then.job().id(then.record().label()));
    answers.add(record::accepted);
    answers.add(() -> attempts.tagOf(answer.then().job()));
    return answer.jobs();
  }

  private NewJob sent(Drafts.Draft draft) {
    draft.record().joined();
    draft.record().mayBeLateBy(tellsOfItsCommit ? Duration.ZERO : scenario.pollInterval());
    withdrawals.add(() -> drafts.rolledBack(draft));
    return draft.job();
  }

  /** A commit may be the last thing that gets through, and then nobody hears of it. */
  private void end() {
    boolean inTouch = node.machine().isAlive() && node.wire().cuts == 0;
    if (!complete || world.dice.percent(inTouch ? 25 : 50)) {
      transaction.rollBack();
      withdrawals.forEach(Runnable::run);
      return;
    }
    transaction.commit();
    if (inTouch) {
      answers.forEach(Runnable::run);
      news.forEach(Runnable::run);
    }
  }

  private Object travel(Interposer.Call call) throws Throwable {
    letOthersRun();
    if (node.wire().cuts > 0) {
      throw new StoreException("the store cannot be reached");
    }
    Object answer = call.proceed();
    letOthersRun();
    return answer;
  }

  /** Whoever waited for its lock from within this call would keep the call from ever ending. */
  private void letOthersRun() {
    if (!transaction.locksAStoredRow()) {
      node.machine().travel();
    }
  }
}
