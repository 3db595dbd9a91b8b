package com.example.boot;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.awaitility.Awaitility.await;

import io.delayq.DelayQ;
import io.delayq.job.Enqueued;
import io.delayq.job.Job;
import io.delayq.servers.TestStore;
import java.net.URI;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.awaitility.core.ThrowingRunnable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Timeout;
import org.springframework.boot.SpringBootVersion;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.context.ConfigurableApplicationContext;

/** Starts applications for a test, and closes them after it. */
@Timeout(value = 3, unit = TimeUnit.MINUTES)
abstract class Applications {
  static final Duration PATIENCE = Duration.ofMinutes(1);
  static final boolean BOOT_FOUR = SpringBootVersion.getVersion().startsWith("4");

  // Each in the packages of Boot 3.5 and of Boot 4.
  static final String JPA =
      "org.springframework.boot.autoconfigure.orm.jpa.HibernateJpaAutoConfiguration,"
          + "org.springframework.boot.hibernate.autoconfigure.HibernateJpaAutoConfiguration";
  private static final String JDBC =
      "org.springframework.boot.autoconfigure.jdbc.DataSourceAutoConfiguration,"
          + "org.springframework.boot.jdbc.autoconfigure.DataSourceAutoConfiguration";

  final Map<String, Object> properties =
      new HashMap<>(
          Map.of(
              "spring.main.web-application-type",
              "none",
              "spring.data.jpa.repositories.enabled",
              false,
              "spring.autoconfigure.exclude",
              JPA + "," + JDBC,
              "delayq.store",
              "memory:"));
  final Deque<ConfigurableApplicationContext> started = new ArrayDeque<>();

  @EnableAutoConfiguration
  static class Application {}

  @AfterEach
  void closeAll() {
    started.forEach(ConfigurableApplicationContext::close);
  }

  ConfigurableApplicationContext start(Class<?>... beans) {
    started.push(
        new SpringApplicationBuilder(beans)
            .sources(Application.class)
            .registerShutdownHook(false)
            .run(
                properties.entrySet().stream()
                    .map(each -> "--" + each.getKey() + "=" + each.getValue())
                    .toArray(String[]::new)));
    return started.peek();
  }

  /** The messages of the failure, and of its causes. */
  String failureOfStarting(Class<?>... beans) {
    StringBuilder messages = new StringBuilder();
    Throwable failure = catchThrowable(() -> start(beans));
    assertThat(failure).as("the failure of the start").isNotNull();
    for (; failure != null; failure = failure.getCause()) {
      messages.append(failure.getMessage()).append('\n');
    }
    return messages.toString();
  }

  /** Gives the application an empty database as its DataSource, and returns that one's URL. */
  String onPostgres() throws SQLException {
    URI server = URI.create(TestStore.POSTGRES.url());
    List<String> login = List.of(server.getUserInfo().split(":", 2));
    String host = "jdbc:postgresql://" + server.getHost() + ":" + server.getPort();
    String signIn = "?user=" + login.get(0) + "&password=" + login.get(1);
    String database = TestStore.newNamespace();
    try (Connection connection = DriverManager.getConnection(host + server.getPath() + signIn);
        Statement statement = connection.createStatement()) {
      statement.execute("CREATE DATABASE " + database);
    }
    String url = host + "/" + database + signIn;
    properties.remove("delayq.store");
    properties.put("spring.autoconfigure.exclude", JPA);
    properties.put("spring.datasource.url", url);
    return url;
  }

  void withJpa() {
    properties.remove("spring.autoconfigure.exclude");
  }

  void onTheWeb() {
    properties.put("spring.main.web-application-type", "servlet");
  }

  String base() {
    return "http://127.0.0.1:" + started.peek().getEnvironment().getProperty("local.server.port");
  }

  <T> T bean(Class<T> type) {
    return started.peek().getBean(type);
  }

  Job finished(Enqueued enqueued) {
    return finished(enqueued.job().topic(), enqueued.job().id());
  }

  Job finished(String topic, String id) {
    Job job = bean(DelayQ.class).await(topic, id, PATIENCE).orElseThrow();
    assertThat(job.state().isFinished()).as("%s has finished", job).isTrue();
    return job;
  }

  static void eventually(ThrowingRunnable check) {
    await().atMost(PATIENCE).untilAsserted(check);
  }
}
