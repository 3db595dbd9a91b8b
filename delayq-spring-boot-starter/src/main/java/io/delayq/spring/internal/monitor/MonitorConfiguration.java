package io.delayq.spring.internal.monitor;

import io.delayq.DelayQ;
import io.delayq.api.internal.metrics.HostedMetrics;
import io.micrometer.observation.ObservationRegistry;
import java.util.Map;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.actuate.health.Health;
import org.springframework.boot.actuate.health.HealthIndicator;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBooleanProperty;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.util.function.SingletonSupplier;

/** What Actuator and Micrometer are told. */
@Configuration(proxyBeanMethods = false)
public class MonitorConfiguration {
  private static final String HEALTH = "delayqHealthIndicator";

  /** As a binder, it reaches every registry that the application has. */
  @Bean
  @ConditionalOnMissingBean
  HostedMetrics delayqMetrics() {
    return new HostedMetrics();
  }

  @Bean
  @ConditionalOnMissingBean
  Tracing delayqTracing(ObjectProvider<ObservationRegistry> registry) {
    return new Tracing(
        SingletonSupplier.of(() -> registry.getIfUnique(() -> ObservationRegistry.NOOP))::obtain);
  }

  private static Map<String, String> details(DelayQ delayq) {
    return Map.of("store", delayq.storeDescription(), "node", delayq.name());
  }

  @Configuration(proxyBeanMethods = false)
  @ConditionalOnClass(HealthIndicator.class)
  @ConditionalOnBooleanProperty(name = "management.health.delayq.enabled", matchIfMissing = true)
  static class HealthInBootThree {
    @Bean(HEALTH)
    @ConditionalOnMissingBean(name = HEALTH)
    HealthIndicator health(DelayQ delayq) {
      return () ->
          Health.status(delayq.isReady() ? "UP" : "DOWN").withDetails(details(delayq)).build();
    }
  }

  @Configuration(proxyBeanMethods = false)
  @ConditionalOnClass(org.springframework.boot.health.contributor.HealthIndicator.class)
  @ConditionalOnBooleanProperty(name = "management.health.delayq.enabled", matchIfMissing = true)
  static class HealthInBootFour {
    @Bean(HEALTH)
    @ConditionalOnMissingBean(name = HEALTH)
    org.springframework.boot.health.contributor.HealthIndicator health(DelayQ delayq) {
      return () ->
          org.springframework.boot.health.contributor.Health.status(
                  delayq.isReady() ? "UP" : "DOWN")
              .withDetails(details(delayq))
              .build();
    }
  }
}
