package io.delayq.api.internal.metrics;

import io.delayq.job.JobState;
import io.delayq.topic.Topic;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** The gauges of the whole store. */
final class StoreGauges {
  private StoreGauges() {}

  record Id(String name, String help, Tags tags) {
    void register(MeterRegistry registry, Supplier<Number> value) {
      Gauge.builder(name, value).description(help).tags(tags).register(registry);
    }
  }

  record Reading(Id gauge, double value) {
    Reading(String name, String help, Tags tags, double value) {
      this(new Id(name, help, tags), value);
    }
  }

  static List<Reading> of(TopicCountsCache.TopicCounts counts, long nowNanos, TopicMeters labels) {
    List<Reading> all = new ArrayList<>();
    all.add(
        new Reading(
            "delayq.census.age.seconds",
            "How long ago the gauges of the whole store were read.",
            Tags.empty(),
            Histograms.seconds(Duration.ofNanos(nowNanos - counts.beganNanos()))));
    all.add(
        new Reading(
            "delayq.store.full",
            "1 if the store has no room for new jobs.",
            Tags.empty(),
            counts.full() ? 1 : 0));
    counts.topics().stream()
        .collect(Collectors.groupingBy(topic -> labels.of(topic.name()).label()))
        .forEach(
            (label, topics) ->
                all.addAll(of(Tags.of(TopicMeters.LABEL, label), topics, counts.storeTime())));
    return all;
  }

  private static List<Reading> of(Tags label, List<Topic> topics, Instant now) {
    List<Reading> all = new ArrayList<>();
    for (JobState state : JobState.values()) {
      all.add(
          new Reading(
              "delayq.jobs",
              "Jobs in the store, counted up to 100,000 a topic and state.",
              label.and("state", state.name().toLowerCase(Locale.ROOT)),
              topics.stream().mapToDouble(topic -> topic.counts().getOrDefault(state, 0L)).sum()));
    }
    Instant oldest =
        topics.stream()
            .flatMap(topic -> topic.oldestReadyAt().stream())
            .reduce(now, (one, other) -> one.isBefore(other) ? one : other);
    all.add(
        new Reading(
            "delayq.oldest.ready.age.seconds",
            "How long the oldest ready job has been due; 0 if none is.",
            label,
            Histograms.seconds(Duration.between(oldest, now))));
    boolean paused = topics.stream().anyMatch(topic -> topic.settings().isPaused());
    all.add(new Reading("delayq.topic.paused", "1 if the topic is paused.", label, paused ? 1 : 0));
    return all;
  }
}
