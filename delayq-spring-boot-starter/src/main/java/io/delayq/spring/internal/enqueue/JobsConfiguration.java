package io.delayq.spring.internal.enqueue;

import io.delayq.DelayQ;
import io.delayq.job.Producer;
import io.delayq.spring.Jobs;
import io.delayq.spring.Payloads;
import io.delayq.spring.internal.JobsDatabase;
import io.delayq.spring.internal.monitor.Tracing;
import java.util.function.Supplier;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Primary;
import org.springframework.util.function.SingletonSupplier;

/** The producer. It asks for the node at first use, so a listener may inject it too. */
@Configuration(proxyBeanMethods = false)
public class JobsConfiguration {
  // Primary, because DelayQ is a Producer too: one that joins no transaction.
  @Bean
  @Primary
  @ConditionalOnMissingBean(value = Producer.class, ignored = DelayQ.class)
  Jobs delayqJobs(
      ObjectProvider<DelayQ> delayq,
      ObjectProvider<JobsDatabase> database,
      Payloads payloads,
      Tracing tracing) {
    Supplier<CurrentProducer> current =
        SingletonSupplier.of(() -> new CurrentProducer(delayq.getObject(), database.getObject()))
            ::obtain;
    return new TransactionalJobs(() -> current.get().get(), payloads, tracing);
  }
}
