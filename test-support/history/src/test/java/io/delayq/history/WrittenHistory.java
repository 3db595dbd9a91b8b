package io.delayq.history;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A history that a test writes step by step, and the verdict on it. */
abstract class WrittenHistory {
  static final Name NAME = new Name("orders", "a");

  long nanos;
  final History history = new History(() -> nanos += 1000);
  Set<String> forgetful = Set.of();

  void pass(Duration time) {
    nanos += time.toNanos();
  }

  void accept(String tag) {
    history.enqueue(tag, new Name("orders", tag), 0).accepted();
  }

  Run start(String tag, int attempt) {
    return history.start(
        new Run.Seen(tag, new Name("orders", tag), attempt, "node", nanos / 1_000_000),
        history.now());
  }

  void finish(Run run) {
    run.report(Run.Ending.DONE);
    run.accepted();
    history.found(run.seen.tag(), Fate.DONE);
  }

  void fault(String node, Duration time) {
    Fault fault = history.fault("freeze", node);
    pass(time);
    fault.end();
  }

  void cancel(boolean wasRunning) {
    history.change(Change.Kind.CANCEL, NAME).applied("a", wasRunning ? 1 : 0, wasRunning);
    history.found("a", Fate.CANCELLED);
  }

  Verdict verdict() {
    return Checker.check(
        history,
        new Conditions(ofSeconds(3), forgetful, ofMillis(50), Map.of("orders", ofSeconds(10))));
  }

  List<Rule> broken() {
    return verdict().violations().stream().map(Violation::rule).toList();
  }
}
