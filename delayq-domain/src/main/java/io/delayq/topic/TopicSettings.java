package io.delayq.topic;

import static java.time.Duration.ofDays;
import static java.time.Duration.ofHours;

import io.delayq.internal.template.Templates;
import io.delayq.internal.text.Bounds;
import io.delayq.internal.text.Draft;
import io.delayq.internal.text.Times;
import io.delayq.job.NewJob;
import io.delayq.job.Window;
import io.delayq.retry.RetryPolicy;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * What holds for all of a topic's jobs, on every node. Immutable: each method returns a changed
 * copy, and null clears a setting.
 */
public final class TopicSettings {

  private static final Duration USUAL_RETENTION = ofHours(24);
  private static final Duration USUAL_DEAD_RETENTION = ofDays(30);
  private static final TopicSettings DEFAULTS = new TopicSettings(new Fields());

  private final Fields fields;

  private static final class Fields extends Draft<Fields> {
    boolean paused;
    @Nullable Integer concurrency;
    @Nullable Rate rate;
    Duration retention = USUAL_RETENTION;
    Duration deadRetention = USUAL_DEAD_RETENTION;
    @Nullable RetryPolicy retry;
    @Nullable Duration timeout;
    @Nullable Breaker breaker;
    GroupRules groups = GroupRules.none();
    @Nullable Window window;
    @Nullable NewJob onDead;
    boolean eraseBody;
  }

  private TopicSettings(Fields fields) {
    this.fields = fields;
  }

  /** Those of a topic that nobody has set up: no limits. */
  public static TopicSettings defaults() {
    return DEFAULTS;
  }

  /** Stops or resumes the starting of jobs. Running ones finish, and new ones are accepted. */
  public TopicSettings paused(boolean paused) {
    return with(copy -> copy.paused = paused);
  }

  /** Whether no job starts. */
  public boolean isPaused() {
    return fields.paused;
  }

  /** Lets at most this many jobs be leased at once, over all nodes and kinds of worker. */
  public TopicSettings concurrency(@Nullable Integer limit) {
    return with(copy -> copy.concurrency = Bounds.requireConcurrency(limit));
  }

  /** How many jobs may be leased at once, if there is a limit. */
  public OptionalInt concurrency() {
    return fields.concurrency == null ? OptionalInt.empty() : OptionalInt.of(fields.concurrency);
  }

  /** Spaces starts evenly over all nodes, with a burst of a tenth of a second's worth, or one. */
  public TopicSettings rate(@Nullable Rate rate) {
    return with(copy -> copy.rate = rate);
  }

  /** How fast jobs may start, if there is a limit. */
  public Optional<Rate> rate() {
    return Optional.ofNullable(fields.rate);
  }

  /** Keeps done and cancelled jobs this long. Zero erases them at once, which frees their ids. */
  public TopicSettings retention(@Nullable Duration time) {
    Duration kept = time == null ? USUAL_RETENTION : Times.requireDuration("retention", time);
    return with(copy -> copy.retention = kept);
  }

  /** How long done and cancelled jobs are kept: 24 hours unless set. */
  public Duration retention() {
    return fields.retention;
  }

  /** Keeps dead jobs this long. */
  public TopicSettings deadRetention(@Nullable Duration time) {
    Duration kept =
        time == null ? USUAL_DEAD_RETENTION : Times.requireDuration("deadRetention", time);
    return with(copy -> copy.deadRetention = kept);
  }

  /** How long dead jobs are kept: 30 days unless set. */
  public Duration deadRetention() {
    return fields.deadRetention;
  }

  /** Retries by this policy the jobs that have none of their own, also those already waiting. */
  public TopicSettings retry(@Nullable RetryPolicy retry) {
    return with(copy -> copy.retry = retry);
  }

  /** The policy for jobs that have none, if the topic has one. */
  public Optional<RetryPolicy> retry() {
    return Optional.ofNullable(fields.retry);
  }

  /** Bounds the attempts of jobs that have no timeout of their own, also those already waiting. */
  public TopicSettings timeout(@Nullable Duration timeout) {
    return with(
        copy -> copy.timeout = timeout == null ? null : Times.requirePositive("timeout", timeout));
  }

  /** The timeout for jobs that have none, if the topic has one. */
  public Optional<Duration> timeout() {
    return Optional.ofNullable(fields.timeout);
  }

  /** Has the jobs for a host that is down wait for it, and use no attempts meanwhile. */
  public TopicSettings breaker(@Nullable Breaker breaker) {
    return with(copy -> copy.breaker = breaker);
  }

  /** The breaker, if the topic has one. */
  public Optional<Breaker> breaker() {
    return Optional.ofNullable(fields.breaker);
  }

  /** Limits or orders each group, also the jobs that already wait. The topic's limits hold too. */
  public TopicSettings groups(@Nullable GroupRules rules) {
    return with(copy -> copy.groups = rules == null ? GroupRules.none() : rules);
  }

  /** What holds for each group. */
  public GroupRules groups() {
    return fields.groups;
  }

  /** Holds to this window the jobs that have none of their own, also those already waiting. */
  public TopicSettings window(@Nullable Window window) {
    return with(copy -> copy.window = window);
  }

  /** The window for jobs that have none, if the topic has one. */
  public Optional<Window> window() {
    return Optional.ofNullable(fields.window);
  }

  /**
   * Enqueues this follower whenever a job dies that has no {@link NewJob#onDead} of its own. It can
   * have no id. A job that it has led to does not set it off again.
   */
  public TopicSettings onDead(@Nullable NewJob follower) {
    return with(
        copy ->
            copy.onDead = follower == null ? null : Templates.requireReusableFollower(follower));
  }

  /** The follower for dead jobs that have none, if the topic has one. */
  public Optional<NewJob> onDead() {
    return Optional.ofNullable(fields.onDead);
  }

  /** Drops the body and headers of each job that is done from now on. Its id stays taken. */
  public TopicSettings eraseBody(boolean erase) {
    return with(copy -> copy.eraseBody = erase);
  }

  /** Whether done jobs lose their bodies and headers. */
  public boolean erasesBody() {
    return fields.eraseBody;
  }

  private TopicSettings with(Consumer<Fields> change) {
    return new TopicSettings(fields.with(change));
  }

  private List<Object> parts() {
    return List.of(
        isPaused(),
        concurrency(),
        rate(),
        retention(),
        deadRetention(),
        retry(),
        timeout(),
        breaker(),
        groups(),
        erasesBody(),
        window(),
        onDead().map(Templates::partsOf));
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof TopicSettings that && parts().equals(that.parts());
  }

  @Override
  public int hashCode() {
    return parts().hashCode();
  }

  @Override
  public String toString() {
    // A follower's headers may hold credentials.
    List<Object> shown = new ArrayList<>(parts());
    shown.set(shown.size() - 1, onDead());
    return "TopicSettings" + shown;
  }
}
