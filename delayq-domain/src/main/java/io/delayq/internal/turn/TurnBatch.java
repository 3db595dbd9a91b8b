package io.delayq.internal.turn;

import static java.util.Objects.requireNonNull;

import io.delayq.internal.group.GroupEntry;
import io.delayq.internal.group.GroupId;
import io.delayq.internal.group.GroupIndex;
import io.delayq.internal.group.GroupLedger;
import io.delayq.internal.group.GroupState;
import io.delayq.internal.group.GroupStates;
import io.delayq.internal.group.Ticket;
import io.delayq.internal.group.Tickets;
import io.delayq.internal.loop.StoreClock;
import io.delayq.internal.reserved.ReservedRows;
import io.delayq.internal.rules.JobView;
import io.delayq.internal.transition.Transitions;
import io.delayq.store.Bytes;
import io.delayq.store.Claim;
import io.delayq.store.JobKey;
import io.delayq.store.Scan;
import io.delayq.store.Store;
import io.delayq.store.StoredJob;
import io.delayq.store.Update;
import io.delayq.store.Version;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** Takes the turns of any number of groups, with the same few calls of the store as for one. */
final class TurnBatch {
  private static final int MOST_REFILED = 2000;

  /** The parts of the engine that it works with. */
  record Tools(
      GroupStates states,
      GroupIndex index,
      Tickets tickets,
      Transitions transitions,
      StoreClock clock,
      LockedJobs locked) {}

  /** A group whose turn it is in a claim, and how many jobs it may take. */
  record Seat(Ticket ticket, Room room, int share) {}

  private final Tools tools;
  private final Store store;
  private final LockedJobs locked;
  private final List<Seat> seats;
  private final long now;
  private final List<Turn> turns = new ArrayList<>();
  private Map<GroupId, GroupLedger> entered = Map.of();

  TurnBatch(Tools tools, List<Seat> seats, long now) {
    this.tools = tools;
    this.store = tools.tickets.store();
    this.locked = tools.locked;
    this.seats = seats;
    this.now = now;
  }

  List<Turn> turns() {
    return turns;
  }

  /** Leases the jobs that may start. */
  void take(Duration lead, Function<Claim, Bytes> stamps) {
    begin(lead);
    mend();
    choose();
    refile();
    Map<JobKey, StoredJob> found =
        find(turns.stream().flatMap(turn -> turn.candidates().stream()), store::find);
    turns.forEach(turn -> turn.admit(found));
    mend();
    enter();
    lease(stamps);
  }

  private void begin(Duration lead) {
    Map<GroupId, GroupState> states =
        tools.states.read(seats.stream().map(seat -> seat.ticket.group()).toList());
    Map<JobKey, JobView> listed =
        tools.states.jobsIn(states.values().stream().map(GroupState::ledger), now);
    for (Seat seat : seats) {
      Turn turn =
          new Turn(
              seat.ticket, requireNonNull(states.get(seat.ticket.group())), seat.room, lead, now);
      turn.countSlots(listed, seat.share);
      turns.add(turn);
    }
  }

  private void mend() {
    tools.index.file(turns.stream().flatMap(turn -> turn.unfiled.stream()).toList());
    Set<JobKey> touched =
        tools.transitions.touch(turns.stream().flatMap(turn -> turn.outdated.stream()).toList());
    for (Turn turn : turns) {
      if (!turn.outdated.isEmpty()
          && turn.outdated.stream().map(JobView::key).noneMatch(touched::contains)) {
        turn.waitForALock();
      }
      turn.unfiled.clear();
      turn.outdated.clear();
    }
  }

  private void choose() {
    Map<Turn, Scan> scans = new LinkedHashMap<>();
    turns.forEach(
        turn ->
            turn.entries(locked.of(turn.group, now).size())
                .ifPresent(scan -> scans.put(turn, scan)));
    entries(scans).forEach((turn, entries) -> turn.choose(entries, locked.of(turn.group, now)));
  }

  private void refile() {
    List<Turn> misfiled = turns.stream().filter(turn -> turn.misfiled().isPresent()).toList();
    Map<Turn, Scan> scans = new LinkedHashMap<>();
    misfiled.forEach(
        turn ->
            scans.put(
                turn,
                new Scan(
                    turn.misfiled().orElseThrow(), Math.max(1, MOST_REFILED / misfiled.size()))));
    Map<Turn, List<GroupEntry>> entries = entries(scans);
    Map<JobKey, StoredJob> found =
        find(entries.values().stream().flatMap(List::stream), store::findWithoutBodies);
    entries.forEach((turn, some) -> turn.refile(some, found));
  }

