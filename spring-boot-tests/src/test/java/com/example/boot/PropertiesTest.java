package com.example.boot;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.sun.net.httpserver.HttpServer;
import io.delayq.DelayQ;
import io.delayq.Handlers;
import io.delayq.job.Body;
import io.delayq.job.Enqueued;
import io.delayq.job.JobQuery;
import io.delayq.job.JobState;
import io.delayq.job.NewJob;
import io.delayq.job.Producer;
import io.delayq.retry.RetryPolicy;
import io.delayq.schedule.CronDialect;
import io.delayq.schedule.Schedule;
import io.delayq.spring.JobSchedule;
import io.delayq.spring.Jobs;
import io.delayq.spring.Payloads;
import io.delayq.testing.InMemoryStore;
import io.delayq.topic.Rate;
import io.delayq.topic.TopicSettings;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.Type;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URL;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.context.annotation.Bean;
import org.springframework.jdbc.core.JdbcTemplate;

class PropertiesTest extends Applications {
  static class Reports {
    @JobSchedule(name = "nightly", cron = "0 30 2 * * *", zone = "Europe/Berlin")
    void nightly() {}

    @JobSchedule(name = "often", every = "${often:1s}")
    String often() {
      return "ran";
    }

    @JobSchedule(name = "off", cron = "-")
    void off() {}
  }

  @Test
  void settingsAndSchedulesAreSavedAtEachStartAndLeaveAPauseAlone() throws SQLException {
    onPostgres();
    properties.put("delayq.topics.order_events.rate", "10/s");
    properties.put("delayq.topics.order_events.retry.delays", "1s,1h30m");
    properties.put("delayq.topics.order_events.groups.ordered", true);
    start(Reports.class);
    bean(DelayQ.class).topics().configure("order_events", topic -> topic.paused(true));
    bean(DelayQ.class).schedules().update("nightly", schedule -> schedule.paused(true));
    properties.put("delayq.topics.order_events.rate", "20/s");

    DelayQ delayq = start(Reports.class).getBean(DelayQ.class);

    TopicSettings settings = delayq.topics().get("order_events").settings();
    assertThat(settings.rate()).contains(Rate.parse("20/s"));
    assertThat(settings.retry().flatMap(RetryPolicy::delays))
        .contains(List.of(Duration.ofSeconds(1), Duration.ofMinutes(90)));
    assertThat(settings).matches(topic -> topic.isPaused() && topic.groups().isOrdered());
    assertThat(delayq.schedules().list())
        .extracting(saved -> saved.schedule().name())
        .containsExactly("nightly", "often");
    assertThat(delayq.schedules().find("nightly").orElseThrow().schedule())
        .extracting(Schedule::isPaused, Schedule::zone, Schedule::dialect)
        .containsExactly(true, ZoneId.of("Europe/Berlin"), Optional.of(CronDialect.SPRING));
    eventually(
        () ->
            assertThat(delayq.list(JobQuery.on("often").state(JobState.DONE)).jobs())
                .anyMatch(job -> job.result().equals(Optional.of("ran"))));
  }

  @Test
  void sqliteWorksWithBootsOwnDriverAndIsInWalModeOnlyIfThatIsSafe(@TempDir Path folder) {
    properties.remove("delayq.store");
    properties.put("spring.autoconfigure.exclude", JPA);
    properties.put("spring.datasource.url", "jdbc:sqlite:" + folder.resolve("shop.db"));
    Jobs jobs = start(HandlersTest.Signatures.class).getBean(Jobs.class);

    List<Enqueued> all =
        IntStream.range(0, 50)
            .parallel()
            .mapToObj(n -> jobs.enqueue("bytes", new byte[0]))
            .toList();

    assertThat(all).allMatch(each -> finished(each).state() == JobState.DONE);
    JdbcTemplate jdbc = bean(JdbcTemplate.class);
    assertThat(jdbc.queryForObject("PRAGMA journal_mode", String.class))
        .isEqualTo(BOOT_FOUR ? "wal" : "delete");
    if (!BOOT_FOUR) {
      started.pop().close();
      properties.put(
          "spring.datasource.url", "jdbc:sqlite:" + folder.resolve("shop.db?journal_mode=WAL"));
      assertThat(failureOfStarting()).contains("can corrupt a WAL file");
    }
  }

