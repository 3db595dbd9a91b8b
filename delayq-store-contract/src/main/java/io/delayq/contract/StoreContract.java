package io.delayq.contract;

import io.delayq.store.Store;
import io.delayq.store.StoreOptions;
import java.util.concurrent.ThreadLocalRandom;
import org.junit.jupiter.api.Nested;

/**
 * What every store must do. A store joins by extending this and saying how to open it. Each test
 * has a namespace of its own, and most set the store's time.
 */
public abstract class StoreContract {
  /** Opens the store. Stores opened with one namespace must hold the same jobs. */
  protected abstract Store open(StoreOptions options);

  /**
   * A namespace that no other test has used: by default {@code contract_} and random digits. A test
   * may also use this name with {@code x} added. The contract removes nothing that it stored, so
   * override this to learn what to drop from a server that outlives the run.
   */
  protected String newNamespace() {
    return "contract_%012x".formatted(ThreadLocalRandom.current().nextLong(1L << 48));
  }

  @Nested
  class Writing extends WritingCases {
    Writing() {
      super(StoreContract.this);
    }
  }

  @Nested
  class Claiming extends ClaimingCases {
    Claiming() {
      super(StoreContract.this);
    }
  }

  @Nested
  class Reading extends ReadingCases {
    Reading() {
      super(StoreContract.this);
    }
  }

  @Nested
  class Batching extends BatchCases {
    Batching() {
      super(StoreContract.this);
    }
  }

  @Nested
  class SlowHosts extends SlowHostCases {
    SlowHosts() {
      super(StoreContract.this);
    }
  }

  @Nested
  class Breaking extends BreakerCases {
    Breaking() {
      super(StoreContract.this);
    }
  }

  @Nested
  class Explaining extends ExplainingCases {
    Explaining() {
      super(StoreContract.this);
    }
  }

  @Nested
  class Racing extends RacingCases {
    Racing() {
      super(StoreContract.this);
    }
  }

  @Nested
  class Producing extends ProducingCases {
    Producing() {
      super(StoreContract.this);
    }
  }

  @Nested
  class Listing extends ListingCases {
    Listing() {
      super(StoreContract.this);
    }
  }

  @Nested
  class Forecasting extends ForecastCases {
    Forecasting() {
      super(StoreContract.this);
    }
  }

  @Nested
  class Running extends RunningCases {
    Running() {
      super(StoreContract.this);
    }
  }

  @Nested
  class Holding extends HoldingCases {
    Holding() {
      super(StoreContract.this);
    }
  }

  @Nested
  class Recovering extends RecoveringCases {
    Recovering() {
      super(StoreContract.this);
    }
  }

  @Nested
  class Doubting extends LostReplyCases {
    Doubting() {
      super(StoreContract.this);
    }
  }

  @Nested
  class Freezing extends FreezingCases {
    Freezing() {
      super(StoreContract.this);
    }
  }

  @Nested
  class Pulling extends PullingCases {
    Pulling() {
      super(StoreContract.this);
    }
  }

  @Nested
  class Limiting extends LimitCases {
    Limiting() {
      super(StoreContract.this);
    }
  }

  @Nested
  class GroupTurns extends GroupTurnCases {
    GroupTurns() {
      super(StoreContract.this);
    }
  }

  @Nested
  class GroupOrder extends GroupOrderCases {
    GroupOrder() {
      super(StoreContract.this);
    }
  }

  @Nested
  class GroupFaults extends GroupFaultCases {
    GroupFaults() {
      super(StoreContract.this);
    }
  }

  @Nested
  class GroupViews extends GroupViewCases {
    GroupViews() {
      super(StoreContract.this);
    }
  }

  @Nested
  class Debouncing extends DebounceCases {
    Debouncing() {
      super(StoreContract.this);
    }
  }

  @Nested
  class Windows extends WindowCases {
    Windows() {
      super(StoreContract.this);
    }
  }

  @Nested
  class Followers extends FollowerCases {
    Followers() {
      super(StoreContract.this);
    }
  }

  @Nested
  class BatchFollowers extends BatchFollowerCases {
    BatchFollowers() {
      super(StoreContract.this);
    }
  }

  @Nested
  class Awaiting extends AwaitingCases {
    Awaiting() {
      super(StoreContract.this);
    }
  }

  @Nested
  class Scopes extends ScopeCases {
    Scopes() {
      super(StoreContract.this);
    }
  }

  @Nested
  class Accounting extends AccountingCases {
    Accounting() {
      super(StoreContract.this);
    }
  }

  @Nested
  class Operating extends OperatingCases {
    Operating() {
      super(StoreContract.this);
    }
  }

  @Nested
  class Encrypting extends EncryptionCases {
    Encrypting() {
      super(StoreContract.this);
    }
  }

  @Nested
  class Repairing extends RepairCases {
    Repairing() {
      super(StoreContract.this);
    }
  }

  @Nested
  class Retrying extends RetryingCases {
    Retrying() {
      super(StoreContract.this);
    }
  }

  @Nested
  class Scheduling extends ScheduleCases {
    Scheduling() {
      super(StoreContract.this);
    }
  }

  @Nested
  class Signing extends KeyCases {
    Signing() {
      super(StoreContract.this);
    }
  }

  @Nested
  class Listening extends ListeningCases {
    Listening() {
      super(StoreContract.this);
    }
  }

  @Nested
  class RealTime extends RealTimeCases {
    RealTime() {
      super(StoreContract.this);
    }
  }
}
