package io.delayq.api.internal.metrics;

import io.delayq.DelayQ;
import io.delayq.access.Scope;
import io.delayq.handler.JobListener;
import io.delayq.internal.guard.Shown;
import io.delayq.store.Store;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.List;
import java.util.function.Function;
import java.util.function.LongSupplier;

/** What a node counts of its own work, in any registry. */
public class NodeMeters {
  final TopicMeters topics;
  private final MeterRegistry registry;
  private final StoreMeters calls;
  private final RecentSteps recent;
  private final LongSupplier nanoTime;

  NodeMeters(MeterRegistry registry, Histograms histograms, LongSupplier nanoTime) {
    this.registry = registry;
    this.topics = new TopicMeters(registry, histograms);
    this.calls = new StoreMeters(registry, histograms);
    this.recent = new RecentSteps(nanoTime);
    this.nanoTime = nanoTime;
  }

  /** The same store, with its calls timed and its errors counted. */
  public Store meter(Store store) {
    return calls.around(Store.class, store);
  }

  /** The listener that counts the node's jobs. */
  public JobListener listener() {
    return new JobCounter(topics, recent);
  }

  /**
   * The last 60 steps of a scope's topics that have ended, oldest first. Those before the node's
   * start are empty.
   */
  public List<Step> recent(Scope scope) {
    return recent.ended(Shown.to(scope)::seesAllOf);
  }

  /** Adds the gauge of its readiness, and gives its view of the store's gauges. Call this once. */
  Function<DelayQ, List<StoreGauges.Reading>> gaugesOf(DelayQ node) {
    Gauge.builder("delayq.ready", () -> node.isReady() ? 1 : 0)
        .description("1 if this node reaches its store and is not stopping.")
        .register(registry);
    TopicCountsCache counts = new TopicCountsCache(node, nanoTime);
    return caller ->
        counts
            .seenBy(caller)
            .map(read -> StoreGauges.of(read, nanoTime.getAsLong(), topics))
            .orElse(List.of());
  }
}
