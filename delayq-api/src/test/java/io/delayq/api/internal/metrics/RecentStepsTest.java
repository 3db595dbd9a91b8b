package io.delayq.api.internal.metrics;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import io.delayq.access.Scope;
import io.delayq.handler.Outcome;
import io.delayq.job.NewJob;
import io.delayq.pull.LeasedJob;
import java.util.Collections;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class RecentStepsTest extends MetricsFixture {
  @Test
  void aStepShowsOnceItHasEnded() {
    node.enqueueAll(Collections.nCopies(4, NewJob.on("orders")));
    node.enqueue(NewJob.on("mail"));
    List<LeasedJob> jobs = pull("orders", 3);
    node.leases().settle(jobs.get(0), Outcome.done());
    node.leases().settle(jobs.get(1), Outcome.done());
    node.leases().settle(jobs.get(2), Outcome.failed("no"));
    assertThat(metrics.recent(Scope.everything()))
        .hasSize(60)
        .extracting(Step::enqueued)
        .containsOnly(0L);

    clock.advance(Step.LENGTH);

    assertThat(metrics.recent(Scope.everything()).get(59))
        .extracting(Step::enqueued, Step::done, Step::failed)
        .containsExactly(5L, 2L, 1L);
    assertThat(metrics.recent(Scope.everything()).get(58).medianLateness()).isEmpty();
  }

  @Test
  void percentilesOfLatenessAreAtMostATwentiethTooHigh() {
    node.enqueueAll(Collections.nCopies(100, NewJob.on("orders")));
    for (int n = 0; n < 100; n++) {
      clock.advance(ofMillis(40));
      pull("orders", 1);
    }
    clock.advance(ofSeconds(1));

    Step step = metrics.recent(Scope.everything()).get(59);
    assertThat(step.medianLateness().orElseThrow()).isBetween(ofMillis(2000), ofMillis(2100));
    assertThat(step.p99Lateness().orElseThrow()).isBetween(ofMillis(3960), ofMillis(4158));
  }

  @Test
  void stepsMoveOnAndAreForgottenAfterFiveMinutes() {
    for (int step = 1; step <= 70; step++) {
      node.enqueueAll(Collections.nCopies(step, NewJob.on("orders")));
      clock.advance(Step.LENGTH);
    }
    assertThat(metrics.recent(Scope.everything()))
        .extracting(Step::enqueued)
        .isEqualTo(LongStream.rangeClosed(11, 70).boxed().toList());

    clock.advance(ofMinutes(5));

    assertThat(metrics.recent(Scope.everything())).extracting(Step::enqueued).containsOnly(0L);
  }
}
