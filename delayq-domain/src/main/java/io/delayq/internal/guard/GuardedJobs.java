package io.delayq.internal.guard;

import io.delayq.internal.claim.WaitReasons;
import io.delayq.internal.query.Listing;
import io.delayq.internal.text.Ids;
import io.delayq.internal.text.Times;
import io.delayq.internal.write.Editor;
import io.delayq.job.Edit;
import io.delayq.job.Job;
import io.delayq.job.JobEdits;
import io.delayq.job.JobPage;
import io.delayq.job.JobQuery;
import io.delayq.job.JobState;
import io.delayq.store.JobKey;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.LongUnaryOperator;

/** One caller's reads and edits of single jobs, and its lists. */
public record GuardedJobs(
    Guard guard, Editor editor, Listing listing, WaitReasons reasons, Cursors cursors)
    implements JobEdits {
  public GuardedJobs ifState(JobState state) {
    return new GuardedJobs(
        new Guard(guard.terms().ifState(state), guard.audit()), editor, listing, reasons, cursors);
  }

  public Optional<Job> find(String topic, String id) {
    return guard.shown().job(editor.find(guard.key(topic, id)).map(reasons::explain));
  }

  public List<Job> findAll(String id) {
    return listing.on(guard.terms()).withId(Ids.require("id", id)).stream()
        .map(guard.shown()::job)
        .toList();
  }

  public JobPage list(JobQuery query) {
    guard.topic(query.topic());
    boolean hidden = guard.scope().groups().isPresent();
    JobQuery asked =
        query.after().filter(any -> hidden).map(cursors::reveal).map(query::after).orElse(query);
    JobPage page = listing.on(guard.terms()).list(asked);
    return new Listing.Page(
        page.jobs().stream().map(guard.shown()::job).toList(),
        hidden ? page.next().map(cursors::hide) : page.next());
  }

  @Override
  public Edit cancel(String topic, String id) {
    return guard.shown().edit(editor.cancel(guard.key(topic, id), guard.terms()));
  }

  @Override
  public Edit move(String topic, String id, Instant runAt) {
    long millis = Times.requireInstant("runAt", runAt).toEpochMilli();
    return move(guard.key(topic, id), now -> millis);
  }

  @Override
  public Edit move(String topic, String id, Duration delay) {
    Duration checked = Times.requireDuration("delay", delay);
    return move(guard.key(topic, id), now -> Times.requireAfter(now, checked));
  }

  private Edit move(JobKey key, LongUnaryOperator runAtFromNow) {
    return guard.shown().edit(editor.move(key, guard.terms(), runAtFromNow));
  }

  @Override
  public Edit retry(String topic, String id) {
    return guard.shown().edit(editor.retry(guard.key(topic, id), guard.terms()));
  }

  @Override
  public Edit delete(String topic, String id) {
    return guard.shown().edit(editor.delete(guard.key(topic, id), guard.terms()));
  }
}
