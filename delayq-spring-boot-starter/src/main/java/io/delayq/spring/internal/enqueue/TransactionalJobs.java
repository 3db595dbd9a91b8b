package io.delayq.spring.internal.enqueue;

import io.delayq.job.Edit;
import io.delayq.job.Enqueued;
import io.delayq.job.EnqueuedBatch;
import io.delayq.job.NewJob;
import io.delayq.job.Producer;
import io.delayq.spring.Jobs;
import io.delayq.spring.Payloads;
import io.delayq.spring.internal.monitor.Tracing;
import java.util.List;
import java.util.function.Supplier;

/** Hands each call, with its trace, to the producer for the current transaction. */
class TransactionalJobs implements Jobs {
  private final Supplier<Producer> current;
  private final Payloads payloads;
  private final Tracing tracing;

  TransactionalJobs(Supplier<Producer> current, Payloads payloads, Tracing tracing) {
    this.current = current;
    this.payloads = payloads;
    this.tracing = tracing;
  }

  @Override
  public NewJob job(String topic, Object payload) {
    return NewJob.on(topic).body(payloads.write(payload));
  }

  @Override
  public Enqueued enqueue(NewJob job) {
    return tracing.enqueuing(job.topic(), traced -> current.get().enqueue(traced.apply(job)));
  }

  @Override
  public List<Enqueued> enqueueAll(List<NewJob> jobs) {
    return jobs.isEmpty()
        ? List.of()
        : tracing.enqueuing(
            jobs.get(0).topic(),
            traced -> current.get().enqueueAll(jobs.stream().map(traced).toList()));
  }

  @Override
  public EnqueuedBatch enqueueAll(List<NewJob> jobs, NewJob then) {
    return tracing.enqueuing(
        then.topic(),
        traced -> current.get().enqueueAll(jobs.stream().map(traced).toList(), traced.apply(then)));
  }

  @Override
  public Enqueued replace(NewJob job) {
    return tracing.enqueuing(job.topic(), traced -> current.get().replace(traced.apply(job)));
  }

  @Override
  public Edit cancel(String topic, String id) {
    return current.get().cancel(topic, id);
  }
}
