package com.example.shop;

import static java.time.Duration.ofMinutes;
import static org.assertj.core.api.Assertions.assertThat;

import com.example.shop.Orders.Status;
import io.delayq.job.JobState;
import io.delayq.spring.test.DelayQTest;
import io.delayq.spring.test.TestJobs;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.test.context.SpringBootTest;

/** The shop's rules, with no waiting. */
@SpringBootTest(properties = "shop.file=target/shop-test.db")
@DelayQTest
class ShopTest {
  @Autowired Shop shop;
  @Autowired Orders orders;
  @Autowired TestJobs jobs;

  @Test
  void anUnpaidOrderIsClosedWhenItsTimeIsUp() {
    long order = shop.place();

    jobs.advance(ofMinutes(29));
    assertThat(orders.status(order)).contains(Status.UNPAID);

    jobs.advance(ofMinutes(1));
    assertThat(orders.status(order)).contains(Status.CLOSED);
    assertThat(shop.pay(order)).isFalse();
  }

  @Test
  void paymentCancelsTheClosing() {
    long order = shop.place();

    assertThat(shop.pay(order)).isTrue();
    jobs.advance(ofMinutes(30));

    assertThat(orders.status(order)).contains(Status.PAID);
    assertThat(jobs.assertEnqueued(Shop.TOPIC, new Shop.Unpaid(order)).state())
        .isEqualTo(JobState.CANCELLED);
  }
}
