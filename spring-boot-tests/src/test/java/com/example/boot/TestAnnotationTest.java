package com.example.boot;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.delayq.handler.RunningJob;
import io.delayq.job.Job;
import io.delayq.job.JobState;
import io.delayq.job.NewJob;
import io.delayq.retry.RetryPolicy;
import io.delayq.spring.JobHandler;
import io.delayq.spring.JobSchedule;
import io.delayq.spring.Jobs;
import io.delayq.spring.test.DelayQTest;
import io.delayq.spring.test.TestJobs;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.test.context.SpringBootTest;
import org.springframework.transaction.annotation.Transactional;

/** On H2, for which DelayQ has no store. */
@DelayQTest
@SpringBootTest(
    classes = {Applications.Application.class, TestAnnotationTest.Shop.class},
    properties = {"spring.data.jpa.repositories.enabled=false", "delayq.delivery.enabled=true"})
class TestAnnotationTest {
  record Order(int number) {}

  static class Shop {
    private final List<String> log = new CopyOnWriteArrayList<>();
    private final Jobs jobs;

    Shop(Jobs jobs) {
      this.jobs = jobs;
    }

    List<String> log() {
      return log;
    }

    @Transactional
    void place(int number) {
      jobs.enqueue("orders", new Order(number), Duration.ofMinutes(30));
      if (number < 0) {
        throw new IllegalArgumentException("no such order");
      }
    }

    @Transactional
    @JobHandler("orders")
    void close(Order order) {
      jobs.enqueue("mail", "closed " + order.number());
      jobs.enqueue("mail", "sorry");
    }

    @JobHandler("mail")
    void mail(String text) {
      log.add(text);
    }

    @JobHandler("flaky")
    void flaky(RunningJob job) {
      log.add("attempt " + job.attempts());
      throw new IllegalStateException("not yet");
    }

    @JobSchedule(name = "nightly", cron = "0 30 2 * * *")
    void nightly() {}
  }

  @Autowired Shop shop;
  @Autowired Jobs producer;
  @Autowired TestJobs jobs;

  @BeforeEach
  void eachTestStartsWithNoJobs() {
    shop.log().clear();
    jobs.assertNothingEnqueued("orders");
  }

  @Test
  void aJobRunsWhenTheClockReachesIt() {
    shop.place(42);

    assertThat(jobs.assertEnqueued("orders", new Order(42)).runAt())
        .isEqualTo(jobs.now().plus(Duration.ofMinutes(30)));
    jobs.advance(Duration.ofMinutes(29));
    assertThat(shop.log()).isEmpty();
    jobs.advance(Duration.ofMinutes(1));
    assertThat(shop.log()).containsExactly("closed 42", "sorry");
    assertThat(jobs.enqueued("orders")).extracting(Job::state).containsExactly(JobState.DONE);
  }

  @Test
  void nothingRunsUntilTheTestSaysSo() {
    IntStream.range(0, 20).parallel().forEach(n -> producer.enqueue("mail", "to " + n));

    assertThat(jobs.enqueued("mail")).hasSize(20).allMatch(job -> job.state() == JobState.READY);
    jobs.runDue();
    assertThat(shop.log()).hasSize(20);
  }

  @Test
  void aJobWhoseTransactionRolledBackIsNotThere() {
    shop.place(1);
    assertThatThrownBy(() -> shop.place(-1)).hasMessage("no such order");

    assertThat(jobs.payloads("orders", Order.class)).containsExactly(new Order(1));
    assertThatThrownBy(() -> jobs.assertEnqueued("orders", new Order(-1)))
        .isInstanceOf(AssertionError.class)
        .hasMessageContaining("{\"number\":1}");
    assertThatThrownBy(() -> jobs.assertNothingEnqueued("orders"))
        .isInstanceOf(AssertionError.class);
  }

  @Test
  @Transactional
  void aTestsOwnTransactionCountsAsCommittedUnlessItIsDoomed() {
    shop.place(1);
    jobs.advance(Duration.ofMinutes(30));
    assertThat(shop.log()).containsExactly("closed 1", "sorry");

    assertThatThrownBy(() -> shop.place(-1)).hasMessage("no such order");
    assertThat(jobs.payloads("orders", Order.class)).containsExactly(new Order(1));
  }

  @Test
  void retriesAndSchedulesRunAtTheirInstantsAndNoUrlIsCalled() {
    producer.enqueue(NewJob.on("flaky").retry(RetryPolicy.defaults().maxAttempts(3)));
    producer.enqueue(NewJob.on("hooks").url("http://127.0.0.1:1/"));

    jobs.advance(Duration.ofDays(3));

    assertThat(shop.log()).containsExactly("attempt 1", "attempt 2", "attempt 3");
    assertThat(jobs.enqueued("nightly")).hasSize(3);
    assertThat(jobs.enqueued("hooks")).extracting(Job::attempts).containsExactly(0);
  }
}
