package io.delayq.spring.internal.test;

import io.delayq.DelayQ;
import io.delayq.handler.JobListener;
import io.delayq.job.Body;
import io.delayq.job.Job;
import io.delayq.job.JobQuery;
import io.delayq.spring.Payloads;
import io.delayq.spring.internal.enqueue.CommitActions;
import io.delayq.spring.test.TestJobs;
import io.delayq.topic.Topics;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Supplier;

/** Listens to the node for what is enqueued. */
final class RecordedJobs implements TestJobs, JobListener {
  private final Queue<Job> heard = new ConcurrentLinkedQueue<>();
  private final SteppedDriver driver;
  private final Supplier<DelayQ> delayq;
  private final Supplier<Payloads> payloads;

  RecordedJobs(SteppedDriver driver, Supplier<DelayQ> delayq, Supplier<Payloads> payloads) {
    this.driver = driver;
    this.delayq = delayq;
    this.payloads = payloads;
  }

  @Override
  public void enqueued(Job job) {
    heard.add(job);
  }

  /** A handler that runs in the test's own transaction may have enqueued there. */
  @Override
  public void done(Job job) {
    CommitActions.runEarly();
  }

  @Override
  public List<Job> enqueued(String topic) {
    CommitActions.runEarly();
    Map<String, Job> byId = new LinkedHashMap<>();
    heard.stream().filter(job -> job.topic().equals(topic)).forEach(job -> byId.put(job.id(), job));
    return byId.values().stream()
        .map(job -> delayq.get().find(topic, job.id()).orElse(job))
        .toList();
  }

  @Override
  public void advance(Duration duration) {
    CommitActions.runEarly();
    driver.advance(duration);
  }

  @Override
  public Instant now() {
    return driver.clock.instant();
  }

  @Override
  public <T> List<T> payloads(String topic, Class<T> type) {
    return enqueued(topic).stream()
        .map(job -> type.cast(payloads.get().read(job.body(), type)))
        .toList();
  }

  @Override
  public Job assertEnqueued(String topic, Object payload) {
    Body wanted = payloads.get().write(payload);
    List<Job> jobs = enqueued(topic);
    return jobs.stream()
        .filter(job -> job.body().shared().equals(wanted.shared()))
        .findFirst()
        .orElseThrow(() -> failure("a job with " + wanted.asText(), topic, jobs));
  }

  @Override
  public void assertNothingEnqueued(String topic) {
    List<Job> jobs = enqueued(topic);
    if (!jobs.isEmpty()) {
      throw failure("no job", topic, jobs);
    }
  }

  void eraseAll() {
    Topics topics = delayq.get().topics();
    topics.list().forEach(topic -> topics.purgeAll(JobQuery.on(topic.name())));
    heard.clear();
  }

  private static AssertionError failure(String expected, String topic, List<Job> found) {
    return new AssertionError(
        "Expected %s on the topic \"%s\", but its jobs have the bodies %s"
            .formatted(expected, topic, found.stream().map(Job::bodyAsText).toList()));
  }
}
