package io.delayq.internal.transition;

import io.delayq.handler.JobListener;
import io.delayq.handler.Start;
import io.delayq.internal.loop.StoreClock;
import io.delayq.internal.rules.JobView;
import io.delayq.internal.rules.Lateness;
import io.delayq.internal.rules.Transition;
import io.delayq.job.Job;
import io.delayq.store.Lane;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;

/** Tells the user's listeners what happens to jobs, and keeps their faults from the engine. */
public final class Listeners {
  private static final Logger LOG = System.getLogger(Listeners.class.getName());

  private final List<JobListener> listeners;
  private final StoreClock clock;

  private record Started(Instant at, Optional<Duration> lateness) implements Start {}

  public Listeners(List<JobListener> listeners, StoreClock clock) {
    this.listeners = listeners;
    this.clock = clock;
  }

  public void enqueued(Job job) {
    tell(JobListener::enqueued, job);
  }

  public void leaseLost(Job job) {
    tell(JobListener::leaseLost, job);
  }

  public void started(JobView job) {
    if (listeners.isEmpty()) {
      return;
    }
    long now = Math.max(job.now(), clock.now());
    Start start = new Started(Instant.ofEpochMilli(now), Lateness.of(job, now));
    tell((listener, same) -> listener.started(same, start), job);
  }

  /** A holder's step has been stored. Releases and extensions are not told. */
  void settled(Transition step) {
    if (listeners.isEmpty()) {
      return;
    }
    JobView job = step.after();
    if (step.job().followsATimeout()
        || job.progress().failures() > step.job().progress().failures()) {
      tell(JobListener::failed, job);
    }
    if (step.next().lane() == Lane.DONE) {
      tell(JobListener::done, job);
    } else if (step.next().lane() == Lane.DEAD) {
      tell(JobListener::dead, job);
    }
  }

  private void tell(BiConsumer<JobListener, Job> event, Job job) {
    for (JobListener listener : listeners) {
      try {
        event.accept(listener, job);
      } catch (RuntimeException | Error e) {
        LOG.log(Level.WARNING, "A listener failed on " + job, e);
      }
    }
  }
}
