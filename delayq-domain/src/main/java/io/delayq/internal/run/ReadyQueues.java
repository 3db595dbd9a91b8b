package io.delayq.internal.run;

import static java.time.Duration.ofMillis;

import io.delayq.internal.loop.Moment;
import io.delayq.internal.loop.MovingAverage;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One worker's claimed jobs, queued by destination, and its slots. It decides what may start, what
 * must go back to the store, and how much to claim. Not thread-safe.
 */
final class ReadyQueues {
  /** Cancel, pause and expiry reach a queued job late, so none stays queued for longer. */
  static final long LONGEST_WAIT_NANOS = ofMillis(100).toNanos();

  private static final int MAX_CLAIM = 1000;
  private static final int MAX_PREFETCH = 2000;
  private static final int MAX_QUEUED = 4000;
  private static final int SLOTS_OF_AN_UNPROVEN_HOST = 2;
  private static final int SMALL_JOB_BYTES = 16 * 1024;

  /** A job to give back: to its old place, or into its line if its host is what it waits for. */
  record Surplus(Run run, boolean setAside) {}

  private final int slots;
  private final int cap;
  private final int reserve;
  private final long maxBytes;
  private final Map<String, DestinationQueue> destinations = new HashMap<>();
  private final Set<DestinationQueue> inTurn = new LinkedHashSet<>();
  private final Queue<Run> early = new PriorityQueue<>(Comparator.comparing(run -> run.since));
  private final Map<String, Integer> queuedByTopic = new HashMap<>();
  private final MovingAverage runTimes = new MovingAverage();
  private int claimSize;
  private int lastClaimed;
  private int queued;
  private int running;
  private long bytes;

  /**
   * @param maxBytes how much it keeps before it sets aside large jobs for slow hosts
   */
  ReadyQueues(int slots, int slotsPerDestination, long maxBytes) {
    this.slots = slots;
    this.cap = Math.min(slots, slotsPerDestination);
    this.reserve = Math.min(slots / 4, slots - cap);
    this.maxBytes = maxBytes;
    this.claimSize = cap;
  }

  /** How many of a topic's jobs are worth claiming: hundreds if they are fast, else free slots. */
  int room(String topic, boolean mayClaimAhead) {
    long usable = Math.min(slots, Math.max(cap, running));
    long soon = usable * (LONGEST_WAIT_NANOS / 2) / Math.max(1, runTimes.averageOr(Long.MAX_VALUE));
    int ahead = mayClaimAhead ? shortfall((int) Math.min(MAX_PREFETCH, soon), queued) : 0;
    int free = Math.min(slots - running, mayClaimAhead ? claimSize : slots);
    return bounded(Math.max(ahead, shortfall(free, queuedByTopic.getOrDefault(topic, 0))));
  }

  /**
   * How many jobs from its line a host can start now or within 50 ms.
   *
   * @param promised the slots that other lines of the same claim are to fill
   */
  int roomInLine(String host, int promised, Moment now) {
    DestinationQueue destination = destinationOf(host);
    if (!mayHoldLargeJobs(destination, now)) {
      return 0;
    }
    int free = slots - running - promised;
    int usable =
        destination.isResponsive(now)
            ? free
            : Math.max(
                free - reserve, Math.min(free, SLOTS_OF_AN_UNPROVEN_HOST - destination.running()));
    int share = Math.min(destination.slots(), destination.running() + usable);
    long rounds = Math.min(MAX_CLAIM, destination.roundsIn(LONGEST_WAIT_NANOS / 2, now));
    int wanted = (int) Math.min(MAX_CLAIM, share - destination.running() + share * rounds);
    return Math.max(0, bounded(shortfall(wanted, destination.queuedFromLines())));
  }

  /** How many more jobs a host takes before one is set aside. A fast one takes all. */
  int roomAt(String host, Moment now) {
    DestinationQueue destination = destinationOf(host);
    return destination.isSlow(now) && destination.slots() < slots
        ? roomInLine(host, 0, now)
        : Integer.MAX_VALUE;
  }

  /** How many more bytes of large jobs it would keep for this host. */
  long roomInBytes(String host, Moment now) {
    return destinationOf(host).isResponsive(now) ? Long.MAX_VALUE : maxBytes - bytes;
  }

  /** Whether it takes the end of one of this host's own jobs to give it room. */
  boolean isFull(String host) {
    DestinationQueue destination = destinationOf(host);
    return destination.running() >= destination.slots();
  }

  /** Nothing until half is used up, so that claims stay large. */
  private static int shortfall(int wanted, int held) {
    return held <= wanted / 2 ? wanted - held : 0;
  }

  private int bounded(int jobs) {
    return Math.min(jobs, Math.min(MAX_CLAIM, MAX_QUEUED - queued));
  }

  /**
   * Follows a claim. One host can use only some of the free slots, so claims shrink while their
   * jobs are left queued, and grow while they start or are set aside.
   */
  void resizeClaims(int claimed) {
    lastClaimed = claimed;
    claimSize =
        inTurn.isEmpty() ? (int) Math.min(slots, 2L * claimSize) : Math.max(cap, claimSize / 2);
  }

