package com.example.boot;

import static org.assertj.core.api.Assertions.assertThat;

import io.delayq.DelayQ;
import io.delayq.spring.JobHandler;
import io.delayq.spring.Jobs;
import io.micrometer.tracing.Tracer;
import org.junit.jupiter.api.Test;
import org.springframework.context.annotation.Bean;
import org.springframework.security.config.annotation.web.builders.HttpSecurity;
import org.springframework.security.web.SecurityFilterChain;
import org.springframework.transaction.annotation.Transactional;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

class MonitoringTest extends Web {
  private static final String TRACE = "4bf92f3577b34da6a3ce929d0e0e4736";

  @RestController
  static class Shop {
    private final Jobs jobs;
    private final Tracer tracer;

    Shop(Jobs jobs, Tracer tracer) {
      this.jobs = jobs;
      this.tracer = tracer;
    }

    @Bean
    static SecurityFilterChain open(HttpSecurity http) throws Exception {
      return http.authorizeHttpRequests(all -> all.anyRequest().permitAll()).build();
    }

    @Transactional
    @GetMapping("/order")
    public String order() {
      return jobs.enqueue("orders", 42).job().id();
    }

    @JobHandler("orders")
    String close() {
      return tracer.currentSpan().context().traceId();
    }
  }

  @Test
  void aTraceRunsFromTheRequestThroughTheJobAndActuatorShowsTheServersMetrics() throws Exception {
    onPostgres();
    properties.put("management.endpoints.web.exposure.include", "health,prometheus");
    properties.put("management.endpoint.health.show-details", "always");
    start(Shop.class);

    String id = get("/order", "traceparent", "00-" + TRACE + "-00f067aa0ba902b7-01").body();

    assertThat(finished("orders", id).result()).contains(TRACE);
    eventually(
        () ->
            assertThat(get("/actuator/prometheus").body())
                .contains(
                    "delayq_enqueued_total{topic=\"orders\"} 1",
                    "delayq_outcomes_total{outcome=\"done\",topic=\"orders\"} 1",
                    "delayq_lateness_seconds_bucket{topic=\"orders\",le=\"3600.0\"} 1",
                    "delayq_run_time_seconds_count{topic=\"orders\"} 1",
                    "delayq_store_call_seconds_count{operation=\"claim\"}",
                    "delayq_jobs{state=\"done\",topic=\"orders\"} 1",
                    "delayq_oldest_ready_age_seconds{topic=\"orders\"} 0",
                    "delayq_ready 1"));
    assertThat(get("/actuator/health/delayq").body()).contains("\"UP\"", "PostgreSQL");

    bean(DelayQ.class).close();
    assertThat(get("/actuator/health/delayq").body()).contains("\"DOWN\"");
  }
}
