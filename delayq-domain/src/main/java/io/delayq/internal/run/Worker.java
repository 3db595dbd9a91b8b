package io.delayq.internal.run;

import static java.time.Duration.ofDays;
import static java.time.Duration.ofSeconds;
import static java.util.Objects.requireNonNullElse;

import io.delayq.handler.Outcome;
import io.delayq.internal.claim.Claimer;
import io.delayq.internal.loop.Loops;
import io.delayq.internal.loop.Moment;
import io.delayq.internal.loop.RateLimitedLog;
import io.delayq.internal.loop.StoreClock;
import io.delayq.internal.settings.TopicSettingsCache;
import io.delayq.internal.text.Durations;
import io.delayq.internal.transition.Listeners;
import io.delayq.store.TopicLane;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Runs one handler's claimed jobs in its slots, and ends each with exactly one write. */
public final class Worker {

  // The executor applies a delivery's time-out itself, and knows better what to report.
  private static final Duration DELIVERY_BACKSTOP = ofSeconds(1);

  private final WorkerSpec spec;
  private final OutcomeWriter outcomes;
  private final Listeners listeners;
  private final TopicSettingsCache settings;
  private final Loops loops;
  private final StoreClock clock;
  private final long maxHeldBytes;
  private final AtomicLong heldBytes = new AtomicLong();
  private final Launcher launcher;
  private final RateLimitedLog log;
  private final Loops.Loop watchdog;

  private final ReadyQueues queues;
  private final Set<Run> running = new LinkedHashSet<>();

  private final CompletableFuture<Boolean> drained = new CompletableFuture<>();
  private boolean draining;
  private final Set<Runnable> onRoom = new LinkedHashSet<>();
  private final Map<String, Set<Runnable>> onRoomAtHost = new HashMap<>();
  private Moment nextWatch;

  public Worker(
      WorkerSpec spec,
      OutcomeWriter outcomes,
      Listeners listeners,
      TopicSettingsCache settings,
      Loops loops,
      StoreClock clock,
      long maxHeldBytes) {
    String name = requireNonNullElse(spec.topic(), "delivery");
    this.spec = spec;
    this.outcomes = outcomes;
    this.listeners = listeners;
    this.settings = settings;
    this.loops = loops;
    this.clock = clock;
    // The last fifth is for small jobs and hosts that answer, so large ones cannot hold those up.
    this.maxHeldBytes =
        maxHeldBytes
            + (spec.delivers() ? Math.min(maxHeldBytes / 4, Long.MAX_VALUE - maxHeldBytes) : 0);
    this.nextWatch = loops.now();
    this.queues = new ReadyQueues(spec.slots(), spec.slotsPerDestination(), maxHeldBytes);
    Executor threads = loops.pool("run-" + name, spec.delivers() ? 1 : spec.slots());
    this.launcher = new Launcher(threads, this::attempt, this::giveBackUnstarted, loops);
    this.log = loops.rateLimitedLog(Worker.class);
    this.watchdog = loops.add("watch-" + name, this::watch);
  }

  boolean delivers() {
    return spec.delivers();
  }

  boolean serves(TopicLane lane) {
    return spec.serves(lane);
  }

  /** How much of a topic to claim now. If nothing, {@code askAgain} runs when that has changed. */
  synchronized Optional<Claimer.Room> room(String topic, Runnable askAgain) {
    Optional<Claimer.Room> room = measureRoom(topic);
    if (room.isEmpty()) {
      onRoom.add(askAgain);
    }
    return room;
  }

  /** The same for a host's line, beside other lines that are to fill so many slots. */
  synchronized Optional<Claimer.Room> roomInLine(String host, int promised, Runnable askAgain) {
    Moment now = loops.now();
    Optional<Claimer.Room> room =
        roomOf(queues.roomInLine(host, promised, now), queues.roomInBytes(host, now));
    if (room.isEmpty()) {
      boolean forItsOwnJobs = queues.isFull(host) && heldBytes.get() < maxHeldBytes;
      (forItsOwnJobs ? onRoomAtHost.computeIfAbsent(host, name -> new LinkedHashSet<>()) : onRoom)
          .add(askAgain);
    }
    return room;
  }

