package io.delayq.simulation;

import static java.time.Duration.ofMillis;

import io.delayq.DelayQ;
import io.delayq.history.Batch;
import io.delayq.history.Follower;
import io.delayq.history.Followers;
import io.delayq.history.Name;
import io.delayq.history.Send;
import io.delayq.job.Job;
import io.delayq.job.NewJob;
import java.time.Duration;
import java.util.Optional;

/** Draws followers for jobs, topics and batches, and knows the jobs that are made from them. */
record Chains(World world, Scenario scenario, Grouping grouping) {
  private static final String LABEL = "Follower";
  private static final int DEEPEST = 3;

  /** A follower, for DelayQ and for the history. */
  record Link(NewJob job, Follower record) {}

  /** Before any other node has started. */
  void setUp(DelayQ delayq) {
    for (Topic topic : scenario.topics()) {
      if (scenario.has(Scenario.Feature.FOLLOWERS) && world.dice.percent(50)) {
        Link alarm = anyLink(2);
        delayq.topics().configure(topic.name(), settings -> settings.onDead(alarm.job));
        world.history.followers().onDead(topic.name(), alarm.record);
      }
    }
  }

  NewJob addTo(NewJob job, Send record) {
    Optional<Link> then = perhaps(1);
    Optional<Link> onDead = perhaps(1);
    record.followedBy(recordOf(then), recordOf(onDead));
    return linked(job, then, onDead);
  }

  Link anyLink(int depth) {
    String topic = world.dice.oneOf(scenario.topics()).name();
    Duration delay = ofMillis(world.dice.percent(50) ? 0 : world.dice.between(1, 1500));
    Optional<String> group = grouping.groupFor(topic);
    Optional<Link> then = perhaps(depth + 1);
    Optional<Link> onDead = perhaps(depth + 1);
    Follower record =
        world
            .history
            .followers()
            .describe(delay, group.orElse(null), recordOf(then), recordOf(onDead));
    NewJob job = Drafts.anyJob(world, scenario, topic).after(delay).header(LABEL, record.label());
    return new Link(linked(group.map(job::group).orElse(job), then, onDead), record);
  }

  private Optional<Link> perhaps(int depth) {
    return scenario.has(Scenario.Feature.FOLLOWERS) && depth <= DEEPEST && world.dice.percent(30)
        ? Optional.of(anyLink(depth))
        : Optional.empty();
  }

  private static Follower recordOf(Optional<Link> link) {
    return link.map(Link::record).orElse(null);
  }

  private static NewJob linked(NewJob job, Optional<Link> then, Optional<Link> onDead) {
    NewJob followed = then.map(link -> job.then(link.job)).orElse(job);
    return onDead.map(link -> followed.onDead(link.job)).orElse(followed);
  }

  static boolean isFollower(Job job) {
    return job.headers().containsKey(LABEL);
  }

  /** Records that this follower exists, and gives its tag. */
  static String note(Job follower, Followers record) {
    String tag = follower.id() + "#" + follower.incarnation().toString().substring(30);
    Name follows =
        follower.follows().map(before -> new Name(before.topic(), before.id())).orElse(null);
    record.saw(
        tag, new Name(follower.topic(), follower.id()), follower.headers().get(LABEL), follows);
    return tag;
  }

  /** Records what a follower that starts is told of its batch, if it has one. */
  static void noteCounts(Job follower, Followers record) {
    follower
        .batch()
        .map(told -> new Batch.Counts(told.total(), told.done(), told.dead(), told.cancelled()))
        .ifPresent(counts -> record.counted(follower.headers().get(LABEL), counts));
  }
}
