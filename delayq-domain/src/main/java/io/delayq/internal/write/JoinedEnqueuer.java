package io.delayq.internal.write;

import io.delayq.internal.follow.Batches;
import io.delayq.internal.rules.Batch;
import io.delayq.internal.rules.PreparedJob;
import io.delayq.internal.rules.Terms;
import io.delayq.job.Enqueued;
import io.delayq.job.EnqueuedBatch;
import io.delayq.job.NewJob;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;

/**
 * Enqueues within a caller's transaction, whose jobs cannot join the {@link Enqueuer}'s commits.
 */
public final class JoinedEnqueuer {
  private final Editor editor;
  private final Terms terms;
  private final long aboutNow;

  public JoinedEnqueuer(Editor editor, Terms terms, long aboutNow) {
    this.terms = terms;
    this.editor = editor;
    this.aboutNow = aboutNow;
  }

  public Enqueued enqueue(NewJob job) {
    return store(List.of(new PreparedJob(job, aboutNow, editor.ids())), true).get(0);
  }

  public List<Enqueued> enqueueAll(List<NewJob> jobs) {
    return store(Batch.prepare(jobs, aboutNow, editor.ids()), false);
  }

  public EnqueuedBatch enqueueAll(List<NewJob> jobs, NewJob then) {
    Batch batch = new Batch(jobs, then, aboutNow, editor.ids());
    List<Enqueued> answers = store(batch.jobs(), false);
    return new Batches.Answer(answers, editor.batches().storeFollower(batch, answers, terms));
  }

  private List<Enqueued> store(List<PreparedJob> jobs, boolean alone) {
    List<PendingInsert> inserts =
        jobs.stream()
            .filter(job -> !job.isDebounced())
            .map(job -> new PendingInsert(job, alone))
            .toList();
    editor.retrier().untilTrue(() -> inserts.isEmpty() || insert(inserts));
    Iterator<PendingInsert> inserted = inserts.iterator();
    List<Enqueued> answers = new ArrayList<>();
    for (PreparedJob job : jobs) {
      answers.add(
          job.isDebounced() ? editor.debouncer().store(job, terms) : inserted.next().answer.join());
    }
    return List.copyOf(answers);
  }

  private boolean insert(List<PendingInsert> inserts) {
    PendingInsert.Time now = PendingInsert.Time.exactly(editor.rows().now());
    return PendingInsert.write(inserts, editor.rows(), editor.transitions(), now).isEmpty();
  }
}
