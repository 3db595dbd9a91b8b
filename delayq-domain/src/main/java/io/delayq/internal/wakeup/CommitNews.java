package io.delayq.internal.wakeup;

import io.delayq.handler.JobListener;
import io.delayq.job.Job;
import io.delayq.store.TopicLane;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/**
 * Keeps what one call in a caller's transaction has to tell, until the caller says that it has
 * committed. {@link CommitReminders} is for callers who cannot say so.
 */
public final class CommitNews implements Notifier, JobListener {
  private final Notifier wakeups;
  private final Consumer<Job> listeners;
  private final List<Runnable> untold = new ArrayList<>();

  public CommitNews(Notifier wakeups, Consumer<Job> listeners) {
    this.wakeups = wakeups;
    this.listeners = listeners;
  }

  @Override
  public void enqueued(Job job) {
    untold.add(() -> listeners.accept(job));
  }

  @Override
  public void jobDue(TopicLane lane, long sortAt) {
    untold.add(() -> wakeups.jobDue(lane, sortAt));
  }

  @Override
  public void jobsEnded(String topic) {
    untold.add(() -> wakeups.jobsEnded(topic));
  }

  public void tell() {
    untold.forEach(Runnable::run);
  }
}
