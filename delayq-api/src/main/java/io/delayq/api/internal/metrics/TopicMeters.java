package io.delayq.api.internal.metrics;

import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Each topic's meters, one map lookup away. Only the first topics get a label of their own. */
final class TopicMeters {
  static final String LABEL = "topic";
  static final int MAX_LABELLED = 100;

  // No topic's name has a bracket.
  private static final String OTHERS = "(other)";
  private static final double[] BOUNDS = {
    0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10, 30, 60, 300, 3600
  };

  private final Map<String, Meters> byLabel = new ConcurrentHashMap<>();
  private final MeterRegistry registry;
  private final Function<String, Consumer<Duration>> lateness;
  private final Function<String, Consumer<Duration>> runTime;
  private volatile @Nullable Meters others;

  /** All are registered together, so that a topic's first dead job shows as a rise from zero. */
  record Meters(
      String label,
      Counter enqueued,
      Counter done,
      Counter failed,
      Counter dead,
      Counter leasesLost,
      Consumer<Duration> lateness,
      Consumer<Duration> runTime) {}

  TopicMeters(MeterRegistry registry, Histograms histograms) {
    this.registry = registry;
    this.lateness =
        histograms.family(
            "delayq.lateness",
            LABEL,
            "How long after they were due attempts began on this node.",
            BOUNDS);
    this.runTime =
        histograms.family(
            "delayq.run.time",
            LABEL,
            "How long the attempts took that this node recorded as done or failed.",
            BOUNDS);
  }

  Meters of(String topic) {
    Meters own = byLabel.get(topic);
    if (own != null) {
      return own;
    }
    Meters shared = others;
    // It may have got the last label between the two reads.
    return shared != null ? byLabel.getOrDefault(topic, shared) : admit(topic);
  }

  private synchronized Meters admit(String topic) {
    if (byLabel.size() < MAX_LABELLED || byLabel.containsKey(topic)) {
      return byLabel.computeIfAbsent(topic, this::register);
    }
    Meters shared = register(OTHERS);
    others = shared;
    return shared;
  }

  private Meters register(String label) {
    return new Meters(
        label,
        counter("delayq.enqueued", "Jobs that this node has made.", label).register(registry),
        outcome("done", label),
        outcome("failed", label),
        outcome("dead", label),
        counter("delayq.leases.lost", "Ended leases that this node has taken over.", label)
            .register(registry),
        lateness.apply(label),
        runTime.apply(label));
  }

  private Counter outcome(String outcome, String label) {
    return counter(
            "delayq.outcomes",
            "Done jobs, failed attempts and dead jobs that this node has recorded.",
            label)
        .tag("outcome", outcome)
        .register(registry);
  }

  private static Counter.Builder counter(String name, String help, String label) {
    return Counter.builder(name).description(help).tag(LABEL, label);
  }
}
