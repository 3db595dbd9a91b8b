package io.delayq.api.internal.metrics;

import static java.util.stream.Collectors.toMap;

import io.delayq.DelayQ;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import io.micrometer.core.instrument.binder.MeterBinder;
import io.micrometer.core.instrument.composite.CompositeMeterRegistry;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.DoubleStream;

/** A node's metrics in the registries of the application that it is part of. */
public final class HostedMetrics extends NodeMeters implements MeterBinder {
  /** A registry reads its gauges one by one, and all of them share a reading. */
  private static final long SHARED_NANOS = Duration.ofSeconds(1).toNanos();

  private final CompositeMeterRegistry registries;
  private final Set<StoreGauges.Id> registered = new HashSet<>();
  private Supplier<List<StoreGauges.Reading>> readings = List::of;
  private Map<StoreGauges.Id, Double> values = Map.of();
  private long readAtNanos = System.nanoTime() - SHARED_NANOS;

  public HostedMetrics() {
    this(new CompositeMeterRegistry());
  }

  private HostedMetrics(CompositeMeterRegistry registries) {
    super(registries, timersIn(registries), System::nanoTime);
    this.registries = registries;
  }

  @Override
  public void bindTo(MeterRegistry registry) {
    registries.add(registry);
  }

  /** Adds the gauges. Those of a new topic show from the reading after the one that found it. */
  public synchronized DelayQ watch(DelayQ node) {
    Function<DelayQ, List<StoreGauges.Reading>> gauges = gaugesOf(node);
    readings = () -> gauges.apply(node);
    StoreGauges.of(new TopicCountsCache.TopicCounts(List.of(), false, node.now(), 0), 0, topics)
        .forEach(each -> register(each.gauge()));
    return node;
  }

  private void register(StoreGauges.Id gauge) {
    if (registered.add(gauge)) {
      gauge.register(registries, () -> valueOf(gauge));
    }
  }

  private synchronized double valueOf(StoreGauges.Id gauge) {
    if (System.nanoTime() - readAtNanos >= SHARED_NANOS) {
      values =
          readings.get().stream()
              .collect(toMap(StoreGauges.Reading::gauge, StoreGauges.Reading::value));
      readAtNanos = System.nanoTime();
      values.keySet().forEach(this::register);
    }
    // A topic that a reading lacks has no jobs.
    return values.getOrDefault(gauge, values.isEmpty() ? Double.NaN : 0);
  }

  private static Histograms timersIn(MeterRegistry registry) {
    return (name, label, help, bounds) -> {
      Duration[] buckets =
          DoubleStream.of(bounds)
              .mapToObj(seconds -> Duration.ofNanos(Math.round(seconds * 1e9)))
              .toArray(Duration[]::new);
      return value -> {
        Timer timer =
            Timer.builder(name)
                .description(help)
                .tag(label, value)
                .serviceLevelObjectives(buckets)
                .register(registry);
        return timer::record;
      };
    };
  }
}
