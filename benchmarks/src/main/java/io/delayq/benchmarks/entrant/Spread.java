package io.delayq.benchmarks.entrant;

import io.delayq.job.Job;
import io.delayq.job.NewJob;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicIntegerArray;
import org.jspecify.annotations.Nullable;

/** Deals jobs round a number of groups, and checks that ordered ones start in that order. */
final class Spread {
  /** Leaves jobs with no group. */
  static final Spread NONE = new Spread(0, false);

  private final int groups;
  private final boolean ordered;
  private final AtomicInteger dealt = new AtomicInteger();
  private final AtomicIntegerArray started;
  private volatile @Nullable String disorder;

  Spread(int groups, boolean ordered) {
    this.groups = groups;
    this.ordered = ordered;
    this.started = new AtomicIntegerArray(ordered ? groups : 0);
  }

  static String name(int group) {
    return "customer-" + group;
  }

  /** Jobs must come in the order of their numbers. */
  NewJob deal(NewJob job) {
    return groups == 0 ? job : job.group(name(dealt.getAndIncrement() % groups));
  }

  void start(Job job) {
    if (ordered) {
      int number = Payloads.numberIn(job.bodyAsText());
      int place = started.getAndIncrement(number % groups);
      if (place != number / groups) {
        disorder = name(number % groups) + " ran its job " + number / groups + " in place " + place;
      }
    }
  }

  void requireOrder() {
    if (disorder != null) {
      throw new IllegalStateException(disorder);
    }
  }
}
