package io.delayq.http.internal;

import static io.delayq.http.internal.Answer.tree;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.delayq.api.internal.Api;
import io.delayq.api.internal.ApiOptions;
import io.delayq.api.internal.routing.ThreadPools;
import io.delayq.job.JobState;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ResultTest extends ApiFixture {
  @Test
  void aResultIsTextOrJsonAsItWasWrittenAndIsNotListed() {
    tell("a", "complete", lease("a"), ",'result':'é'");
    post(
            SETTLE,
            "{'jobs':[{'id':'b','outcome':'complete','result':[1.10, 2],'leaseToken':'"
                + lease("b")
                + "'}]}")
        .json(200);

    assertThat(get(JOBS + "/a").json(200).path("result").asText()).isEqualTo("é");
    assertThat(get(JOBS + "/b").json(200).path("result").asText()).isEqualTo("[1.10, 2]");
    assertThat(get(JOBS).json(200).findValues("result")).isEmpty();
  }

  @Test
  void aResultThatIsTooLargeOrGoesWithAFailureLeavesTheJobRunning() {
    String token = lease("a");

    assertThat(
            tell("a", "complete", token, ",'result':'" + "x".repeat(4097) + "'")
                .problem(413, "too_large"))
        .startsWith("result has 4097 bytes");
    assertThat(
            post(
                    SETTLE,
                    "{'jobs':[{'id':'a','outcome':'fail','result':1,'leaseToken':'"
                        + token
                        + "'}]}")
                .invalid())
        .isEqualTo("jobs[0].result goes only with the outcome complete");
    assertThat(stored("orders", "a").state()).isEqualTo(JobState.RUNNING);
  }

  @Test
  void manyMoreCallersWaitThanThereAreThreadsAndAllGetTheResult() {
    String token = lease("a");
    List<CompletableFuture<Answer>> waits =
        Stream.generate(() -> sendAsync("GET", JOBS + "/a?wait=60s", ""))
            .limit(10L * ThreadPools.THREADS)
            .toList();

    tell("a", "complete", token, ",'result':42");

    assertThat(waits)
        .extracting(wait -> wait.join().json(200).path("result").asText())
        .containsOnly("42");
  }

  @Test
  void aWaitThatRunsOutGivesTheJobAsItIs() {
    post(JOBS, "{'id':'a'}").json(201);

    assertThat(get(JOBS + "/a?wait=10ms").json(200).path("waitingFor").asText())
        .isEqualTo("worker");
    assertThat(get(JOBS + "/b?wait=60s").problem(404, "job_not_found")).contains("\"b\"");
    assertThat(get(JOBS + "/a?wait=61s").invalid()).startsWith("wait is 1m1s");
  }

  @Test
  void aJobThatIsErasedAsItFinishesIsStillGivenToWhoeverWaits() {
    send("PATCH", TOPIC, "{'retention':0}").json(200);
    post(JOBS, "{'id':'a','body':'text'}").json(201);
    String token = post(CLAIM, "").json(200).at("/jobs/0/leaseToken").asText();
    try (Api api = new Api(delayq, new ApiOptions(), 0)) {
      PlainExchange wait = startWait(api);

      tell("a", "complete", token, ",'result':42");

      assertThat(jobIn(wait).retain("state", "result"))
          .isEqualTo(tree("{'state':'done','result':'42'}"));
    }
  }

  @Test
  void stoppingAnswersAWaitAndAnyLaterOneWithTheJobAsItIs() {
    post(JOBS, "{'id':'a'}").json(201);
    try (Api api = new Api(delayq, new ApiOptions(), 0)) {
      PlainExchange wait = startWait(api);

      api.endWaits();

      assertThat(List.of(wait, startWait(api)))
          .extracting(each -> jobIn(each).path("state").asText())
          .containsOnly("ready");
    }
  }

  @Test
  void aClientThatHangsUpEndsItsWait() {
    post(JOBS, "{'id':'a'}").json(201);
    try (Api api = new Api(delayq, new ApiOptions(), 0)) {
      PlainExchange wait = startWait(api);

      wait.hangUp.complete(null);

      assertThat(wait.reply.join().status()).isEqualTo(503);
    }
  }

  @Test
  void aLargeJobIsRefusedWhileAnotherReplyTakesAllTheMemory() {
    post(JOBS, "{'id':'a','body':'" + "x".repeat(100_000) + "'}").json(201);
    post(JOBS + "/a/cancel", "").json(200);
    try (Api api = new Api(delayq, new ApiOptions(), 0)) {
      PlainExchange unwritten = startWait(api);
      assertThat(unwritten.reply.join().status()).isEqualTo(200);

      assertThat(startWait(api).reply.join().status()).isEqualTo(503);
    }
  }

  private static PlainExchange startWait(Api api) {
    PlainExchange wait = new PlainExchange("GET", JOBS + "/a", "wait=60s");
    api.serve(wait);
    return wait;
  }

  private static ObjectNode jobIn(PlainExchange exchange) {
    return (ObjectNode) Answer.parse(new String(exchange.reply.join().body().array(), UTF_8));
  }
}
