package io.delayq.internal.follow;

import io.delayq.internal.loop.GroupCommit;
import io.delayq.internal.loop.Loops;
import io.delayq.internal.loop.PendingWrite;
import io.delayq.internal.loop.RetryLimits;
import io.delayq.internal.reserved.Intents;
import io.delayq.internal.rules.Debt;
import io.delayq.internal.wakeup.WakeupListener;
import io.delayq.store.StoreException;
import io.delayq.store.Version;
import java.time.Duration;
import java.util.List;
import java.util.Set;

/**
 * Settles the debts of this node's writes right behind them, by group commit. What it cannot settle
 * soon is left to its intent.
 */
public final class DebtQueue implements WakeupListener {
  private static final int MOST_INTENTS = 10_000;
  private static final int MOST_BYTES = 16 << 20;
  private static final int BYTES_A_DEBT = 500;

  private final Followers followers;
  private final Intents intents;
  private final GroupCommit<Declared> commit;

  private static final class Declared extends PendingWrite {
    final Version intent;
    List<Debt> debts;

    Declared(Version intent, List<Debt> debts) {
      super((long) BYTES_A_DEBT * debts.size());
      this.intent = intent;
      this.debts = debts;
    }

    @Override
    protected void giveUp(RuntimeException cause) {}
  }

  public DebtQueue(Followers followers, Intents intents, Loops loops) {
    this.followers = followers;
    this.intents = intents;
    this.commit =
        new GroupCommit<>("followers", loops, RetryLimits.FOR_CALLERS, this::settle, () -> {});
  }

  @Override
  public void debtsIncurred(Version intent, List<Debt> debts) {
    if (commit.isBelow(MOST_INTENTS, MOST_BYTES)) {
      commit.submit(List.of(new Declared(intent, debts)));
    }
  }

  public void close(Duration limit) {
    commit.close(limit, new StoreException("DelayQ was closed"));
  }

  private List<Declared> settle(List<Declared> batch) {
    Set<Debt> unsettled =
        followers.settle(batch.stream().flatMap(each -> each.debts.stream()).toList());
    batch.forEach(each -> each.debts = each.debts.stream().filter(unsettled::contains).toList());
    intents.fulfil(
        batch.stream().filter(each -> each.debts.isEmpty()).map(each -> each.intent).toList());
    return batch.stream().filter(each -> !each.debts.isEmpty()).toList();
  }
}
