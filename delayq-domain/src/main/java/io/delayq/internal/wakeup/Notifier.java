package io.delayq.internal.wakeup;

import io.delayq.internal.rules.Debt;
import io.delayq.internal.rules.Transition;
import io.delayq.store.JobKey;
import io.delayq.store.TopicLane;
import io.delayq.store.Version;
import java.util.List;

/** Hears what a write means for those who claim and hold jobs. */
public interface Notifier {
  /** The lane has a job at this time, which may be sooner than anyone knows. */
  void jobDue(TopicLane lane, long sortAt);

  /** A group has its turn at this lane at this time. */
  default void turnDue(TopicLane lane, long at) {}

  /** A lease in this topic has ended, which matters if its concurrency is limited. */
  default void slotFreed(String topic) {}

  /** The job was edited or erased while it had this leased version. */
  default void leaseRevoked(Version leased) {}

  /** These steps have been stored. One who does not pass them on hears only that jobs ended. */
  default void stepsMade(List<Transition> steps) {
    steps.stream().filter(Transition::finishes).forEach(step -> jobsEnded(step.key().topic()));
  }

  /** Jobs of this topic have finished or gone, and no step tells which. */
  default void jobsEnded(String topic) {}

  /** A write is over that may have left these debts, which this intent holds meanwhile. */
  default void debtsIncurred(Version intent, List<Debt> debts) {}

  /** A run has been stored that is to follow this running job. */
  default void rerunStored(JobKey job) {}
}
