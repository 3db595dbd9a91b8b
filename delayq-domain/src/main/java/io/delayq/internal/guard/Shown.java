package io.delayq.internal.guard;

import io.delayq.internal.codec.EndedAttempt;
import io.delayq.internal.follow.Batches;
import io.delayq.internal.rules.Receipt;
import io.delayq.internal.rules.Terms;
import io.delayq.internal.write.Edited;
import io.delayq.job.Body;
import io.delayq.job.Delivery;
import io.delayq.job.Edit;
import io.delayq.job.Enqueued;
import io.delayq.job.EnqueuedBatch;
import io.delayq.job.Job;
import io.delayq.job.NewJob;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.function.BiFunction;
import java.util.regex.Pattern;

/**
 * Leaves out of an answer what its caller may not see. A caller who may see all gets it as it is.
 */
public record Shown(Terms terms) {
  private static final Pattern QUERY = Pattern.compile("\\?\\S+");

  private static final Enqueued TAKEN =
      new Enqueued() {
        @Override
        public Job job() {
          throw Guard.outside("the job that has this id");
        }

        @Override
        public boolean created() {
          return false;
        }

        @Override
        public boolean isOutOfScope() {
          return true;
        }
      };

  public Optional<Job> job(Optional<? extends Job> found) {
    return found.filter(terms::see).map(this::job);
  }

  public Job job(Job job) {
    return terms.scope().isEverything() ? job : new ShownJob(job, this);
  }

  public Enqueued enqueued(Enqueued answer) {
    if (terms.scope().isEverything()) {
      return answer;
    }
    return terms.see(answer.job()) ? new Receipt(job(answer.job()), answer.created()) : TAKEN;
  }

  public List<Enqueued> enqueued(List<Enqueued> answers) {
    return terms.scope().isEverything() ? answers : answers.stream().map(this::enqueued).toList();
  }

  public EnqueuedBatch batch(EnqueuedBatch answer) {
    return new Batches.Answer(enqueued(answer.jobs()), enqueued(answer.then()));
  }

  public Edit edit(Edit answer) {
    return new Edited(answer.applied(), job(answer.job()), answer.wasRunning());
  }

  /**
   * The same answer through a filter. Cancelling this cancels that, and fails if it is too late.
   */
  public <T> CompletableFuture<T> later(
      CompletableFuture<T> answer, BiFunction<Shown, T, T> filter) {
    if (terms.scope().isEverything()) {
      return answer;
    }
    CompletableFuture<T> shown =
        new CompletableFuture<>() {
          @Override
          public boolean cancel(boolean interrupt) {
            return answer.cancel(interrupt);
          }
        };
    CompletionStage<T> stage = answer;
    stage.whenComplete(
        (value, failure) -> {
          if (failure != null) {
            shown.completeExceptionally(failure);
          } else {
            shown.complete(filter.apply(this, value));
          }
        });
    return shown;
  }

  /** Whether all the jobs that a template leads to would be the caller's. */
  boolean sees(NewJob job) {
    return terms.scope().hasTopic(job.topic())
        && terms.scope().hasGroup(job.group().orElse(null))
        && job.then().map(this::sees).orElse(true)
        && job.onDead().map(this::sees).orElse(true);
  }

  Optional<NewJob> follower(Optional<NewJob> template) {
    return template.filter(this::sees).map(this::template);
  }

  NewJob template(NewJob job) {
    if (showsBodies()) {
      return job;
    }
    NewJob shown = job.body(Body.none()).headers(Map.of());
    shown = job.delivery().map(this::delivery).map(shown::delivery).orElse(shown);
    shown = job.then().map(this::template).map(shown::then).orElse(shown);
    return job.onDead().map(this::template).map(shown::onDead).orElse(shown);
  }

  Delivery delivery(Delivery call) {
    if (showsBodies()) {
      return call;
    }
    Delivery shown =
        Delivery.to(call.url().toString().split("[?#]", 2)[0])
            .method(call.method())
            .passrule(call.passrule());
    return call.signingKey().map(shown::signingKey).orElse(shown);
  }

  /** An error may name a URL, or quote the reply that failed a passrule. */
  String error(String text) {
    if (showsBodies()) {
      return text;
    }
    return text.startsWith(EndedAttempt.PASSRULE_NOT_MET)
        ? EndedAttempt.PASSRULE_NOT_MET
        : QUERY.matcher(text).replaceAll("");
  }

  boolean showsBodies() {
    return terms.scope().showsBodies();
  }
}
