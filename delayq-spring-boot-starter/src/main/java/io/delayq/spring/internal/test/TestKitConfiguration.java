package io.delayq.spring.internal.test;

import io.delayq.DelayQ;
import io.delayq.spring.Payloads;
import io.delayq.spring.internal.JobsDatabase;
import io.delayq.spring.internal.LastCustomizer;
import io.delayq.spring.internal.handler.Deliveries;
import io.delayq.store.Store;
import io.delayq.testing.InMemoryStore;
import java.time.Duration;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Primary;

/** Beans that take the place of the store and of deliveries. It is imported, and never scanned. */
public class TestKitConfiguration {
  @Bean
  SteppedDriver delayqTestDriver() {
    return new SteppedDriver();
  }

  @Bean
  @Primary
  Store delayqTestStore(SteppedDriver driver) {
    return new InMemoryStore(driver.clock);
  }

  @Bean
  JobsDatabase delayqTestDatabase() {
    return new JobsDatabase(null);
  }

  @Bean
  Deliveries delayqTestDeliveries() {
    return handlers -> {};
  }

  @Bean
  RecordedJobs delayqTestJobs(
      SteppedDriver driver, ObjectProvider<DelayQ> delayq, ObjectProvider<Payloads> payloads) {
    return new RecordedJobs(driver, delayq::getObject, payloads::getObject);
  }

  /** As in the test kit, so that months can pass with few looks and renewals. */
  @Bean
  LastCustomizer delayqTestCustomizer(SteppedDriver driver) {
    return builder ->
        builder
            .driver(driver)
            .executor(driver::execute)
            .pollInterval(Duration.ofHours(1))
            .lease(Duration.ofHours(1));
  }
}
