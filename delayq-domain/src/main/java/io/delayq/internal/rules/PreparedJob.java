package io.delayq.internal.rules;

import io.delayq.internal.codec.Envelope;
import io.delayq.internal.codec.Links;
import io.delayq.internal.text.Ids;
import io.delayq.internal.text.Times;
import io.delayq.job.Debounce;
import io.delayq.job.Job;
import io.delayq.job.NewJob;
import io.delayq.store.Bytes;
import io.delayq.store.JobKey;
import io.delayq.store.Status;
import io.delayq.store.StoredJob;
import java.time.Instant;
import java.util.UUID;
import java.util.function.LongSupplier;
import java.util.function.UnaryOperator;

/** A job on its way into the store. All that is random about it is settled before any write. */
public final class PreparedJob {
  private final NewJob job;
  private final JobKey key;
  private final Envelope envelope;
  private final Bytes encoded;
  private final long revision;

  /**
   * Refuses a job whose fields do not go together, or whose delay is out of range from about now.
   */
  public PreparedJob(NewJob job, long now, IdGenerator ids) {
    this(checked(job, now), ids.uuid(now), false, ids);
  }

  public static PreparedJob ofSchedule(NewJob job, long now, IdGenerator ids) {
    return new PreparedJob(job, ids.uuid(now), true, ids);
  }

  /** One whose incarnation is given, and is also its id unless it has one. */
  static PreparedJob as(UUID incarnation, NewJob job, IdGenerator ids) {
    return new PreparedJob(job, incarnation, false, ids);
  }

  private PreparedJob(NewJob job, UUID incarnation, boolean scheduled, IdGenerator ids) {
    this.job = job;
    this.key = new JobKey(job.topic(), job.id().map(Ids::encode).orElseGet(incarnation::toString));
    this.envelope = Envelope.of(job, incarnation, !scheduled && ScheduledJobs.hasTheirId(key), 0);
    this.encoded = envelope.encode();
    this.revision = ids.revision();
  }

  private PreparedJob(PreparedJob other, Envelope envelope) {
    this.job = other.job;
    this.key = other.key;
    this.envelope = envelope;
    this.encoded = envelope.encode();
    this.revision = other.revision;
  }

  private static NewJob checked(NewJob job, long now) {
    Times.requireAfter(now, job.delay());
    job.debounce().ifPresent(debounce -> Debouncing.check(job, debounce));
    Following.check(job);
    return job;
  }

  PreparedJob linked(UnaryOperator<Links> change) {
    return new PreparedJob(this, envelope.linked(change));
  }

  public JobKey key() {
    return key;
  }

  public long size() {
    return (long) encoded.size() + job.body().size();
  }

  public boolean hasGeneratedId() {
    return job.id().isEmpty();
  }

  public boolean hasDelay() {
    return !job.delay().isZero();
  }

  public boolean isDebounced() {
    return job.debounce().isPresent();
  }

  public boolean hasGroup() {
    return job.group().isPresent();
  }

  /**
   * The job, if it is stored at this time.
   *
   * @param sequence asked only for a job of a group
   */
  public JobView at(long now, LongSupplier sequence) {
    return hasGroup()
        ? at(now, envelope.accepted(sequence.getAsLong(), 0), Times.LAST)
        : at(now, envelope, encoded, Times.LAST);
  }

  /** The same for a replace, which outdates the debounced call with this sequence, unless zero. */
  public JobView at(long now, LongSupplier sequence, long least) {
    return least == 0
        ? at(now, sequence)
        : at(
            now,
            envelope.replacingCalls(Math.max(least, hasGroup() ? sequence.getAsLong() : 0)),
            Times.LAST);
  }

  /** The same for a debounced job, which has absorbed the calls since {@code firstCallAt}. */
  public JobView debouncedAt(long now, long sequence, long firstCallAt) {
    long latest =
        job.debounce()
            .flatMap(Debounce::maxWait)
            .map(longest -> Times.saturatedAfter(firstCallAt, longest))
            .orElse(Times.LAST);
    return at(now, envelope.accepted(sequence, firstCallAt), latest);
  }

  private JobView at(long now, Envelope accepted, long latest) {
    return at(now, accepted, accepted.encode(), latest);
  }

  private JobView at(long now, Envelope accepted, Bytes bytes, long latest) {
    long asked =
        job.runAt().map(Instant::toEpochMilli).orElse(Times.saturatedAfter(now, job.delay()));
    long runAt = Math.min(latest, Spread.after(asked, key, envelope));
    Status status =
        new Status(
            Lanes.waiting(envelope),
            Parking.placeOf(envelope, runAt),
            runAt,
            runAt,
            0,
            revision,
            Bytes.EMPTY);
    return new JobView(new StoredJob(key, status, now, bytes, job.body().shared()), now, accepted);
  }

  /** As the store has it, from whichever try, with the body that was not read. */
  public JobView asFound(JobView found) {
    StoredJob row = found.stored();
    return JobView.of(
        new StoredJob(key, row.status(), row.createdAt(), row.envelope(), job.body().shared()),
        found.now());
  }

  /** Whether a job found in the store is this one, from a write whose reply was lost. */
  public boolean is(Job found) {
    return found.incarnation().equals(envelope.incarnation());
  }
}
