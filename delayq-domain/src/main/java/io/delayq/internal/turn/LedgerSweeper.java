package io.delayq.internal.turn;

import static java.util.Objects.requireNonNull;

import io.delayq.internal.group.GroupId;
import io.delayq.internal.group.GroupLedger;
import io.delayq.internal.group.GroupState;
import io.delayq.internal.group.GroupStates;
import io.delayq.internal.loop.Loops;
import io.delayq.internal.loop.StoreClock;
import io.delayq.internal.reserved.ReservedRows;
import io.delayq.internal.rules.JobView;
import io.delayq.internal.transition.Transitions;
import io.delayq.internal.wakeup.WakeupListener;
import io.delayq.store.Browsing;
import io.delayq.store.JobKey;
import io.delayq.store.Outlook;
import io.delayq.store.Position;
import io.delayq.store.Range;
import io.delayq.store.StoredJob;
import io.delayq.store.TopicLane;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Erases the ledgers of groups that have nothing running, where a look has seen old ones. */
public final class LedgerSweeper implements WakeupListener {
  private static final int BATCH = 500;

  private final Browsing store;
  private final GroupStates states;
  private final Transitions transitions;
  private final StoreClock clock;
  private final Loops.Loop loop;
  private final Map<TopicLane, Position> overdue = new LinkedHashMap<>();

  public LedgerSweeper(
      Browsing store, GroupStates states, Transitions transitions, Loops loops, StoreClock clock) {
    this.store = store;
    this.states = states;
    this.transitions = transitions;
    this.clock = clock;
    this.loop = loops.add("ledgers", this::step);
  }

  @Override
  public void looked(Outlook outlook) {
    outlook
        .earliest()
        .forEach(
            (lane, expiry) -> {
              if (expiry <= outlook.now() && GroupLedger.isLane(lane)) {
                resume(lane, Position.before(expiry));
              }
            });
  }

  private synchronized void resume(TopicLane lane, Position after) {
    overdue.putIfAbsent(lane, after);
    loop.wake();
  }

  private Duration step() {
    long now = clock.now();
    Range expired;
    synchronized (this) {
      if (overdue.isEmpty()) {
        return Loops.IDLE;
      }
      TopicLane lane = overdue.keySet().iterator().next();
      expired =
          new Range(lane, requireNonNull(overdue.remove(lane)), Position.before(now + 1), false);
    }
    List<StoredJob> rows = store.scan(expired, BATCH);
    sweep(
        ReservedRows.read(states.rows(), rows, row -> GroupLedger.read(GroupId.ownerOf(row), row)),
        now);
    if (rows.size() == BATCH) {
      resume(expired.lane(), rows.get(BATCH - 1).position());
    }
    return Duration.ZERO;
  }

  /** Erases each of these ledgers that counts nothing, and keeps the others for longer. */
  public void sweep(List<GroupLedger> ledgers, long now) {
    Map<JobKey, JobView> listed = states.jobsIn(ledgers.stream(), now);
    // No lease that is on its way can reach those then, and they are sure to have entries.
    Set<JobKey> safe =
        transitions.touch(
            listed.values().stream()
                .filter(job -> job.isParked() || job.isAstray())
                .sorted(Comparator.comparing(JobView::key))
                .toList());
    List<GroupLedger> needless = new ArrayList<>();
    List<GroupLedger> needed = new ArrayList<>();
    for (GroupLedger ledger : ledgers) {
      boolean counts =
          ledger.slots().stream()
              .map(slot -> listed.get(slot.job()))
              .anyMatch(
                  job ->
                      job != null
                          && (job.isParked()
                              ? !safe.contains(job.key())
                              : GroupState.isUnderWay(ledger.group(), job)));
      (counts ? needed : needless).add(ledger);
    }
    states.erase(needless);
    states.write(needed, now);
  }
}
