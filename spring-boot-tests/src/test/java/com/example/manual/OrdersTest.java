package com.example.manual;

import static org.assertj.core.api.Assertions.assertThat;

import io.delayq.spring.test.DelayQTest;
import io.delayq.spring.test.TestJobs;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.test.context.SpringBootTest;

@SpringBootTest
@DelayQTest
class OrdersTest {
  @Autowired Orders orders;
  @Autowired TestJobs jobs;

  @Test
  void anOrderIsClosedAfterHalfAnHour() {
    orders.place(new Orders.Order(42));
    jobs.assertEnqueued("orders", new Orders.Order(42));

    jobs.advance(Duration.ofMinutes(30));

    assertThat(jobs.enqueued("orders").get(0).result()).contains("closed 42");
  }
}
