package io.delayq.contract;

import static java.time.Duration.ofSeconds;

import io.delayq.DelayQ;
import io.delayq.contract.internal.Interposer;
import io.delayq.internal.audit.AuditRow;
import io.delayq.internal.settings.Beacon;
import io.delayq.pull.ClaimRequest;
import io.delayq.pull.LeasedJob;
import io.delayq.store.StoreException;
import io.delayq.store.TopicLane;
import io.delayq.topic.TopicSettings;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.UnaryOperator;

/** What the cases work with that follow jobs through whole nodes. */
abstract class NodeCases extends Cases {
  NodeCases(StoreContract contract) {
    super(contract);
  }

  /** Lets every node look at the store. */
  void poll() {
    clock.advance(ofSeconds(1));
  }

  List<LeasedJob> pull(DelayQ node, int most) {
    CompletableFuture<List<LeasedJob>> answer =
        node.leases().claimAsync(ClaimRequest.on(TOPIC).max(most));
    clock.runDue();
    return answer.getNow(null);
  }

  /** The lanes that hold a row, but for the settings' beacon and the audit. */
  List<TopicLane> lanesInUse() {
    return store().look().earliest().keySet().stream()
        .filter(lane -> !lane.equals(Beacon.SETTINGS.lane()) && !lane.equals(AuditRow.LANE))
        .toList();
  }

  void configure(UnaryOperator<TopicSettings> change) {
    delayq().topics().configure(TOPIC, change);
  }

  /** A link that breaks for good once it has carried so many writes. */
  static Interposer dyingAfter(int writes) {
    AtomicInteger left = new AtomicInteger(writes);
    return call -> {
      if (left.get() == 0) {
        throw new StoreException("the node is dead");
      }
      // Its heartbeat is not among the writes that count.
      left.addAndGet(call.isWrite() && !call.is("swap") ? -1 : 0);
      return call.proceed();
    };
  }
}