  private Map<Turn, List<GroupEntry>> entries(Map<Turn, Scan> scans) {
    Map<Turn, List<GroupEntry>> entries = new LinkedHashMap<>();
    if (!scans.isEmpty()) {
      Iterator<List<StoredJob>> rows = store.scanAll(List.copyOf(scans.values())).iterator();
      for (Turn turn : scans.keySet()) {
        entries.put(
            turn,
            ReservedRows.read(store, rows.next(), row -> GroupEntry.read(turn.group.topic(), row)));
      }
    }
    return entries;
  }

  private static Map<JobKey, StoredJob> find(
      Stream<GroupEntry> entries, Function<List<JobKey>, Map<JobKey, StoredJob>> finder) {
    List<JobKey> keys = entries.map(entry -> entry.job().key()).distinct().toList();
    return keys.isEmpty() ? Map.of() : finder.apply(keys);
  }

  /** Writes the ledgers. A group whose ledger another node has changed meanwhile starts nothing. */
  private void enter() {
    Map<Turn, GroupLedger> next = new LinkedHashMap<>();
    turns.forEach(turn -> turn.nextLedger().ifPresent(ledger -> next.put(turn, ledger)));
    entered = tools.states.write(List.copyOf(next.values()), now);
    for (Turn turn : next.keySet()) {
      if (!entered.containsKey(turn.group)) {
        turn.starts.clear();
        turn.fellShort();
      }
    }
  }

  private void lease(Function<Claim, Bytes> stamps) {
    long leasedAt = Math.max(now, tools.clock.now());
    Map<Claim, Bytes> stamped = new HashMap<>();
    Map<JobKey, StoredJob> leases = new HashMap<>();
    List<Update> updates = new ArrayList<>();
    for (Turn turn : turns) {
      Claim claim = turn.claim();
      for (Turn.Start start : leasedAt <= turn.deadline() ? turn.starts : List.<Turn.Start>of()) {
        StoredJob job =
            claim.lease(start.job().stored(), leasedAt, stamped.computeIfAbsent(claim, stamps));
        leases.put(job.key(), job);
        updates.add(new Update(start.entry().job(), job.status()));
      }
    }
    Set<JobKey> applied = tools.transitions.lease(updates);
    for (Turn turn : turns) {
      for (Turn.Start start : turn.starts) {
        JobKey key = start.job().key();
        if (applied.contains(key)) {
          turn.leased.put(key, requireNonNull(leases.get(key)));
        } else {
          turn.fellShort();
          locked.add(turn.group, key, now);
        }
      }
    }
  }

  /** Gives back the slots that were not used, erases the spent entries, and moves the tickets. */
  void tidy() {
    List<GroupEntry> spent = new ArrayList<>();
    List<GroupLedger> overbooked = new ArrayList<>();
    for (Turn turn : turns) {
      Set<JobKey> failed = new HashSet<>();
      spent.addAll(turn.stale);
      for (Turn.Start start : turn.starts) {
        if (turn.leased.containsKey(start.job().key())) {
          spent.add(start.entry());
        } else {
          failed.add(start.job().key());
        }
      }
      GroupLedger ledger = entered.get(turn.group);
      if (ledger != null && !failed.isEmpty()) {
        overbooked.add(turn.refunded(ledger, failed));
      }
    }
    tools.states.write(overbooked, now);
    tools.tickets.erase(with(Turn.Verdict.ERASE).map(turn -> turn.ticket).toList(), spent);
    tools.tickets.move(with(Turn.Verdict.MOVE).map(turn -> turn.ticket).toList());
    wakeThoseNoLongerBlocked(with(Turn.Verdict.MOVE).toList());
  }

  /** A job that ended before its group's ticket was put off found nothing to wake. */
  private void wakeThoseNoLongerBlocked(List<Turn> asleep) {
    Set<Version> present =
        tools.transitions.versionsOf(
            asleep.stream().flatMap(turn -> turn.blockers.stream()).map(Version::key).toList());
    tools.tickets.unblock(
        asleep.stream()
            .filter(turn -> !present.containsAll(turn.blockers))
            .map(turn -> turn.group)
            .toList());
  }

  private Stream<Turn> with(Turn.Verdict verdict) {
    return turns.stream().filter(turn -> turn.verdict == verdict);
  }
}
