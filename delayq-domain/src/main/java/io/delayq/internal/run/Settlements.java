package io.delayq.internal.run;

import static java.time.Duration.ofDays;

import io.delayq.internal.loop.Changes;
import io.delayq.internal.loop.GroupCommit;
import io.delayq.internal.loop.PendingWrite;
import io.delayq.store.JobKey;
import io.delayq.store.StoreException;
import io.delayq.store.Update;
import io.delayq.store.Version;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;

/** Writes the ends of leases by group commit. An outage repeats the write, never the handler. */
final class Settlements {
  private static final Logger LOG = System.getLogger(Settlements.class.getName());
  private static final GroupCommit.Patience PATIENCE =
      new GroupCommit.Patience(ofDays(1), ofDays(1));
  private static final int MAX_BACKLOG = 2000;

  private final NodeContext node;
  private final LeaseKeeper keeper;
  private final Changes changes;
  private final GroupCommit<Entry> commit;

  /** The lease is renewed, and so its job is held, until the write is over. */
  private final class Entry extends PendingWrite {
    final Run run;
    final Update update;

    Entry(Run run, Update update) {
      super(run.stored().size());
      this.run = run;
      this.update = update;
    }

    void over() {
      keeper.drop(run);
      run.over.complete(true);
    }

    @Override
    protected void giveUp(RuntimeException cause) {
      LOG.log(
          Level.WARNING,
          update.key()
              + " runs again when its lease ends, as its outcome was not stored: "
              + cause);
      over();
    }
  }

  Settlements(NodeContext node, LeaseKeeper keeper, Changes changes, Runnable onProgress) {
    this.node = node;
    this.keeper = keeper;
    this.changes = changes;
    this.commit = new GroupCommit<>("outcomes", node.loops(), PATIENCE, this::write, onProgress);
  }

  /** Ends the run with this write, unless it has been ended already. */
  void settle(Run run, Supplier<Update> write) {
    if (run.decide()) {
      commit.submit(List.of(new Entry(run, write.get())));
    }
  }

  /** Whether the store keeps up, so that more jobs may be claimed. */
  boolean keepUp() {
    return commit.isBelow(MAX_BACKLOG, node.maxHeldBytes());
  }

  void close() {
    commit.close(
        Duration.ZERO, new StoreException("the store did not answer before DelayQ closed"));
  }

  private List<Entry> write(List<Entry> batch) {
    // A node that took over its own lapsed lease has two writes for one job. One waits its turn.
    Map<JobKey, Update> firsts = new LinkedHashMap<>();
    batch.forEach(entry -> firsts.putIfAbsent(entry.update.key(), entry.update));
    Set<JobKey> applied = node.rows().update(List.copyOf(firsts.values()));

    Set<Update> doubtful = Collections.newSetFromMap(new IdentityHashMap<>());
    for (Entry entry : batch) {
      JobKey key = entry.update.key();
      if (!applied.contains(key) || !entry.update.equals(firsts.get(key))) {
        doubtful.add(entry.update);
      }
    }
    Set<Version> current = keeper.versionsOf(doubtful);

    List<Update> written = new ArrayList<>();
    List<Entry> locked = new ArrayList<>();
    for (Entry entry : batch) {
      if (!current.isEmpty() && current.contains(entry.update.expected())) {
        locked.add(entry);
      } else {
        // Superseded, or applied by a try whose reply was lost. A needless wake-up does no harm.
        written.add(entry.update);
        if (!doubtful.contains(entry.update) || current.contains(entry.update.result())) {
          node.events().stored(entry.run.lease, entry.update);
        }
        entry.over();
      }
    }
    changes.settled(written);
    return locked;
  }
}
