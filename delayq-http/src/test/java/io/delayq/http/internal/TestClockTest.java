package io.delayq.http.internal;

import static java.time.Duration.ofHours;
import static org.assertj.core.api.Assertions.assertThat;

import io.delayq.DelayQ;
import io.delayq.api.internal.clock.TestClock;
import io.delayq.handler.Outcome;
import io.delayq.job.JobState;
import java.time.Instant;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The node polls once an hour, so whatever starts here has been woken by the move. */
class TestClockTest extends ApiFixture {
  private final BlockingQueue<String> delivered = new LinkedBlockingQueue<>();
  private final CompletableFuture<Outcome> answer = new CompletableFuture<>();

  @BeforeEach
  void useATestClock() {
    TestClock clock = new TestClock();
    server.close();
    delayq.close();
    delayq =
        DelayQ.builder(clock.store())
            .signals(clock.signals())
            .pollInterval(ofHours(1))
            .deliver(
                job -> {
                  delivered.add(job.id());
                  return answer;
                },
                10,
                10)
            .start();
    restart(options -> options.testClock(clock));
  }

  @AfterEach
  void answerTheDeliveries() {
    answer.complete(Outcome.done());
  }

  @Test
  void whatFallsDueStartsForDeliveriesSchedulesAndWaitingClaims() throws InterruptedException {
    post(JOBS, "{'id':'call','delay':'2d','url':'http://127.0.0.1/hook'}").json(201);
    post(JOBS, "{'id':'pulled','delay':'2d'}").json(201);
    post(JOBS, "{'id':'later','delay':'3d'}").json(201);
    send("PUT", "/v1/schedules/s", "{'every':'2d','topic':'reports'}").json(201);
    CompletableFuture<Answer> claim = sendAsync("POST", CLAIM, "{'wait':50,'max':10}");

    advance("2d");

    assertThat(claim.join().ids()).containsExactly("pulled");
    assertThat(delivered.poll(1, TimeUnit.MINUTES)).isEqualTo("call");
    assertThat(post("/v1/topics/reports/claim", "{'wait':50}").ids()).hasSize(1);
  }

  @Test
  void delaysAndReadsCountFromTheNewTime() {
    post(JOBS, "{'id':'a','delay':'30m'}").json(201);

    Instant now = advance("30m");

    assertThat(delayq.now()).isAfterOrEqualTo(now);
    assertThat(get(JOBS + "/a").json(200).path("state").asText()).isEqualTo("ready");
    assertThat(Instant.parse(post(JOBS, "{'delay':60}").json(201).path("runAt").asText()))
        .isAfterOrEqualTo(now.plusSeconds(60));
  }

  @Test
  void aDeliveryInFlightKeepsItsLeaseAndAPullWorkerLosesIts() throws InterruptedException {
    post(JOBS, "{'id':'call','url':'http://127.0.0.1/hook'}").json(201);
    assertThat(delivered.poll(1, TimeUnit.MINUTES)).isEqualTo("call");
    lease("pulled");

    advance("1d");

    assertThat(get(JOBS + "/call").json(200).path("state").asText()).isEqualTo("running");
    assertThat(post(CLAIM, "{'wait':50}").json(200).at("/jobs/0/attempts").asInt()).isEqualTo(2);
    answerTheDeliveries();
    assertThat(awaitState(JOBS + "/call", "done").path("attempts").asInt()).isEqualTo(1);
    assertThat(delivered).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          {}                      | advance is required
          {'advance':'-1h'}       | advance "-1h" must not be negative
          {'advance':'100000d'}   | advance 100000d reaches past 2200
          """)
  void aBadMoveLeavesTheClockAlone(String move, String complaint) {
    post(JOBS, "{'id':'a','delay':'1d'}").json(201);

    assertThat(post("/v1/clock", move).invalid()).startsWith(complaint);
    assertThat(stored("orders", "a").state()).isEqualTo(JobState.DELAYED);
  }

  private Instant advance(String duration) {
    return Instant.parse(
        post("/v1/clock", "{'advance':'" + duration + "'}").json(200).path("now").asText());
  }
}