  /** How many more jobs a host could start soon. */
  synchronized int roomAt(String host) {
    return queues.roomAt(host, loops.now());
  }

  private Optional<Claimer.Room> measureRoom(String topic) {
    return roomOf(queues.room(topic, !settings.isLimited(topic)), Long.MAX_VALUE);
  }

  private Optional<Claimer.Room> roomOf(int jobs, long bytes) {
    return Optional.of(new Claimer.Room(jobs, Math.min(bytes, maxHeldBytes - heldBytes.get())))
        .filter(room -> room.jobs() > 0 && room.bytes() > 0);
  }

  /** A claimed job takes up memory until its last write, whether or not it runs. */
  void hold(Run run) {
    long size = run.stored().size();
    heldBytes.addAndGet(size);
    CompletionStage<?> over = run.over;
    over.thenRun(
        () -> {
          if (heldBytes.getAndAdd(-size) >= maxHeldBytes) {
            noteRoom();
          }
        });
  }

  synchronized void startSlowly(String host) {
    queues.startSlowly(host);
  }

  /** Returns how many it has kept. The rest go back to the store. */
  int accept(List<Run> runs, IntFunction<Moment> startOf) {
    List<ReadyQueues.Surplus> surplus = new ArrayList<>();
    int kept = 0;
    synchronized (this) {
      Moment now = loops.now();
      for (Run run : runs) {
        Moment start = startOf.apply(kept).orLater(clock.momentOf(run.lease.notBefore()));
        if (queues.add(run, start, now)) {
          kept++;
        } else {
          surplus.add(new ReadyQueues.Surplus(run, true));
        }
      }
      if (draining) {
        surplus.addAll(queues.takeSurplus(now, true));
        kept = 0;
      }
      fillSlots(now);
      if (!runs.isEmpty() && runs.get(0).origin != Run.Origin.LINE) {
        queues.resizeClaims(runs.size());
      }
      queues.nextChange().ifPresent(this::watchBy);
    }
    launcher.launch();
    giveBack(surplus);
    return kept;
  }

  /** Gives back all that is queued, now and later. The answer completes when nothing runs. */
  CompletableFuture<Boolean> drain() {
    synchronized (this) {
      draining = true;
      noteIfDrained();
    }
    accept(List.of(), job -> loops.now());
    return drained;
  }

  /** Aborts what still runs, and gives its attempts back. */
  void abandon() {
    List<Run> left;
    synchronized (this) {
      left = List.copyOf(running);
    }
    for (Run run : left) {
      outcomes.release(run);
      run.abort();
    }
  }

  private void fillSlots(Moment now) {
    for (Run run = queues.startNext(now); run != null; run = queues.startNext(now)) {
      run.startedAt = clock.now();
      running.add(run);
      launcher.add(run);
      Optional.ofNullable(run.threadDeadline).ifPresent(this::watchBy);
    }
  }

  private void giveBackUnstarted(Run run, Duration wait) {
    if (wait.isZero()) {
      outcomes.release(run);
    } else {
      outcomes.defer(run, wait);
    }
    vacate(run);
  }

  private void attempt(Run run) {
    run.lease.refusal(clock.now()).ifPresent(write -> outcomes.settle(run, () -> write));
    // Since the claim its topic may have been paused, or this process frozen and the job taken
    // over.
    if (run.leaseEnd <= clock.latest() || settings.of(run.topic()).isPaused()) {
      outcomes.release(run);
    }
    if (run.isDecided()) {
      vacate(run);
      return;
    }
    listeners.started(run);
    run.timeLimit().ifPresent(limit -> setDeadline(run, limit));
    CompletionStage<Outcome> stage = run.call(spec.handler());
    // The slot is freed by the handler's answer, or by an abort that makes it pointless.
    AtomicBoolean threadHasLeft = new AtomicBoolean();
    Runnable free =
        () -> {
          vacate(run);
          if (threadHasLeft.get()) {
            launcher.launch();
          }
        };
    run.onAbort(free);
    stage.whenComplete(
        (outcome, failure) -> {
          Throwable thrown = failure instanceof CompletionException ? failure.getCause() : failure;
          // What a handler throws once it has been aborted is no news.
          boolean news = thrown != null && !run.isDecided();
          outcomes.record(run, outcome != null ? run.orChosen(outcome) : failed(thrown));
          free.run();
          if (news) {
            log.warn(() -> run.key() + " failed attempt " + run.attempts(), thrown);
          }
        });
    threadHasLeft.set(true);
  }

