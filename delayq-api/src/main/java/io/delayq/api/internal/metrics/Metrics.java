package io.delayq.api.internal.metrics;

import io.delayq.DelayQ;
import io.delayq.access.Scope;
import io.delayq.handler.JobListener;
import io.delayq.internal.guard.Shown;
import io.delayq.store.Store;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.binder.jvm.JvmGcMetrics;
import io.micrometer.core.instrument.binder.jvm.JvmMemoryMetrics;
import io.micrometer.core.instrument.binder.jvm.JvmThreadMetrics;
import io.micrometer.core.instrument.binder.system.FileDescriptorMetrics;
import io.micrometer.core.instrument.binder.system.ProcessorMetrics;
import io.micrometer.core.instrument.binder.system.UptimeMetrics;
import io.micrometer.core.instrument.config.MeterFilter;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.LongSupplier;

/**
 * One node's metrics. Thread-safe.
 *
 * <pre>{@code
 * Metrics metrics = new Metrics();
 * Store store = metrics.meter(PostgresStore.open(dataSource));
 * DelayQ delayq = DelayQ.builder(store).listener(metrics.listener()).start();
 * ApiOptions options = new ApiOptions().metrics(metrics.scraper(delayq));
 * }</pre>
 */
public final class Metrics implements AutoCloseable {
  // Their names in a scrape would break Prometheus's rules for units and suffixes.
  private static final Set<String> MISNAMED = Set.of("process.cpu.time", "system.cpu.count");

  private final PrometheusMeterRegistry registry = newRegistry();
  private final JvmGcMetrics collections = new JvmGcMetrics();
  private final TopicMeters topics = new TopicMeters(registry);
  private final StoreMeters calls = new StoreMeters(registry);
  private final LongSupplier nanoTime;
  private final RecentSteps recent;

  /** Metrics on the system's monotonic clock. */
  public Metrics() {
    this(System::nanoTime);
  }

  /** Metrics whose steps and cache follow this monotonic clock, such as a manual one in a test. */
  public Metrics(LongSupplier nanoTime) {
    this.nanoTime = nanoTime;
    this.recent = new RecentSteps(nanoTime);

    List.of(
            collections,
            new JvmMemoryMetrics(),
            new JvmThreadMetrics(),
            new ProcessorMetrics(),
            new FileDescriptorMetrics(),
            new UptimeMetrics())
        .forEach(binder -> binder.bindTo(registry));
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
   * Gives the metrics that a view of the node may see, in Prometheus's text format. Call this once:
   * the function holds the cache of the store's counts, and waits for the store for a second at
   * most, unless the view has only some groups.
   */
  public Function<DelayQ, String> scraper(DelayQ node) {
    Gauge.builder("delayq.ready", () -> node.isReady() ? 1 : 0)
        .description("1 if this node reaches its store and is not stopping.")
        .register(registry);
    TopicCountsCache counts = new TopicCountsCache(node, nanoTime);
    return caller -> {
      String storeWide =
          counts
              .seenBy(caller)
              .map(read -> StoreGauges.scrape(read, nanoTime.getAsLong(), topics))
              .orElse("");
      return storeWide + ScopedScrape.of(registry.scrape(), caller.scope());
    };
  }

  /**
   * The last 60 steps of a scope's topics that have ended, oldest first. Those before the node's
   * start are empty.
   */
  public List<Step> recent(Scope scope) {
    return recent.ended(Shown.to(scope)::seesAllOf);
  }

  @Override
  public void close() {
    collections.close();
    registry.close();
  }

  private static PrometheusMeterRegistry newRegistry() {
    PrometheusMeterRegistry registry = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
    registry.config().meterFilter(MeterFilter.deny(meter -> MISNAMED.contains(meter.getName())));
    return registry;
  }
}
