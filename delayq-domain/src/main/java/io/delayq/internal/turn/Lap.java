package io.delayq.internal.turn;

import io.delayq.internal.group.Ticket;
import io.delayq.store.Claim;
import io.delayq.store.Position;
import io.delayq.store.Range;
import io.delayq.store.Scan;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One node's way through the due tickets of a lane. A lap gives each of them one turn and takes as
 * many claims as that needs. A group that has more to do keeps its ticket where it is, so taking
 * turns costs no write.
 */
public final class Lap {
  private static final int MOST_TICKETS = 1000;

  private @Nullable Position cursor;
  private long end;
  private Position nextLap = Position.END;
  private int leastTickets = 1;
  private int share = Integer.MAX_VALUE;
  private long finished;

  /** How many laps have been finished. */
  public synchronized long finished() {
    return finished;
  }

  /** How many jobs each group was offered in its last turn. */
  public synchronized int share() {
    return share;
  }

  /** What to read for a claim: its tickets, and one more that tells whether the lap goes on. */
  synchronized Scan nextTickets(Claim claim, long now) {
    if (cursor == null) {
      cursor = claim.after();
      end = now;
      nextLap = Position.END;
    } else {
      keep(claim.after());
    }
    int tickets = Math.min(MOST_TICKETS, Math.max(leastTickets, claim.maxJobs()));
    return new Scan(
        new Range(Ticket.queueFor(claim.lane()), cursor, Position.END, false), tickets + 1);
  }

  synchronized boolean includes(Ticket ticket, long now) {
    return ticket.at() <= Math.min(end, now);
  }

  synchronized int shareOut(int jobs, int groups) {
    share = Math.max(1, jobs / Math.max(1, groups));
    return share;
  }

  /** The next lap must begin no later than here. */
  synchronized void keep(Position place) {
    nextLap = Collections.min(List.of(nextLap, Position.before(place.sortAt())));
  }

  synchronized void passed(Ticket ticket) {
    cursor = ticket.position();
  }

  /**
   * Ends a claim, and returns where and when the next is to begin.
   *
   * @param following the first ticket that has had no turn
   * @param idle whether no job started, so that more groups should be tried at once
   */
  synchronized Position pause(Optional<Ticket> following, boolean idle, long now) {
    leastTickets = idle && following.isPresent() ? Math.min(MOST_TICKETS, 4 * leastTickets) : 1;
    if (following.filter(ticket -> includes(ticket, now)).isPresent()) {
      return Position.before(Math.min(end, now));
    }
    following.ifPresent(ticket -> keep(ticket.position()));
    cursor = null;
    finished++;
    return nextLap;
  }
}
