package io.delayq.internal.query;

import static java.time.Duration.ofDays;
import static org.assertj.core.api.Assertions.assertThat;

import io.delayq.DelayQ;
import io.delayq.job.NewJob;
import io.delayq.pull.ClaimRequest;
import io.delayq.testing.InMemoryStore;
import io.delayq.topic.Topic;
import java.util.Collections;
import org.junit.jupiter.api.Test;

class TopicCounterTest {
  @Test
  void topicsThatOnlyRunJobsLeaveTheSampleToThoseInWhichJobsWait() {
    try (DelayQ delayq = DelayQ.builder(new InMemoryStore()).start()) {
      delayq.enqueueAll(Collections.nCopies(1000, NewJob.on("waiting").after(ofDays(1))));
      for (int n = 0; n < 50; n++) {
        delayq.enqueue(NewJob.on("busy-" + n));
        assertThat(delayq.leases().claim(ClaimRequest.on("busy-" + n))).hasSize(1);
      }

      assertThat(delayq.topics().list()).hasSize(51).allMatch(Topic::retryingExact);
    }
  }
}
