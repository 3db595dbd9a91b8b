package io.delayq.api.internal.metrics;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.LongSupplier;
import java.util.function.Predicate;
import java.util.stream.LongStream;

/** The last five minutes, in a ring that the events themselves turn. */
final class RecentSteps {
  private static final int SHOWN = 60;
  // One more is being filled, and another may begin while the rest are read.
  private static final int KEPT = SHOWN + 2;
  private static final Slot IDLE = new Slot(Long.MIN_VALUE, Map.of());

  private final AtomicReferenceArray<Slot> ring =
      new AtomicReferenceArray<>(Collections.nCopies(KEPT, IDLE).toArray(Slot[]::new));
  private final LongSupplier nanoTime;
  private final long originNanos;

  /** One step, by the label of each topic that had an event in it. Labels are few. */
  private record Slot(long number, Map<String, Tally> byLabel) {}

  /** The counts of one label in one step. */
  static final class Tally {
    final LongAdder enqueued = new LongAdder();
    final LongAdder done = new LongAdder();
    final LongAdder failed = new LongAdder();
    final Quantiles lateness = new Quantiles();
  }

  RecentSteps(LongSupplier nanoTime) {
    this.nanoTime = nanoTime;
    this.originNanos = nanoTime.getAsLong();
  }

  Tally current(String label) {
    long number = currentNumber();
    Slot slot = ring.get(indexOf(number));
    if (slot.number != number) {
      slot =
          ring.updateAndGet(
              indexOf(number),
              old -> old.number < number ? new Slot(number, new ConcurrentHashMap<>()) : old);
    }
    Tally tally = slot.byLabel.get(label);
    return tally != null ? tally : slot.byLabel.computeIfAbsent(label, first -> new Tally());
  }

  /** The steps that have ended, summed over these labels. */
  List<Step> ended(Predicate<String> labels) {
    long current = currentNumber();
    return LongStream.range(current - SHOWN, current)
        .mapToObj(number -> step(number, labels))
        .toList();
  }

  private Step step(long number, Predicate<String> labels) {
    Slot found = ring.get(indexOf(number));
    Tally sum = new Tally();
    (found.number == number ? found : IDLE)
        .byLabel.forEach(
            (label, tally) -> {
              if (labels.test(label)) {
                sum.enqueued.add(tally.enqueued.sum());
                sum.done.add(tally.done.sum());
                sum.failed.add(tally.failed.sum());
                sum.lateness.addAll(tally.lateness);
              }
            });
    return new Step(
        sum.enqueued.sum(),
        sum.done.sum(),
        sum.failed.sum(),
        sum.lateness.percentile(50),
        sum.lateness.percentile(99));
  }

  private long currentNumber() {
    return (nanoTime.getAsLong() - originNanos) / Step.LENGTH.toNanos();
  }

  private static int indexOf(long number) {
    return Math.floorMod(number, KEPT);
  }
}
