package io.delayq.api.internal.metrics;

import io.delayq.DelayQ;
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
 * A server's metrics. Thread-safe.
 *
 * <pre>{@code
 * Metrics metrics = new Metrics();
 * Store store = metrics.meter(PostgresStore.open(dataSource));
 * DelayQ delayq = DelayQ.builder(store).listener(metrics.listener()).start();
 * ApiOptions options = new ApiOptions().metrics(metrics.scraper(delayq));
 * }</pre>
 */
public final class Metrics extends NodeMeters implements AutoCloseable {
  // Their names in a scrape would break Prometheus's rules for units and suffixes.
  private static final Set<String> MISNAMED = Set.of("process.cpu.time", "system.cpu.count");

  private final PrometheusMeterRegistry registry;
  private final JvmGcMetrics collections = new JvmGcMetrics();

  /** Metrics on the system's monotonic clock. */
  public Metrics() {
    this(System::nanoTime);
  }

  /** Metrics whose steps and cache follow this monotonic clock, such as a manual one in a test. */
  public Metrics(LongSupplier nanoTime) {
    this(newRegistry(), nanoTime);
  }

  private Metrics(PrometheusMeterRegistry registry, LongSupplier nanoTime) {
    super(registry, new PrometheusHistograms(registry), nanoTime);
    this.registry = registry;

    List.of(
            collections,
            new JvmMemoryMetrics(),
            new JvmThreadMetrics(),
            new ProcessorMetrics(),
            new FileDescriptorMetrics(),
            new UptimeMetrics())
        .forEach(binder -> binder.bindTo(registry));
  }

  /**
   * Gives the metrics that a view of the node may see, in Prometheus's text format. Call this once:
   * the function holds the cache of the store's counts, and waits for the store for a second at
   * most, unless the view has only some groups.
   */
  public Function<DelayQ, String> scraper(DelayQ node) {
    Function<DelayQ, List<StoreGauges.Reading>> gauges = gaugesOf(node);
    return caller -> {
      // Each scrape makes these anew, so none outlives its reading.
      PrometheusMeterRegistry storeWide = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
      gauges.apply(caller).forEach(each -> each.gauge().register(storeWide, each::value));
      return storeWide.scrape() + ScopedScrape.of(registry.scrape(), caller.scope());
    };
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
