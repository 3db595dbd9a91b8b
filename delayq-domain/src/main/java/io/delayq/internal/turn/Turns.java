package io.delayq.internal.turn;

import io.delayq.internal.group.GroupId;
import io.delayq.internal.group.GroupIndex;
import io.delayq.internal.group.GroupStates;
import io.delayq.internal.group.Ticket;
import io.delayq.internal.group.Tickets;
import io.delayq.internal.loop.Loops;
import io.delayq.internal.loop.StoreClock;
import io.delayq.internal.reserved.ReservedRows;
import io.delayq.internal.transition.Transitions;
import io.delayq.store.Bytes;
import io.delayq.store.Claim;
import io.delayq.store.Claimed;
import io.delayq.store.JobKey;
import io.delayq.store.Lane;
import io.delayq.store.Position;
import io.delayq.store.Scan;
import io.delayq.store.StoredJob;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Claims the jobs of groups: it finds whose turn it is, and has {@link TurnBatch}es take those. */
public final class Turns {
  /** A large claim is made in parts, side by side, since each is a long chain of calls. */
  private static final int MOST_PARTS = 2;

  private static final int LEAST_SEATS_OF_A_PART = 160;

  private final TurnBatch.Tools tools;
  private final Loops loops;
  private final Executor threads;

  /** A claim whose {@code after} is a place among the lane's tickets. */
  public record Request(Claim claim, Lap lap, Hosts hosts) {}

  /**
   * What each claim has leased.
   *
   * @param starts for each job, the time before which it must not start
   * @param tidy must run once the jobs have been handed over
   */
  public record Answer(List<Claimed> claimed, Map<JobKey, Long> starts, Runnable tidy) {}

  /** The seats of one claim, and the ticket behind them. */
  private record Page(Lap lap, List<TurnBatch.Seat> seats, Optional<Ticket> following) {}

  public Turns(
      GroupStates states,
      GroupIndex index,
      Tickets tickets,
      Transitions transitions,
      Loops loops,
      StoreClock clock) {
    this.tools = new TurnBatch.Tools(states, index, tickets, transitions, clock, new LockedJobs());
    this.loops = loops;
    this.threads = loops.ownPool("turns", MOST_PARTS - 1);
  }

  /**
   * Makes the claims. If it throws, jobs may have been leased under their tokens.
   *
   * @param lead how long before their time to book the starts of groups with a rate
   */
  public Answer claim(List<Request> requests, Duration lead, Function<Claim, Bytes> stamps) {
    long now = tools.clock().now();
    List<Page> pages = read(requests, now);
    List<TurnBatch> parts =
        split(pages.stream().flatMap(page -> page.seats.stream()).toList(), now);
    sideBySide(parts, part -> part.take(lead, stamps));

    List<Turn> turns = parts.stream().flatMap(part -> part.turns().stream()).toList();
    // No store checks the due time or the deadline of an update, so that is done afterwards.
    long leasedBy =
        turns.stream().allMatch(turn -> turn.leased.isEmpty()) ? now : tools.clock().read();
    Map<JobKey, Long> starts = new HashMap<>();
    List<Claimed> claimed = new ArrayList<>();
    int from = 0;
    for (Page page : pages) {
      List<Turn> own = turns.subList(from, from + page.seats.size());
      from += own.size();
      List<StoredJob> jobs = new ArrayList<>();
      for (Turn turn : own) {
        jobs.addAll(turn.leased.values());
        turn.starts.forEach(start -> starts.put(start.job().key(), turn.startOf(start, leasedBy)));
      }
      claimed.add(new Claimed(leasedBy, jobs, advance(page, own, jobs.isEmpty(), now)));
    }
    return new Answer(claimed, starts, () -> sideBySide(parts, TurnBatch::tidy));
  }

  private List<Page> read(List<Request> requests, long now) {
    List<Scan> scans =
        requests.stream().map(each -> each.lap.nextTickets(each.claim, now)).toList();
    List<List<StoredJob>> rows = tools.tickets().store().scanAll(scans);
    Set<GroupId> seated = new HashSet<>();
    List<Page> pages = new ArrayList<>();
    for (Request request : requests) {
      Lane lane = request.claim.lane().lane();
      List<Ticket> first =
          ReservedRows.read(
              tools.tickets().store(),
              rows.get(pages.size()),
              row -> Ticket.read(GroupId.ownerOf(row), lane, row));
      // A group that is due at two lanes has one turn now, and the other in the next claim.
      List<Ticket> due =
          first.stream()
              .limit(scans.get(pages.size()).limit() - 1L)
              .takeWhile(ticket -> request.lap.includes(ticket, now) && seated.add(ticket.group()))
              .toList();
      Room room = new Room(request.claim, request.hosts);
      int share = request.lap.shareOut(request.claim.maxJobs(), due.size());
      pages.add(
          new Page(
              request.lap,
              due.stream().map(ticket -> new TurnBatch.Seat(ticket, room, share)).toList(),
              first.stream().skip(due.size()).findFirst()));
    }
    return pages;
  }

  private List<TurnBatch> split(List<TurnBatch.Seat> seats, long now) {
    int size = seats.size();
    int parts = Math.max(1, Math.min(MOST_PARTS, size / LEAST_SEATS_OF_A_PART));
    return IntStream.range(0, parts)
        .mapToObj(
            n -> new TurnBatch(tools, seats.subList(n * size / parts, (n + 1) * size / parts), now))
        .toList();
  }

  /** Waits for every part, also if one fails. */
  private void sideBySide(List<TurnBatch> parts, Consumer<TurnBatch> work) {
    CompletableFuture<?> others =
        CompletableFuture.allOf(
            parts.stream()
                .skip(1)
                .map(part -> CompletableFuture.runAsync(() -> work.accept(part), threads))
                .toArray(CompletableFuture<?>[]::new));
    try {
      work.accept(parts.get(0));
    } catch (RuntimeException e) {
      loops.await(others, Loops.LONGEST_WRITE);
      throw e;
    }
    if (parts.size() > 1) {
      loops.join(others.thenApply(all -> true));
    }
  }

  /** Moves the lap on past these turns, and returns where and when its next claim is to begin. */
  private static Position advance(Page page, List<Turn> turns, boolean idle, long now) {
    Optional<Ticket> crowdedOut = Optional.empty();
    for (Turn turn : turns) {
      if (turn.verdict == Turn.Verdict.KEEP) {
        page.lap.keep(turn.asRead.position());
      }
      crowdedOut = crowdedOut.or(() -> Optional.of(turn.asRead).filter(ticket -> turn.crowdedOut));
      if (crowdedOut.isEmpty()) {
        page.lap.passed(turn.asRead);
      }
    }
    return page.lap.pause(crowdedOut.or(page::following), idle, now);
  }
}
