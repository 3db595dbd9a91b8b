package io.delayq.api.internal.json;

import io.delayq.access.Scope;
import io.delayq.job.JobState;
import io.delayq.job.NewJob;
import io.delayq.topic.GroupRules;
import io.delayq.topic.Rate;
import io.delayq.topic.Topic;
import io.delayq.topic.TopicSettings;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A topic in a reply, and a change to its settings in a request. */
public final class TopicJson {
  public static final Fields<TopicJson> SETTINGS =
      new Fields<TopicJson>()
          .withNullable("paused", (draft, json) -> draft.pause(!json.isNull() && json.flag()))
          .withNullable("concurrency", setting(TopicSettings::concurrency, JsonInput::integer))
          .withNullable("rate", setting(TopicSettings::rate, JsonInput::rate))
          .withNullable("retention", setting(TopicSettings::retention, JsonInput::duration))
          .withNullable("deadRetention", setting(TopicSettings::deadRetention, JsonInput::duration))
          .withNullable("retry", setting(TopicSettings::retry, RetryJson::read))
          .withNullable("timeout", setting(TopicSettings::timeout, JsonInput::duration))
          .withNullable("breaker", setting(TopicSettings::breaker, BreakerJson::read))
          .withNullable("groups", setting(TopicSettings::groups, GroupRulesJson::read))
          .withNullable("window", setting(TopicSettings::window, WindowJson::read))
          .withNullable("onDead", TopicJson::readOnDead)
          .withNullable(
              "eraseBody", (draft, json) -> draft.eraseBody(!json.isNull() && json.flag()));

  private static final Fields<TopicJson> REQUEST =
      SETTINGS.ignoring(
          "name",
          "counts",
          "countsExact",
          "retrying",
          "retryingExact",
          "oldestReadyAt",
          "awaitsWorkerSince",
          "warnings",
          "changed");

  /** What a request asks for. Settings that it does not name stay as they are. */
  public record Change(Function<TopicSettings, TopicSettings> settings, Optional<NewJob> onDead) {
    public TopicSettings appliedTo(TopicSettings old, RoundTrip trip) {
      TopicSettings next = settings.apply(old);
      return onDead
          .map(given -> next.onDead(trip.restore("onDead", given, old.onDead())))
          .orElse(next);
    }
  }

  /** Sets a value, or clears it with null. */
  private interface Setter<V> {
    TopicSettings set(TopicSettings settings, @Nullable V value);
  }

  private Function<TopicSettings, TopicSettings> change = Function.identity();

  private @Nullable FollowerReader onDead;

  public TopicSettings appliedToTheDefaults(String topic) {
    return changeOf(topic).appliedTo(TopicSettings.defaults(), new RoundTrip(Scope.everything()));
  }

  public static Change readChange(JsonInput json, String topic) {
    return REQUEST.read(json.takingMasks(), new TopicJson(), draft -> draft.changeOf(topic));
  }

  public static JsonOutput.Content write(Topic topic) {
    return write(topic, Disclosure.MASKED);
  }

  /** Without the bodies of its followers. */
  public static JsonOutput.Content summary(Topic topic) {
    return write(topic, Disclosure.OUTLINE);
  }

  private static JsonOutput.Content write(Topic topic, Disclosure shown) {
    return json -> {
      json.text("name", topic.name());
      writeSettings(json, topic.settings(), shown);
      json.object("counts", counts(topic.counts()));
      json.flag("countsExact", topic.countsExact());
      json.number("retrying", topic.retrying());
      json.flag("retryingExact", topic.retryingExact());
      topic.oldestReadyAt().ifPresent(at -> json.instant("oldestReadyAt", at));
      topic.awaitsWorkerSince().ifPresent(at -> json.instant("awaitsWorkerSince", at));
    };
  }

  public static void writeSettings(JsonOutput json, TopicSettings settings, Disclosure shown) {
    json.flag("paused", settings.isPaused());
    writeLimits(json, settings.concurrency(), settings.rate());
    json.duration("retention", settings.retention());
    json.duration("deadRetention", settings.deadRetention());
    settings.retry().ifPresent(policy -> json.object("retry", RetryJson.write(policy)));
    settings.timeout().ifPresent(timeout -> json.duration("timeout", timeout));
    settings.breaker().ifPresent(breaker -> json.object("breaker", BreakerJson.write(breaker)));
    if (!settings.groups().equals(GroupRules.none())) {
      json.object("groups", GroupRulesJson.write(settings.groups()));
    }
    settings.window().ifPresent(window -> json.object("window", WindowJson.write(window)));
    settings
        .onDead()
        .ifPresent(follower -> json.object("onDead", TemplateWriter.follower(follower, shown)));
    if (settings.erasesBody()) {
      json.flag("eraseBody", true);
    }
  }

  static void writeLimits(JsonOutput json, OptionalInt concurrency, Optional<Rate> rate) {
    concurrency.ifPresent(limit -> json.number("concurrency", limit));
    rate.ifPresent(limit -> json.text("rate", limit.toString()));
  }

  static JsonOutput.Content counts(Map<JobState, Long> counts) {
    return json ->
        new TreeMap<>(counts).forEach((state, count) -> json.number(Words.of(state), count));
  }

  private static <V> BiConsumer<TopicJson, JsonInput> setting(
      Setter<V> setter, Function<JsonInput, V> reader) {
    return (draft, json) -> {
      V value = json.isNull() ? null : reader.apply(json);
      draft.change = draft.change.andThen(settings -> setter.set(settings, value));
    };
  }

  private void readOnDead(JsonInput json) {
    if (json.isNull()) {
      change = change.andThen(settings -> settings.onDead(null));
    } else {
      onDead = FollowerReader.read(json, "onDead");
    }
  }

  private Change changeOf(String topic) {
    return new Change(change, Optional.ofNullable(onDead).map(follower -> follower.after(topic)));
  }

  private void eraseBody(boolean erase) {
    change = change.andThen(settings -> settings.eraseBody(erase));
  }

  private void pause(boolean paused) {
    change = change.andThen(settings -> settings.paused(paused));
  }
}