  @Test
  void aKeyEncryptsWhatIsStored() throws SQLException {
    onPostgres();
    properties.put("delayq.encryption-key", Base64.getEncoder().encodeToString(new byte[32]));
    start(HandlersTest.Signatures.class);

    assertThat(finished(bean(Jobs.class).enqueue("text", "secret")).lastError()).contains("secret");
    assertThat(
            bean(JdbcTemplate.class)
                .queryForList(
                    "SELECT encode(body, 'escape') FROM delayq_job WHERE topic = 'text'",
                    String.class))
        .singleElement()
        .asString()
        .doesNotContain("secret");
  }

  @Test
  void everyPropertyIsDescribedForAnIde() throws IOException {
    List<JsonNode> ours = new ArrayList<>();
    for (URL file :
        Collections.list(
            getClass()
                .getClassLoader()
                .getResources("META-INF/spring-configuration-metadata.json"))) {
      try (InputStream json = file.openStream()) {
        new ObjectMapper().readTree(json).path("properties").forEach(ours::add);
      }
    }
    ours.removeIf(property -> !property.path("name").asText().startsWith("delayq."));

    assertThat(ours)
        .allMatch(property -> property.has("description"))
        .extracting(property -> property.path("name").asText())
        .contains("delayq.store", "delayq.topics", "delayq.dashboard.path");
  }

  static class OwnBeans {
    @Bean
    DelayQ own() {
      return DelayQ.builder(new InMemoryStore()).name("own").start();
    }

    @Bean
    Handlers more() {
      return new Handlers().handle("plain", 1, job -> job.result("plain"));
    }

    @Bean
    Payloads reversed() {
      return new Payloads() {
        @Override
        public Body write(Object payload) {
          return Body.text(payload.toString());
        }

        @Override
        public Object read(Body body, Type type) {
          return new StringBuilder(body.asText()).reverse().toString();
        }
      };
    }
  }

  @Test
  void anApplicationsOwnBeansTakeThePlaceOfOurs() {
    properties.remove("delayq.store");
    start(OwnBeans.class, HandlersTest.Signatures.class);

    assertThat(bean(DelayQ.class).name()).isEqualTo("own");
    assertThat(finished(bean(Producer.class).enqueue(NewJob.on("plain"))).result())
        .contains("plain");
    assertThat(finished(bean(Jobs.class).enqueue("text", "abc")).lastError()).contains("cba");
  }

  @Test
  void itCanBeTurnedOff() {
    properties.put("delayq.enabled", false);

    assertThat(start(Reports.class).getBeanNamesForType(Producer.class)).isEmpty();
  }

  @Test
  void urlsAreCalledIfThatIsAskedForAndNettyIsNewEnough() throws IOException {
    properties.put("delayq.delivery.enabled", true);
    if (!BOOT_FOUR) {
      assertThat(failureOfStarting()).contains("set netty.version");
      return;
    }
    HttpServer receiver =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    receiver.createContext(
        "/",
        call -> {
          call.sendResponseHeaders(200, 0);
          call.getRequestBody().transferTo(call.getResponseBody());
          call.close();
        });
    receiver.start();
    try {
      Jobs jobs = start().getBean(Jobs.class);
      String url = "http://127.0.0.1:" + receiver.getAddress().getPort();

      assertThat(finished(jobs.enqueue(jobs.job("hooks", "echo").url(url))).result())
          .contains("echo");
    } finally {
      receiver.stop(0);
    }
  }
}
