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
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Makes a change of groups' limits apply to the jobs that already wait or run. */
public final class RuleChanges {
  private static final int MOST_ROUNDS = 5;

  private final GroupStates states;
  private final Tickets tickets;
  private final Loops loops;
  private final StoreClock clock;
  private final Duration pollInterval;
  private final Loops.Loop loop;
  private final Map<String, Moment> toRepeat = new LinkedHashMap<>();

  public RuleChanges(
      GroupStates states, Tickets tickets, Loops loops, StoreClock clock, Duration pollInterval) {
    this.states = states;
    this.tickets = tickets;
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
    countRunningJobs(group.topic(), group::equals, now);
    tickets.reconsider(List.of(group));
  }

  private void applyNow(String topic) {
    long now = clock.read();
    countRunningJobs(topic, group -> true, now);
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

  /** A job that started while its group had no limit is in no ledger. */
  private void countRunningJobs(String topic, Predicate<GroupId> concerned, long now) {
    Map<GroupId, List<JobView>> left = StartedJobs.read(tickets.store(), topic, now).byGroup();
    left.keySet().removeIf(concerned.negate());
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
