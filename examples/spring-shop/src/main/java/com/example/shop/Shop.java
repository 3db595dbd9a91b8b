package com.example.shop;

import com.example.shop.Orders.Status;
import io.delayq.spring.JobHandler;
import io.delayq.spring.Jobs;
import java.time.Duration;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Transactional;

/** An order and its job are stored together or not at all. */
@Service
class Shop {
  static final String TOPIC = "close-unpaid-order";

  record Unpaid(long order) {}

  private final Orders orders;
  private final Jobs jobs;
  private final Duration timeToPay;

  Shop(Orders orders, Jobs jobs, @Value("${shop.time-to-pay}") Duration timeToPay) {
    this.orders = orders;
    this.jobs = jobs;
    this.timeToPay = timeToPay;
  }

  @Transactional
  public long place() {
    long order = orders.add();
    jobs.enqueue(jobs.job(TOPIC, new Unpaid(order)).id(jobId(order)).after(timeToPay));
    return order;
  }

  @Transactional
  public boolean pay(long order) {
    boolean paid = orders.settle(order, Status.PAID);
    if (paid) {
      jobs.cancel(TOPIC, jobId(order));
    }
    return paid;
  }

  /** A job may run twice, or just as the payment arrives, so the order's status decides. */
  @JobHandler(TOPIC)
  void closeIfUnpaid(Unpaid unpaid) {
    orders.settle(unpaid.order(), Status.CLOSED);
  }

  static String jobId(long order) {
    return "order-" + order;
  }
}
