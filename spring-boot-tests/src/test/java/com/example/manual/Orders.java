package com.example.manual;

import io.delayq.spring.JobHandler;
import io.delayq.spring.JobSchedule;
import io.delayq.spring.Jobs;
import java.time.Duration;
import org.springframework.stereotype.Component;
import org.springframework.transaction.annotation.Transactional;

@Component
class Orders {
  record Order(long number) {}

  private final Jobs jobs;

  Orders(Jobs jobs) {
    this.jobs = jobs;
  }

  @Transactional
  void place(Order order) {
    jobs.enqueue("orders", order, Duration.ofMinutes(30));
  }

  @JobHandler("orders")
  String closeIfUnpaid(Order order) {
    return "closed " + order.number();
  }

  @JobSchedule(name = "nightly", cron = "0 30 2 * * *", zone = "Europe/Berlin")
  void report() {
    System.out.println("Good morning");
  }
}
