package io.delayq.api.internal.metrics;

import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import io.prometheus.metrics.core.datapoints.DistributionDataPoint;
import io.prometheus.metrics.core.metrics.Histogram;
import java.time.Duration;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * Histograms from the Prometheus client beneath Micrometer. A Micrometer timer sums nanoseconds in
 * a long, which three million jobs that are an hour late would overflow.
 */
record PrometheusHistograms(PrometheusMeterRegistry registry) implements Histograms {
  @Override
  public Function<String, Consumer<Duration>> family(
      String name, String label, String help, double... bounds) {
    Histogram family =
        Histogram.builder()
            .name(name.replace('.', '_') + "_seconds")
            .help(help)
            .labelNames(label)
            .classicOnly()
            .classicUpperBounds(bounds)
            .withoutExemplars()
            .register(registry.getPrometheusRegistry());
    return value -> {
      DistributionDataPoint histogram = family.labelValues(value);
      return duration -> histogram.observe(Histograms.seconds(duration));
    };
  }
}
