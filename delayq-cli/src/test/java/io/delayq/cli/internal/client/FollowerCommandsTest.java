package io.delayq.cli.internal.client;

import static org.assertj.core.api.Assertions.assertThat;

import io.delayq.handler.Outcome;
import io.delayq.pull.ClaimRequest;
import java.io.IOException;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class FollowerCommandsTest extends ClientFixture {
  @Test
  void aFollowersBodyIsKeptAsItWasTyped() {
    run("add orders --id a --on-dead {} --then", "{\"topic\": \"mail\", \"body\": [1.10,  \"é\"]}")
        .text();

    assertThat(stored("a").then().orElseThrow().body().asText()).isEqualTo("[1.10,  \"é\"]");
    assertThat(run("get orders a").text())
        .containsPattern("then.topic +mail")
        .containsPattern("onDead.topic +orders");
  }

  @Test
  void aTopicsFollowerIsSetAndCleared() {
    assertThat(run("on-dead orders {\"topic\":\"alerts\"}").text())
        .isEqualTo("A dead job of orders adds a job to alerts\n");
    assertThat(run("topics").text()).contains("on dead: alerts");

    run("on-dead orders --clear").text();

    assertThat(delayq.topics().get("orders").settings().onDead()).isEmpty();
  }

  @Test
  void aFileWithAFollowerIsOneBatch() throws IOException {
    assertThat(
            run("add orders --then {\"id\":\"all\"} --file", file("{\"id\":\"a\"}\n{}\n")).text())
        .isEqualTo("Stored 2 jobs, followed by all in orders\n");

    assertThat(run("get orders all").text())
        .containsPattern("batch.total +2")
        .doesNotContain("9999");
    assertThat(run("list orders").text()).contains("after its batch");
  }

  @Test
  void aFileThatCannotBeOneBatchStoresNothing() throws IOException {
    assertThat(run("add orders --then {} --file", file("{}\n".repeat(1001))).complaint(1))
        .contains("line 1001", "1,000 jobs");
    assertThat(run("add orders --then {} --file", file("{}\n{\"delay\":\"soon\"}")).complaint(1))
        .contains("jobs[1].delay");
    assertThat(run("add orders --then {} --from-line 2 --file", file("{}")).complaint(2))
        .contains("--from-line cannot");
    assertThat(run("add orders --then mail").complaint(2))
        .contains("--then must be one job as a JSON object");
    assertThat(storedIds()).isEmpty();
  }

  @Test
  void aWaitPrintsTheResult() {
    run("add orders --id a").text();
    CompletableFuture<Run> wait = CompletableFuture.supplyAsync(() -> run("wait orders a"));

    delayq
        .leases()
        .settle(delayq.leases().claim(ClaimRequest.on("orders")).get(0), Outcome.done("one\ntwo"));

    assertThat(wait.join().text()).isEqualTo("one\ntwo\n");
    assertThat(run("get orders a").text()).endsWith("Result\n  one\n  two\n");
  }

  @Test
  void aWaitFailsUnlessTheJobIsDone() {
    run("add failing --id a --max-attempts 1").text();
    run("add orders --id b").text();

    assertThat(run("wait failing a").complaint(1)).contains("a is dead", "stock");
    assertThat(run("wait orders b --up-to 10ms").complaint(1))
        .endsWith("b is still ready after 10ms");
    assertThat(run("wait orders c").complaint(1)).contains("has no job");
  }
}
