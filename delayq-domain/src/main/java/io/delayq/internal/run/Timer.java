package io.delayq.internal.run;

import static java.util.Objects.requireNonNull;

import io.delayq.internal.claim.Claimer;
import io.delayq.internal.claim.DueLanes;
import io.delayq.internal.group.Ticket;
import io.delayq.internal.loop.Loops;
import io.delayq.internal.loop.Moment;
import io.delayq.internal.loop.StoreClock;
import io.delayq.internal.rules.TopicHost;
import io.delayq.internal.settings.TopicSettingsCache;
import io.delayq.internal.wakeup.WakeupListener;
import io.delayq.store.Outlook;
import io.delayq.store.Position;
import io.delayq.store.TopicLane;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/**
 * Sleeps until lanes are due and their workers have room, then claims for all of them at once.
 * Topics with limits have a loop of their own, since their claims take several round trips.
 */
public final class Timer implements WakeupListener {
  /** The names of the loops that claim start with this. */
  public static final String LOOP = "timer";

  private final Handover handover;
  private final TopicSettingsCache settings;
  private final Loops loops;
  private final Map<Worker, DueLanes> dueLanesByWorker = new LinkedHashMap<>();
  private final ClaimLoop unlimited;
  private final ClaimLoop limited;
  private volatile boolean stopping;

  public Timer(
      List<Worker> workers,
      Supplier<Claimer> claimers,
      Handover handover,
      TopicSettingsCache settings,
      Loops loops,
      StoreClock clock) {
    this.handover = handover;
    this.settings = settings;
    this.loops = loops;
    workers.forEach(worker -> dueLanesByWorker.put(worker, new DueLanes(loops, clock)));
    this.unlimited = new ClaimLoop(LOOP, claimers.get(), workers);
    this.limited = new ClaimLoop(LOOP + "-limited", claimers.get(), workers);
  }

  @Override
  public void jobDue(TopicLane lane, long sortAt, boolean own) {
    dueLanesByWorker.forEach(
        (worker, dueLanes) -> {
          if (worker.serves(lane) && dueLanes.note(lane, Position.before(sortAt), own)) {
            loopOf(lane.topic()).wake.run();
          }
        });
  }

  @Override
  public void turnDue(TopicLane lane, long at) {
    dueLanesByWorker.forEach(
        (worker, dueLanes) -> {
          if (worker.serves(lane) && dueLanes.noteTurn(lane, at)) {
            loopOf(lane.topic()).wake.run();
          }
        });
  }

  @Override
  public void looked(Outlook outlook) {
    Ticket.firstIn(outlook).forEach(this::turnDue);
    outlook.earliest().forEach((lane, sortAt) -> jobDue(lane, sortAt, false));
    dueLanesByWorker.values().forEach(dueLanes -> dueLanes.tidy(outlook));
    // The store's clock may have been stepped, which moves every wake-up.
    wakeBoth();
  }

  @Override
  public void slotFreed(String topic) {
    loopOf(topic).wake.run();
  }

  @Override
  public void lineReady(String topic) {
    loopOf(topic).wake.run();
  }

  @Override
  public void hostRecovered(TopicHost recovered) {
    dueLanesByWorker.keySet().stream()
        .filter(Worker::delivers)
        .forEach(worker -> worker.startSlowly(recovered.host()));
  }

  /** Stops claiming, gives running jobs the grace period, releases the rest, and writes it all. */
  public void drain(Duration grace, Duration storeLimit) {
    stopping = true;
    wakeBoth();
    Set<Worker> workers = dueLanesByWorker.keySet();
    loops.await(
        CompletableFuture.allOf(
            workers.stream().map(Worker::drain).toArray(CompletableFuture<?>[]::new)),
        grace);
    workers.forEach(Worker::abandon);
    loops.await(
        CompletableFuture.allOf(unlimited.stopped, limited.stopped)
            .thenCompose(unused -> handover.renewer().allOver()),
        storeLimit);
    handover.outcomes().close();
  }

  /** Frees the connection for renewals, once the loops have stopped. */
  public void close() {
    handover.renewer().close();
  }

  private void wakeBoth() {
    unlimited.wake.run();
    limited.wake.run();
  }

  private ClaimLoop loopOf(String topic) {
    return settings.isLimited(topic) ? limited : unlimited;
  }

  private final class ClaimLoop {
    final Runnable wake;
    final CompletableFuture<Boolean> stopped = new CompletableFuture<>();
    private final Claimer claimer;
    private final Queue<Worker> inTurn;

    ClaimLoop(String name, Claimer claimer, List<Worker> workers) {
      this.claimer = claimer;
      this.inTurn = new ArrayDeque<>(workers);
      this.wake = loops.add(name, this::step)::wake;
    }

    private Duration step() {
      if (stopping) {
        // A claim whose reply was lost gets one more try, so that its jobs can be released.
        try {
          claimer.sendUnanswered();
          endMonopolies();
        } finally {
          stopped.complete(true);
        }
        return Loops.IDLE;
      }
      claimer.sendUnanswered();
      Moment next = endMonopolies();
      if (!handover.outcomes().keepsUp(wake)) {
        return loops.until(next);
      }
      Moment now = loops.now();
      List<Claimer.Request> requests = new ArrayList<>();
      for (Worker worker : inTurn) {
        Shares shares = new Shares(worker, lane -> isOpen(lane, now), wake);
        if (worker.delivers()) {
          next = next.orSooner(handover.lines().takeTurns(now, shares));
        }
        DueLanes dueLanes = requireNonNull(dueLanesByWorker.get(worker));
        next = next.orSooner(dueLanes.takeTurns(now, shares::mayClaim, shares::take));
        shares.all().forEach(share -> requests.add(handover.request(share, worker, claimer)));
      }
      if (!requests.isEmpty()) {
        // Whoever asks first gets what a limit allows.
        inTurn.add(inTurn.remove());
        claimer.claim(requests);
      }
      return loops.until(equals(limited) ? claimer.nextOpening(now, next) : next);
    }

    private Moment endMonopolies() {
      return equals(limited) ? claimer.endMonopolies(stopping) : loops.now().plus(Loops.IDLE);
    }

    private boolean isOpen(TopicLane lane, Moment now) {
      // A node takes no job from itself, as it would once a long-locked row came free.
      return equals(loopOf(lane.topic()))
          && claimer.mayClaim(lane, now)
          && !(lane.lane().isLeased() && handover.renewer().holdsLapsed(lane.topic()));
    }
  }
}
