package com.example.boot;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.delayq.spring.JobHandler;
import io.delayq.spring.JobSchedule;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.springframework.scheduling.annotation.Async;

/** What fails the start, and what it then says. */
class MistakesTest extends Applications {
  static class TwoPayloads {
    @JobHandler("t")
    void wrong(String one, String other) {}
  }

  static class OddResult {
    @JobHandler("t")
    List<String> wrong() {
      return List.of();
    }
  }

  static class Asynchronous {
    @Async
    @JobHandler("t")
    void wrong() {}
  }

  static class BadTopic {
    @JobHandler("my topic")
    void wrong() {}
  }

  static class Unresolved {
    @JobHandler("${absent}")
    void wrong() {}
  }

  static class BadCron {
    @JobSchedule(name = "n", cron = "0 30 25 * * *")
    void wrong() {}
  }

  static class NoTiming {
    @JobSchedule(name = "n")
    void wrong() {}
  }

  static class ScheduleWithPayload {
    @JobSchedule(name = "n", every = "1h")
    void wrong(String payload) {}
  }

  static class TwoHandlers {
    @JobHandler("t")
    void wrong() {}

    @JobHandler("t")
    void other() {}
  }

  static Stream<Arguments> methods() {
    return Stream.of(
        arguments(TwoPayloads.class, "one payload"),
        arguments(OddResult.class, "it returns java.util.List"),
        arguments(Asynchronous.class, "@Async"),
        arguments(BadTopic.class, "my topic"),
        arguments(Unresolved.class, "absent"),
        arguments(BadCron.class, "25"),
        arguments(NoTiming.class, "either cron or every"),
        arguments(ScheduleWithPayload.class, "no payload"),
        arguments(TwoHandlers.class, "TwoHandlers.other"));
  }

  @ParameterizedTest
  @MethodSource("methods")
  void aWrongMethodIsNamed(Class<?> bean, String reason) {
    assertThat(failureOfStarting(bean)).contains(bean.getSimpleName() + ".wrong", reason);
  }

  @ParameterizedTest
  @CsvSource({
    "delayq.pol-interval, 1s, delayq.pol-interval",
    "delayq.topics.mail.rat, 1/s, delayq.topics.mail.rat",
    "delayq.topics.mail.rate, fast, delayq.topics.mail: rate",
    "delayq.store, mysql://127.0.0.1:1/x, io.delayq:delayq-store-mysql",
    "delayq.dashboard.enabled, true, a servlet application with Spring Security"
  })
  void aWrongPropertyIsNamed(String name, String value, String reason) {
    properties.put(name, value);

    assertThat(failureOfStarting()).contains(reason);
  }

  @Test
  void anApplicationWithNoStoreIsToldHowToGetOne() {
    properties.remove("delayq.store");
    assertThat(failureOfStarting()).contains("a DataSource, or set delayq.store");

    withJpa();
    assertThat(failureOfStarting()).contains("no store for H2");
  }
}
