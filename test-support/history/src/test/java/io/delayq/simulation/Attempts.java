package io.delayq.simulation;

import static java.time.Duration.ofMillis;

import io.delayq.handler.JobListener;
import io.delayq.handler.Outcome;
import io.delayq.history.Change;
import io.delayq.history.Name;
import io.delayq.history.Run;
import io.delayq.job.Edit;
import io.delayq.job.Job;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Records each start, chooses how it ends, and hears which outcomes DelayQ has taken. */
final class Attempts implements JobListener {
  static final String SCHEDULED = "scheduled";

  private final World world;
  private final Database database;
  private final Hosts hosts;
  Consumer<Name> onStart = name -> {};
  private final List<Run> runs = new ArrayList<>();

  /** A start, and what its worker is going to say. */
  record Planned(Run run, Run.Ending ending, Outcome outcome) {
    Outcome report() {
      run.report(ending);
      return outcome;
    }
  }

  Attempts(World world, Database database, Hosts hosts) {
    this.hosts = hosts;
    this.world = world;
    this.database = database;
  }

  /** It is also how the history learns of a follower, which no producer has sent. */
  String tagOf(Job job) {
    if (Chains.isFollower(job)) {
      return Chains.note(job, world.history.followers());
    }
    return job.bodyAsText().equals(SCHEDULED) ? job.id() : job.bodyAsText();
  }

  Planned begin(Job job, String holder, Wire.Grant grant) {
    long storeTime = Math.max(grant.storeTime(), database.millis());
    Run.Seen seen =
        new Run.Seen(
            tagOf(job), new Name(job.topic(), job.id()), job.attempts(), holder, storeTime);
    // No node can know that a step of the store's clock has ended its lease.
    Run run =
        world.history.start(
            seen, database.wasSteppedSince(grant.moment()) ? grant.moment() : world.nanos());
    runs.add(run);
    if (Chains.isFollower(job)) {
      Chains.noteCounts(job, world.history.followers());
    } else {
      onStart.accept(seen.name());
    }
    Hosts.of(job).ifPresent(run::calls);
    if (hosts.isDownFor(job)) {
      return plan(run, Run.Ending.FAILED, Outcome.failed("unavailable"), 503);
    }
    int lot = world.dice.between(1, 100);
    if (lot <= 15) {
      return plan(run, Run.Ending.FAILED, Outcome.failed("no"));
    } else if (lot <= 18) {
      return plan(run, Run.Ending.FAILED_FOR_GOOD, Outcome.failedForGood("never"));
    } else if (lot <= 25) {
      return plan(run, Run.Ending.GIVEN_BACK, Outcome.snoozed(world.dice.upTo(ofMillis(500))));
    }
    return plan(run, Run.Ending.DONE, Outcome.done());
  }

  /** The reply goes into the job's history, where it shows whose outcome was taken. */
  private Planned plan(Run run, Run.Ending ending, Outcome outcome) {
    return plan(run, ending, outcome, 200);
  }

  private Planned plan(Run run, Run.Ending ending, Outcome outcome, int status) {
    return new Planned(run, ending, outcome.withReply(status, String.valueOf(runs.size() - 1)));
  }

  /** Records which job a change has found, and how far that had come. */
  void note(Change change, Edit edit) {
    if (edit.applied()) {
      Job job = edit.job().orElseThrow();
      change.applied(tagOf(job), job.attempts(), edit.wasRunning());
    } else {
      change.refused();
    }
  }

  void noteOutcomesOf(Job job) {
    job.history()
        .forEach(
            attempt ->
                attempt.reply().ifPresent(number -> runs.get(Integer.parseInt(number)).accepted()));
  }

  @Override
  public void done(Job job) {
    noteOutcomesOf(job);
  }

  @Override
  public void failed(Job job) {
    noteOutcomesOf(job);
  }
}
