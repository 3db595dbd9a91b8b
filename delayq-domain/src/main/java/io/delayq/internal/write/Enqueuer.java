package io.delayq.internal.write;

import static java.time.Duration.ofMillis;

import io.delayq.internal.debounce.Debouncer;
import io.delayq.internal.follow.Batches;
import io.delayq.internal.loop.GroupCommit;
import io.delayq.internal.loop.Loops;
import io.delayq.internal.loop.Moment;
import io.delayq.internal.loop.RetryLimits;
import io.delayq.internal.loop.StoreClock;
import io.delayq.internal.rules.Batch;
import io.delayq.internal.rules.IdGenerator;
import io.delayq.internal.rules.PreparedJob;
import io.delayq.internal.rules.Terms;
import io.delayq.job.Enqueued;
import io.delayq.job.EnqueuedBatch;
import io.delayq.job.Job;
import io.delayq.job.NewJob;
import io.delayq.store.StoreException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Enqueues by group commit, but for debounced jobs and the followers of batches. */
public final class Enqueuer {
  private static final int MAX_BACKLOG = 50_000;
  private static final Duration SHARED_READING = ofMillis(5);

  private final Debouncer debouncer;
  private final Batches batches;
  private final Loops loops;
  private final StoreClock clock;
  private final IdGenerator ids;
  private final long maxBacklogBytes;
  private final GroupCommit<PendingInsert> commit;
  private final SingleWrites singles;

  /** It writes through the parts that the editor does. */
  public Enqueuer(Editor editor, Loops loops, StoreClock clock, long maxBacklogBytes) {
    this.debouncer = editor.debouncer();
    this.batches = editor.batches();
    this.loops = loops;
    this.clock = clock;
    this.ids = editor.ids();
    this.maxBacklogBytes = maxBacklogBytes;
    this.commit =
        new GroupCommit<>(
            "enqueuer",
            loops,
            RetryLimits.FOR_CALLERS,
            batch -> PendingInsert.write(batch, editor.rows(), editor.transitions(), timeOf(batch)),
            () -> {});
    this.singles = new SingleWrites(loops);
  }

  /** Refuses what an enqueue would, or gives the job that it would store. */
  public Job check(NewJob job) {
    long now = clock.now();
    return new PreparedJob(job, now, ids).at(now, () -> 1);
  }

  public List<Job> check(List<NewJob> jobs, @Nullable NewJob then) {
    long now = clock.now();
    List<PreparedJob> prepared =
        then == null ? Batch.prepare(jobs, now, ids) : new Batch(jobs, then, now, ids).jobs();
    return prepared.stream().<Job>map(job -> job.at(now, () -> 1)).toList();
  }

  public CompletableFuture<Enqueued> enqueue(NewJob job, Terms terms) {
    return submit(List.of(new PreparedJob(job, clock.now(), ids)), true, terms).get(0);
  }

  public CompletableFuture<List<Enqueued>> enqueueAll(List<NewJob> jobs, Terms terms) {
    return enqueuePrepared(Batch.prepare(jobs, clock.now(), ids), terms);
  }

  public CompletableFuture<EnqueuedBatch> enqueueAll(List<NewJob> jobs, NewJob then, Terms terms) {
    Batch batch = new Batch(jobs, then, clock.now(), ids);
    return enqueuePrepared(batch.jobs(), terms)
        .thenCompose(
            answers ->
                singles
                    .submit(batch, batch.size(), () -> batches.storeFollower(batch, answers, terms))
                    .thenApply(follower -> new Batches.Answer(answers, follower)));
  }

  public CompletableFuture<List<Enqueued>> enqueuePrepared(List<PreparedJob> jobs, Terms terms) {
    List<CompletableFuture<Enqueued>> answers = submit(jobs, false, terms);
    return CompletableFuture.allOf(answers.toArray(CompletableFuture<?>[]::new))
        .thenApply(all -> answers.stream().map(CompletableFuture::join).toList());
  }

  public void close(Duration limit) {
    Moment deadline = loops.now().plus(limit);
    StoreException closed = new StoreException("DelayQ was closed before the job was stored");
    commit.close(limit, closed);
    singles.close(loops.until(deadline), closed);
  }

  /**
   * A crowd of callers shares a reading of the clock, which spares each write a round trip. A
   * group's order needs an exact one.
   */
  private PendingInsert.Time timeOf(List<PendingInsert> batch) {
    if (batch.size() == 1
        || !batch.get(0).cameAlone()
        || batch.stream().anyMatch(PendingInsert::hasGroup)) {
      return PendingInsert.Time.exactly(clock.read());
    }
    clock.refresh(SHARED_READING);
    return new PendingInsert.Time(clock.now(), clock.latest());
  }

  private List<CompletableFuture<Enqueued>> submit(
      List<PreparedJob> jobs, boolean alone, Terms terms) {
    if (!commit.isBelow(MAX_BACKLOG, maxBacklogBytes)
        || !singles.isBelow(MAX_BACKLOG, maxBacklogBytes)) {
      StoreException full = new StoreException("this node is full: the store is not keeping up");
      return Collections.nCopies(jobs.size(), CompletableFuture.failedFuture(full));
    }
    List<CompletableFuture<Enqueued>> answers = new ArrayList<>(jobs.size());
    List<PendingInsert> inserts = new ArrayList<>(jobs.size());
    for (PreparedJob job : jobs) {
      if (job.isDebounced()) {
        // A call that will be refused must not absorb one that would not be.
        Object key = List.of(job.key(), terms.scope());
        answers.add(singles.submit(key, job.size(), () -> debouncer.store(job, terms)));
      } else {
        PendingInsert insert = new PendingInsert(job, alone);
        inserts.add(insert);
        answers.add(insert.answer);
      }
    }
    commit.submit(inserts);
    return answers;
  }
}
