package io.delayq.chaos;

import static java.time.Duration.ofMillis;

import io.delayq.e2e.Api;
import io.delayq.history.History;
import io.delayq.history.Name;
import io.delayq.history.Send;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicLong;
import java.util.random.RandomGenerator;

/** Makes debounced calls, so close together that they find their job in any state. Thread-safe. */
final class DebounceProducer {
  /** Then it goes on to the next id, so that each has a last call that must run. */
  private static final int CALLS_AN_ID = 12;

  private final History history;
  private final Balancer balancer;
  private final Producer producer;
  private final AtomicLong calls = new AtomicLong();

  DebounceProducer(History history, Balancer balancer, Producer producer) {
    this.history = history;
    this.balancer = balancer;
    this.producer = producer;
  }

  void call() throws Exception {
    RandomGenerator random = ThreadLocalRandom.current();
    long number = calls.getAndIncrement();
    long id = number / CALLS_AN_ID;
    Name name = new Name(id % 2 == 0 ? Topics.DELIVERED : Topics.PULLED, "edited-" + id);
    String tag = "edit" + number;
    Duration delay = ofMillis(random.nextInt(1, random.nextBoolean() ? 30 : 300));
    Duration maxWait = random.nextBoolean() ? delay.plusMillis(random.nextInt(200)) : null;
    Map<String, Object> job = producer.tagged(name.topic(), tag);
    job.put("id", name.id());
    job.put("delay", delay.toMillis() + "ms");
    job.put("debounce", maxWait == null ? Map.of() : Map.of("maxWait", maxWait.toMillis() + "ms"));
    Send send = history.debounce(tag, name, System.currentTimeMillis(), delay, maxWait);
    if (balancer
        .tryOnce("POST", Api.in(name.topic(), "jobs"), job)
        .filter(reply -> reply.status() != 409)
        .isPresent()) {
      send.accepted();
    }
    if (random.nextInt(5 * CALLS_AN_ID) == 0) {
      producer.cancel(name);
    }
  }
}
