package io.delayq.internal.turn;

import static java.util.Objects.requireNonNull;

import io.delayq.internal.group.GroupId;
import io.delayq.internal.group.GroupLedger;
import io.delayq.internal.group.GroupStates;
import io.delayq.internal.group.StartedJobs;
import io.delayq.internal.group.Tickets;
import io.delayq.internal.loop.Loops;
import io.delayq.internal.loop.Moment;
import io.delayq.internal.loop.StoreClock;
import io.delayq.internal.rules.JobView;
import io.delayq.internal.transition.Transitions;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Makes a change of groups' limits apply to the jobs that already wait or run. */
public final class RuleChanges {
  private static final int MOST_ROUNDS = 5;
  private static final int BATCH = 500;

  private final GroupStates states;
  private final Tickets tickets;
  private final Transitions transitions;
  private final Loops loops;
  private final StoreClock clock;
  private final Duration pollInterval;
  private final Loops.Loop loop;
  private final Map<String, Moment> toRepeat = new LinkedHashMap<>();

  public RuleChanges(
      GroupStates states,
      Tickets tickets,
      Transitions transitions,
      Loops loops,
      StoreClock clock,
      Duration pollInterval) {
    this.states = states;
    this.tickets = tickets;
    this.transitions = transitions;
    this.loops = loops;
    this.clock = clock;
    this.pollInterval = pollInterval;
    this.loop = loops.add("group-rules", this::step);
  }

  /** For a topic's rules. It does so again once every other node knows them too. */
  public void applyToTopic(String topic) {
    synchronized (this) {
      toRepeat.remove(topic);
      toRepeat.put(topic, loops.now().plus(pollInterval.multipliedBy(2)));
    }
    loop.wake();
    applyNow(topic);
  }

  /** For a group's own settings. */
  public void applyToGroup(GroupId group) {
    long now = clock.read();
    countRunningJobs(
        Map.of(group, StartedJobs.read(tickets.store(), group.topic(), now).of(group)), now);
    tickets.reconsider(List.of(group));
  }

  private void applyNow(String topic) {
    long now = clock.read();
    Map<GroupId, List<JobView>> started = StartedJobs.read(tickets.store(), topic, now).byGroup();
    countRunningJobs(started, now);
    recallFromLines(started);
    tickets.reconsiderAll(topic, now);
  }

  private Duration step() {
    Map.Entry<String, Moment> first;
    synchronized (this) {
      if (toRepeat.isEmpty()) {
        return Loops.IDLE;
      }
      first = Map.Entry.copyOf(toRepeat.entrySet().iterator().next());
    }
    if (first.getValue().isAfter(loops.now())) {
      return loops.until(first.getValue());
    }
    applyNow(first.getKey());
    synchronized (this) {
      toRepeat.remove(first.getKey(), first.getValue());
    }
    return Duration.ZERO;
  }

  /** A job that waits for a host that is down has given up its slot, and so holds back no other. */
  private void recallFromLines(Map<GroupId, List<JobView>> started) {
    List<JobView> aside =
        states.read(started.keySet()).entrySet().stream()
            .filter(group -> group.getValue().isOrdered())
            .flatMap(group -> requireNonNull(started.get(group.getKey())).stream())
            .filter(job -> !job.status().lane().isLeased())
            .toList();
    for (int from = 0; from < aside.size(); from += BATCH) {
      transitions.touch(aside.subList(from, Math.min(aside.size(), from + BATCH)));
    }
  }

  /** A job that started while its group had no limit is in no ledger. */
  private void countRunningJobs(Map<GroupId, List<JobView>> started, long now) {
    Map<GroupId, List<JobView>> left = new LinkedHashMap<>(started);
    for (int round = 0; round < MOST_ROUNDS && !left.isEmpty(); round++) {
      List<GroupLedger> next = new ArrayList<>();
      states
          .read(left.keySet())
          .forEach(
              (group, state) -> {
                GroupLedger ledger = state.ledger();
                List<GroupLedger.Slot> slots = new ArrayList<>(ledger.slots());
                requireNonNull(left.get(group)).stream()
                    .filter(job -> job.status().lane().isLeased() && !ledger.lists(job.key()))
                    .forEach(job -> slots.add(new GroupLedger.Slot(job.key(), 0, 0, 0)));
                if (state.limitsConcurrency() && slots.size() > ledger.slots().size()) {
                  next.add(ledger.with(ledger.book(), slots));
                }
              });
      left.keySet().retainAll(next.stream().map(GroupLedger::group).collect(Collectors.toSet()));
      left.keySet().removeAll(states.write(next, now).keySet());
    }
  }
}
