package io.delayq.api.internal.metrics;

import io.delayq.handler.JobListener;
import io.delayq.handler.Start;
import io.delayq.job.Attempt;
import io.delayq.job.Job;
import java.util.List;

/** Enters what happens to jobs in their topics' meters, and in the current step. */
record JobCounter(TopicMeters topics, RecentSteps recent) implements JobListener {
  @Override
  public void enqueued(Job job) {
    topics.of(job.topic()).enqueued().increment();
    stepOf(job).enqueued.increment();
  }

  @Override
  public void started(Job job, Start start) {
    start
        .lateness()
        .ifPresent(
            lateness -> {
              topics.of(job.topic()).lateness().observe(Histograms.seconds(lateness));
              stepOf(job).lateness.add(lateness);
            });
  }

  @Override
  public void leaseLost(Job job) {
    topics.of(job.topic()).leasesLost().increment();
  }

  @Override
  public void done(Job job) {
    observeRunTime(job);
    topics.of(job.topic()).done().increment();
    stepOf(job).done.increment();
  }

  @Override
  public void failed(Job job) {
    observeRunTime(job);
    topics.of(job.topic()).failed().increment();
    stepOf(job).failed.increment();
  }

  @Override
  public void dead(Job job) {
    topics.of(job.topic()).dead().increment();
  }

  private RecentSteps.Tally stepOf(Job job) {
    return recent.current(topics.of(job.topic()).label());
  }

  private void observeRunTime(Job job) {
    List<Attempt> history = job.history();
    if (!history.isEmpty()) {
      history
          .get(history.size() - 1)
          .duration()
          .ifPresent(took -> topics.of(job.topic()).runTime().observe(Histograms.seconds(took)));
    }
  }
}
