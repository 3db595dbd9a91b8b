package io.delayq.internal.template;

import io.delayq.input.InvalidInputException;
import io.delayq.job.NewJob;
import java.util.List;

/** The rules for a job that is kept to make others from. */
public final class Templates {
  private Templates() {}

  /** Checks a topic's follower, which is made again and again, as a job's own is checked. */
  public static NewJob requireReusableFollower(NewJob onDead) {
    requireNoFollowerIds("", NewJob.on(onDead.topic()).onDead(onDead));
    return onDead;
  }

  /**
   * Refuses an id in any follower of a job that is made many times: only the first would get it.
   */
  public static void requireNoFollowerIds(String prefix, NewJob job) {
    job.then().ifPresent(follower -> requireNoId(prefix + "then.", follower));
    job.onDead().ifPresent(follower -> requireNoId(prefix + "onDead.", follower));
  }

  private static void requireNoId(String prefix, NewJob follower) {
    if (follower.id().isPresent()) {
      throw new InvalidInputException(
          prefix + "id", "cannot be the same for every job that is made from it; leave it out");
    }
    requireNoFollowerIds(prefix, follower);
  }

  /** A schedule's job, for another topic. Its followers keep theirs. */
  public static NewJob movedTo(String topic, NewJob job) {
    NewJob moved =
        NewJob.on(topic).headers(job.headers()).body(job.body()).priority(job.priority());
    moved = job.group().map(moved::group).orElse(moved);
    moved = job.delivery().map(moved::delivery).orElse(moved);
    moved = job.timeout().map(moved::timeout).orElse(moved);
    moved = job.retry().map(moved::retry).orElse(moved);
    moved = job.spread().map(moved::spread).orElse(moved);
    moved = job.window().map(moved::window).orElse(moved);
    moved = job.then().map(moved::then).orElse(moved);
    return job.onDead().map(moved::onDead).orElse(moved);
  }

  /** All that a follower says, as a value that can be compared. */
  public static List<Object> partsOf(NewJob job) {
    return List.of(
        job.topic(),
        job.id(),
        job.group(),
        job.delay(),
        job.delivery(),
        job.headers(),
        job.body(),
        job.timeout(),
        job.priority(),
        job.retry(),
        job.spread(),
        job.window(),
        job.then().map(Templates::partsOf),
        job.onDead().map(Templates::partsOf));
  }
}
