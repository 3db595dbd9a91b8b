package io.delayq.internal.wakeup;

import io.delayq.internal.rules.Debt;
import io.delayq.internal.rules.TopicHost;
import io.delayq.internal.rules.Transition;
import io.delayq.store.JobKey;
import io.delayq.store.Outlook;
import io.delayq.store.TopicLane;
import io.delayq.store.Version;
import java.util.List;

/** A part of the engine that acts on news. No method may block. */
public interface WakeupListener {
  /**
   * The lane has a job at this time.
   *
   * @param own whether this node wrote it, and so may be the only one to know of it
   */
  default void jobDue(TopicLane lane, long sortAt, boolean own) {}

  /** A group has its turn at this lane at this time. */
  default void turnDue(TopicLane lane, long at) {}

  /** A lease in a limited topic has ended, here or elsewhere. */
  default void slotFreed(String topic) {}

  /** Jobs of this topic that were set aside may be ready to go. */
  default void lineReady(String topic) {}

  /** A host that was down has answered, here or elsewhere. */
  default void hostRecovered(TopicHost host) {}

  /** This node has voided a lease. Returns whether the listener held it. */
  default boolean leaseRevoked(Version leased) {
    return false;
  }

  /** Another node has voided some lease in this topic. */
  default void leaseRevokedElsewhere(String topic) {}

  /** This node has stored these steps. */
  default void stepsMade(List<Transition> steps) {}

  /** Jobs of this topic have finished or gone, by this node's doing or another's. */
  default void jobsEnded(String topic, boolean own) {}

  /** A write of this node may have left these debts, which this intent holds meanwhile. */
  default void debtsIncurred(Version intent, List<Debt> debts) {}

  /** This node has stored a run that is to follow this running job. */
  default void rerunStored(JobKey job) {}

  /** Settings have changed or hints were missed, so only a look can tell what is to do. */
  default void lookNeeded() {}

  /** The poller has looked at the whole store, which makes up for every hint that was lost. */
  default void looked(Outlook outlook) {}
}