  void startSlowly(String host) {
    destinationOf(host).startSlowly();
  }

  /**
   * Takes a job, unless it is to be set aside.
   *
   * @param start when its topic's rate lets it start
   */
  boolean add(Run run, Moment start, Moment now) {
    DestinationQueue destination = destinationOf(run.destination);
    if (mustWaitInLine(run, destination, now)) {
      return false;
    }
    if (start.isAfter(now)) {
      run.since = start;
      early.add(run);
    } else {
      destination.add(run, now);
      inTurn.add(destination);
    }
    count(run, 1);
    bytes += run.stored().size();
    return true;
  }

  /** The jobs of a fast host are queued, which holds up the next claim, but not for long. */
  private boolean mustWaitInLine(Run run, DestinationQueue destination, Moment now) {
    if (run.destination.isEmpty()) {
      return false;
    }
    if (run.stored().size() > SMALL_JOB_BYTES && !mayHoldLargeJobs(destination, now)) {
      return true;
    }
    if (run.origin == Run.Origin.LINE || destination.slots() == slots) {
      return false;
    }
    int usable =
        mayStart(destination, now) ? destination.slots() : Math.max(1, destination.running());
    int awaited = destination.endsAwaited(run, usable);
    return destination.isSlow(now)
        ? awaited > 0 || run.origin == Run.Origin.BEHIND_A_LINE
        : destination.runTime(now) / usable * awaited > LONGEST_WAIT_NANOS;
  }

  private boolean mayHoldLargeJobs(DestinationQueue destination, Moment now) {
    return bytes < maxBytes || destination.isResponsive(now);
  }

  /** Gives a slot to the next job that may have one. Destinations take turns. */
  @Nullable Run startNext(Moment now) {
    DestinationQueue destination = running < slots ? nextInTurn(now) : null;
    if (destination == null) {
      return null;
    }
    inTurn.remove(destination);
    Run run = destination.start(now);
    if (destination.hasQueued()) {
      inTurn.add(destination);
    }
    count(run, -1);
    running++;
    return run;
  }

  private @Nullable DestinationQueue nextInTurn(Moment now) {
    for (DestinationQueue destination : inTurn) {
      if (mayStart(destination, now)
          && now.nanosSince(destination.oldestQueuedAt()) < LONGEST_WAIT_NANOS) {
        return destination;
      }
    }
    return null;
  }

  /** The last slots are kept from slow hosts, so that dozens of them cannot take every one. */
  private boolean mayStart(DestinationQueue destination, Moment now) {
    return destination.running() < destination.slots()
        && (slots - running > reserve
            || destination.running() < SLOTS_OF_AN_UNPROVEN_HOST
            || destination.isResponsive(now));
  }

  void ended(Run run, Moment now) {
    destinationOf(run.destination).ended(now.nanosSince(run.since), now);
    // The last few jobs of a claim to end are its slowest, and must not size the next by
    // themselves.
    runTimes.add(now.nanosSince(run.since), lastClaimed / 4);
    running--;
    bytes -= run.stored().size();
  }

  /** Queues the jobs whose time has come. Takes out those that have waited too long, or all. */
  List<Surplus> takeSurplus(Moment now, boolean all) {
    List<Surplus> surplus = new ArrayList<>();
    while (!early.isEmpty() && (all || !early.element().since.isAfter(now))) {
      Run run = drop(early.remove());
      if (!add(run, now, now)) {
        surplus.add(new Surplus(run, true));
      }
    }
    for (DestinationQueue destination : inTurn) {
      boolean hostIsFull = !all && running < slots && !mayStart(destination, now);
      for (Run run : destination.takeQueuedBy(all ? now : now.plusNanos(-LONGEST_WAIT_NANOS))) {
        surplus.add(new Surplus(drop(run), hostIsFull || run.origin == Run.Origin.LINE));
        // The handler has slowed down, which its average would show only once jobs end.
        runTimes.raiseTo(slots * LONGEST_WAIT_NANOS);
      }
    }
    inTurn.removeIf(destination -> !destination.hasQueued());
    return surplus;
  }

  /**
   * When the next job's time comes, or the one that has waited longest will have waited too long.
   */
  Optional<Moment> nextChange() {
    return Stream.concat(
            inTurn.stream().map(each -> each.oldestQueuedAt().plusNanos(LONGEST_WAIT_NANOS)),
            Stream.ofNullable(early.peek()).map(run -> run.since))
        .reduce(Moment::orSooner);
  }

  private Run drop(Run run) {
    count(run, -1);
    bytes -= run.stored().size();
    return run;
  }

  /** Jobs from lines are left out for their topic: they must not hold up its other hosts. */
  private void count(Run run, int change) {
    queued += change;
    if (run.origin != Run.Origin.LINE) {
      queuedByTopic.merge(run.topic(), change, (was, by) -> was + by == 0 ? null : was + by);
    }
  }

  private DestinationQueue destinationOf(String host) {
    if (destinations.size() > 2L * slots + 2L * MAX_QUEUED) {
      destinations.values().removeIf(DestinationQueue::isIdle);
    }
    return destinations.computeIfAbsent(host, name -> new DestinationQueue(cap));
  }
}
