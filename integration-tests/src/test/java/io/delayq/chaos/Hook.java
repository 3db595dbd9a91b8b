package io.delayq.chaos;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.time.Duration.ofSeconds;

import io.delayq.e2e.Receiver;
import io.delayq.history.History;
import io.delayq.history.Name;
import java.time.Duration;
import java.util.concurrent.ThreadLocalRandom;

/** What delivered jobs call. */
final class Hook implements Receiver.Answer {
  /** Long enough that every fault finds deliveries in flight. */
  private static final int MOST_MILLIS = 60;

  private static final Duration LONGEST_JOURNEY = ofSeconds(1);

  private final History history;
  private final Attempts attempts;
  private volatile long heldUpSince = Long.MAX_VALUE;

  Hook(History history, Attempts attempts) {
    this.history = history;
    this.attempts = attempts;
  }

  /** Until {@link #thawed}, a request may be one that a node had all but sent when it froze. */
  void frozen() {
    heldUpSince = history.now();
  }

  void thawed() {
    heldUpSince = Long.MAX_VALUE;
  }

  @Override
  public int to(Receiver.Call call) throws InterruptedException {
    Attempts.Attempt attempt =
        attempts.start(
            name -> call.headers().containsKey(name) ? call.headers().get(name).get(0) : null,
            UTF_8.decode(call.body()).toString(),
            new Name(call.headers().get("DelayQ-Topic").get(0), call.jobId()),
            call.attempt(),
            Math.min(history.now(), heldUpSince) - LONGEST_JOURNEY.toNanos());
    Thread.sleep(ThreadLocalRandom.current().nextInt(MOST_MILLIS));
    attempt.run().report(attempt.ending());
    return switch (attempt.ending()) {
      case DONE -> 204;
      case FAILED_FOR_GOOD -> 410;
      default -> 500;
    };
  }
}
