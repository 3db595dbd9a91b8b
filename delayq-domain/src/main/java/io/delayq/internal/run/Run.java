package io.delayq.internal.run;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.delayq.handler.AsyncHandler;
import io.delayq.handler.Outcome;
import io.delayq.handler.RunningJob;
import io.delayq.internal.loop.Moment;
import io.delayq.internal.rules.JobView;
import io.delayq.internal.rules.Lease;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** One lease on this node, from its claim until its last write. It is what the handler sees. */
final class Run extends JobView implements RunningJob {
  private static final Logger LOG = System.getLogger(Run.class.getName());

  /** Where its claim found the job. */
  enum Origin {
    LANE,
    /** In its lane, while earlier jobs for its host wait in a line. */
    BEHIND_A_LINE,
    /** In its host's line. */
    LINE
  }

  final Lease lease;
  final String destination;

  /** Completes once the lease is over in the store: written back, or found to be superseded. */
  final CompletableFuture<Boolean> over = new CompletableFuture<>();

  // Guarded by the worker.
  Origin origin = Origin.LANE;
  long startedAt;
  @Nullable Moment deadline;

  /** When it may be queued, then when it was, and at last when it got its slot. */
  Moment since = new Moment(0);

  /** By when it must get a thread, while it has a slot and none. */
  volatile @Nullable Moment threadDeadline;

  /** When the lease ends in the store, unless it is renewed. */
  volatile long leaseEnd;

  private final @Nullable Duration timeLimit;
  private final AtomicBoolean decided = new AtomicBoolean();
  private final List<Runnable> abortActions = new ArrayList<>(1);
  private volatile @Nullable Outcome chosen;
  private boolean aborted;
  private @Nullable Thread thread;

  Run(Lease lease) {
    super(lease.job());
    this.lease = lease;
    this.leaseEnd = lease.end();
    this.destination = host();
    this.timeLimit = lease.timeLimit().orElse(null);
  }

  static CompletableFuture<?> allOver(List<Run> runs) {
    return CompletableFuture.allOf(
        runs.stream().map(run -> run.over).toArray(CompletableFuture<?>[]::new));
  }

  /** Handler, time-out, revocation and shutdown race to end a run. Only the first gets true. */
  boolean decide() {
    return decided.compareAndSet(false, true);
  }

  boolean isDecided() {
    return decided.get();
  }

  /** Calls the handler on this thread, which an abort interrupts until the call has returned. */
  CompletionStage<Outcome> call(AsyncHandler handler) {
    synchronized (abortActions) {
      if (aborted) {
        return new CompletableFuture<>();
      }
      thread = Thread.currentThread();
    }
    try {
      return requireNonNull(handler.handle(this), "the handler returned null");
    } catch (Throwable failure) {
      return CompletableFuture.failedFuture(failure);
    } finally {
      synchronized (abortActions) {
        thread = null;
      }
      // An interrupt meant for this job must not reach the thread's next one.
      Thread.interrupted();
    }
  }

  /** The lease is void, so there is nothing to write. */
  void revoke() {
    if (decide()) {
      over.complete(true);
      abort();
    }
  }

  void abort() {
    List<Runnable> actions;
    synchronized (abortActions) {
      aborted = true;
      if (thread != null && !thread.equals(Thread.currentThread())) {
        thread.interrupt();
      }
      actions = List.copyOf(abortActions);
      abortActions.clear();
    }
    for (Runnable action : actions) {
      try {
        action.run();
      } catch (RuntimeException e) {
        LOG.log(Level.WARNING, "An abort action of " + key() + " failed", e);
      }
    }
  }

  /** What the handler chose on the way counts in place of a plain "done". */
  Outcome orChosen(Outcome returned) {
    return returned.kind() == Outcome.Kind.DONE ? requireNonNullElse(chosen, returned) : returned;
  }

  @Override
  public void snooze(Duration wait) {
    chosen = Outcome.snoozed(wait);
  }

  @Override
  public void result(String result) {
    chosen = Outcome.done(result);
  }

  @Override
  public void failForGood(String error) {
    chosen = Outcome.failedForGood(error);
  }

  @Override
  public Optional<Duration> timeLimit() {
    return Optional.ofNullable(timeLimit);
  }

  @Override
  public boolean isAborted() {
    synchronized (abortActions) {
      return aborted;
    }
  }

  @Override
  public void onAbort(Runnable action) {
    synchronized (abortActions) {
      if (!aborted) {
        abortActions.add(action);
        return;
      }
    }
    action.run();
  }
}
