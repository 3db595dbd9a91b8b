package com.example.boot;

import static org.assertj.core.api.Assertions.assertThat;

import io.delayq.job.Job;
import io.delayq.job.NewJob;
import io.delayq.spring.DelayQCustomizer;
import io.delayq.spring.JobHandler;
import io.delayq.spring.Jobs;
import io.delayq.spring.test.DelayQTest;
import io.delayq.spring.test.TestJobs;
import io.delayq.store.Store;
import io.delayq.testing.InMemoryStore;
import java.util.concurrent.Executor;
import java.util.concurrent.ForkJoinPool;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.test.context.SpringBootTest;
import org.springframework.context.ApplicationContext;
import org.springframework.context.annotation.Bean;

@DelayQTest
@SpringBootTest(
    classes = {Applications.Application.class, TestAnnotationBesideOwnBeansTest.Own.class},
    properties = "spring.data.jpa.repositories.enabled=false")
class TestAnnotationBesideOwnBeansTest {
  static class Own {
    @Bean
    DelayQCustomizer ownExecutor() {
      return builder -> builder.executor(ForkJoinPool.commonPool());
    }

    @Bean
    Store ownStore() {
      return new InMemoryStore();
    }

    @JobHandler("where")
    String where() {
      return Thread.currentThread().getName();
    }
  }

  @Autowired ApplicationContext context;
  @Autowired Jobs producer;
  @Autowired TestJobs jobs;

  @Test
  void jobsRunOnTheTestsThreadWhateverTheApplicationChose() {
    producer.enqueue(NewJob.on("where"));
    jobs.runDue();

    Job job = jobs.enqueued("where").get(0);
    assertThat(job.result()).contains(Thread.currentThread().getName());
  }

  /** Boot makes none if any bean is an executor. */
  @Test
  void theApplicationKeepsBootsExecutor() {
    assertThat(context.getBeanNamesForType(Executor.class)).contains("applicationTaskExecutor");
  }
}
