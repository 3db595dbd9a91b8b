package com.example.shop;

import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.example.shop.Orders.Status;
import io.delayq.ClosedException;
import io.delayq.DelayQ;
import io.delayq.job.Job;
import io.delayq.job.JobState;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.boot.SpringApplication;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.transaction.support.TransactionTemplate;
import org.springframework.util.ClassUtils;
import org.springframework.web.client.RestClient;

/** The real context, on a SQLite file. */
class ShopApplicationTest {
  @TempDir Path folder;
  private ConfigurableApplicationContext context;

  @AfterEach
  void stop() {
    if (context != null) {
      context.close();
    }
  }

  @Test
  void anOrderAndItsJobCommitAndRollBackTogether() {
    start("30m");
    Shop shop = context.getBean(Shop.class);

    long abandoned = rolledBack(shop::place);
    assertThat(statusOf(abandoned)).isEmpty();
    assertThat(jobOf(abandoned)).isEmpty();

    long order = shop.place();
    assertThat(rolledBack(() -> shop.pay(order))).isTrue();
    assertThat(statusOf(order)).contains(Status.UNPAID);
    assertThat(jobOf(order)).contains(JobState.DELAYED);

    shop.pay(order);
    assertThat(statusOf(order)).contains(Status.PAID);
    assertThat(jobOf(order)).contains(JobState.CANCELLED);
  }

  @Test
  void delayqStartsAndStopsWithTheContext() {
    start("100ms");
    String port = context.getEnvironment().getProperty("local.server.port");
    RestClient http = RestClient.create("http://127.0.0.1:" + port);
    DelayQ delayq = context.getBean(DelayQ.class);

    Long order = http.post().uri("/orders").retrieve().body(Long.class);
    await()
        .atMost(ofSeconds(60))
        .until(
            () -> http.get().uri("/orders/{order}", order).retrieve().body(Status.class),
            Status.CLOSED::equals);
    assertThat(delayqThreads()).isNotEmpty();

    context.close();
    assertThatThrownBy(delayq::topics).isInstanceOf(ClosedException.class);
    await().atMost(ofSeconds(60)).untilAsserted(() -> assertThat(delayqThreads()).isEmpty());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "io.vertx.core.Vertx",
        "org.jooq.SQL",
        "io.micrometer.prometheusmetrics.PrometheusConfig"
      })
  void theStarterBringsNoServerAndNothingThatBootWouldSetUp(String type) {
    assertThat(ClassUtils.isPresent(type, null)).isFalse();
  }

  private void start(String timeToPay) {
    context =
        SpringApplication.run(
            ShopApplication.class,
            "--server.port=0",
            "--shop.file=" + folder.resolve("shop.db"),
            "--shop.time-to-pay=" + timeToPay);
  }

  private <T> T rolledBack(Supplier<T> work) {
    return context
        .getBean(TransactionTemplate.class)
        .execute(
            transaction -> {
              transaction.setRollbackOnly();
              return work.get();
            });
  }

  private Optional<Status> statusOf(long order) {
    return context.getBean(Orders.class).status(order);
  }

  private Optional<JobState> jobOf(long order) {
    DelayQ delayq = context.getBean(DelayQ.class);
    return delayq.find(Shop.TOPIC, Shop.jobId(order)).map(Job::state);
  }

  private static List<String> delayqThreads() {
    return Thread.getAllStackTraces().keySet().stream()
        .map(Thread::getName)
        .filter(name -> name.startsWith("delayq"))
        .toList();
  }
}
