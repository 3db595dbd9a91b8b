package io.delayq.internal.turn;

import static org.assertj.core.api.Assertions.assertThat;

import io.delayq.group.GroupSettings;
import io.delayq.internal.group.GroupId;
import io.delayq.internal.group.GroupLedger;
import io.delayq.internal.group.GroupLedger.Slot;
import io.delayq.internal.group.GroupState;
import io.delayq.internal.limit.RateBook;
import io.delayq.store.JobKey;
import io.delayq.topic.GroupRules;
import io.delayq.topic.Rate;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

/** A job that leaves a host's line, in a group that may start one job a second. */
class ReadmissionTest {
  private static final Rate RATE = Rate.perSecond(1);
  private static final JobKey JOB = new JobKey("t", "a");
  private static final long NOW = 1_000_000;

  private final RateBook withItsStart = new RateBook(0).at(NOW, Optional.of(RATE)).plus(1, RATE);
  private final GroupLedger ledger =
      new GroupLedger(
          new GroupId("t", "acme"),
          null,
          withItsStart,
          List.of(new Slot(JOB, 1, NOW, withItsStart.bookedUntil())));

  @Test
  void itMayUseTheStartThatWasBookedForIt() {
    assertThat(Readmission.isTooSoon(stateOf(ledger), JOB, NOW)).isFalse();
  }

  @Test
  void aProbeThatHasUsedThatStartWaitsForTheNext() {
    GroupState probed = stateOf(Readmission.startedLate(stateOf(ledger), JOB, NOW));

    assertThat(Readmission.isTooSoon(probed, JOB, NOW + 999)).isTrue();
    assertThat(Readmission.isTooSoon(probed, JOB, NOW + 1000)).isFalse();
  }

  @Test
  void itWaitsIfATurnHasBookedAnotherStartMeanwhile() {
    GroupState afterATurn = stateOf(ledger.with(withItsStart.plus(1, RATE), ledger.slots()));

    assertThat(Readmission.isTooSoon(afterATurn, JOB, NOW + 1000)).isTrue();
    assertThat(Readmission.isTooSoon(afterATurn, JOB, NOW + 2000)).isFalse();
  }

  private static GroupState stateOf(GroupLedger ledger) {
    return new GroupState(GroupRules.none().rate(RATE), GroupSettings.defaults(), ledger);
  }
}