  private static Outcome failed(@Nullable Throwable thrown) {
    return Outcome.failed(
        thrown == null ? "the handler gave no outcome" : ErrorText.describe(thrown));
  }

  private synchronized void vacate(Run run) {
    if (!running.remove(run)) {
      return;
    }
    Moment now = loops.now();
    queues.ended(run, now);
    fillSlots(now);
    noteIfDrained();
    if (!onRoomAtHost.isEmpty()
        && (!queues.isFull(run.destination) || queues.roomInLine(run.destination, 0, now) > 0)) {
      Optional.ofNullable(onRoomAtHost.remove(run.destination)).ifPresent(Worker::tell);
    }
    if (!onRoom.isEmpty() && measureRoom(run.topic()).isPresent()) {
      noteRoom();
    }
  }

  private synchronized void noteRoom() {
    tell(onRoom);
  }

  private static void tell(Set<Runnable> waiting) {
    waiting.forEach(Runnable::run);
    waiting.clear();
  }

  private void noteIfDrained() {
    if (draining && running.isEmpty()) {
      drained.complete(true);
    }
  }

  /**
   * Starts the jobs that a rate has held, gives back those that have been queued too long, and
   * aborts those that have timed out.
   */
  private Duration watch() {
    List<ReadyQueues.Surplus> surplus;
    List<Run> overdue = new ArrayList<>();
    List<Run> threadless = new ArrayList<>();
    Moment next;
    synchronized (this) {
      Moment now = loops.now();
      surplus = queues.takeSurplus(now, false);
      fillSlots(now);
      noteRoom();
      next = queues.nextChange().orElse(now.plus(Loops.IDLE));
      for (Run run : running) {
        Moment threadDeadline = run.threadDeadline;
        Moment deadline = threadDeadline != null ? threadDeadline : run.deadline;
        if (deadline == null || (run.isDecided() && threadDeadline == null)) {
          continue;
        }
        if (deadline.isAfter(now)) {
          next = next.orSooner(deadline);
        } else {
          (threadDeadline != null ? threadless : overdue).add(run);
        }
      }
      nextWatch = next;
    }
    launcher.giveUpOn(threadless);
    launcher.launch();
    giveBack(surplus);
    overdue.forEach(this::timeOut);

    return loops.until(next);
  }

  /** From the handler's call: a job that has waited for its thread must not fail unseen. */
  private synchronized void setDeadline(Run run, Duration timeLimit) {
    Duration limit = timeLimit.plus(spec.delivers() ? DELIVERY_BACKSTOP : Duration.ZERO);
    run.deadline = loops.now().plus(Loops.shorter(limit, ofDays(36_500)));
    watchBy(run.deadline);
  }

  private void watchBy(Moment moment) {
    if (nextWatch.isAfter(moment)) {
      nextWatch = moment;
      watchdog.wake();
    }
  }

  private void timeOut(Run run) {
    String limit = Durations.format(run.timeLimit().orElseThrow());
    outcomes.record(run, Outcome.failed("timed out after " + limit));
    run.abort();
  }

  private void giveBack(List<ReadyQueues.Surplus> surplus) {
    for (ReadyQueues.Surplus each : surplus) {
      if (each.setAside()) {
        outcomes.setAside(each.run());
      } else {
        outcomes.release(each.run());
      }
    }
  }
}
