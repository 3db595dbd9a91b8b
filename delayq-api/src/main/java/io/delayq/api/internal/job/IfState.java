package io.delayq.api.internal.job;

import io.delayq.DelayQ;
import io.delayq.api.internal.http.Problem;
import io.delayq.api.internal.json.Words;
import io.delayq.api.internal.routing.Call;
import io.delayq.internal.text.Texts;
import io.delayq.internal.write.Edited;
import io.delayq.job.Edit;
import io.delayq.job.Job;
import io.delayq.job.JobEdits;
import io.delayq.job.JobState;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;

/** The query parameter that confines an edit to a job in one state. */
final class IfState {
  private static final String NAME = "ifState";

  private IfState() {}

  static JobEdits editsOf(Call call) {
    return of(call).map(call.delayq()::ifState).orElseGet(() -> new InAnyState(call.delayq()));
  }

  /** Takes the job that an edit has left alone. */
  static void requireMet(Call call, Job job) {
    Optional<JobState> missed = of(call).filter(state -> state != job.state());
    if (missed.isPresent()) {
      throw new Problem(
          Problem.Code.STATE_CHANGED,
          "job %s is %s, and ifState asks for %s"
              .formatted(Texts.quote(job.id()), Words.of(job.state()), Words.of(missed.get())));
    }
  }

  private static Optional<JobState> of(Call call) {
    return call.query().optional(NAME).map(text -> Words.choice(NAME, text, JobState.values()));
  }

  private record InAnyState(DelayQ delayq) implements JobEdits {
    @Override
    public Edit cancel(String topic, String id) {
      return delayq.cancel(topic, id);
    }

    @Override
    public Edit move(String topic, String id, Instant runAt) {
      return delayq.move(topic, id, runAt);
    }

    @Override
    public Edit move(String topic, String id, Duration delay) {
      return delayq.move(topic, id, delay);
    }

    @Override
    public Edit retry(String topic, String id) {
      return delayq.retry(topic, id);
    }

    @Override
    public Edit delete(String topic, String id) {
      return new Edited(delayq.delete(topic, id), Optional.empty(), false);
    }
  }
}
