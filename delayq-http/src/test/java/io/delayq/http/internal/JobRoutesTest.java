package io.delayq.http.internal;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.delayq.DelayQ;
import io.delayq.encryption.Encryption;
import io.delayq.job.NewJob;
import io.delayq.store.Store;
import java.util.Base64;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class JobRoutesTest extends ApiFixture {
  @ParameterizedTest
  @ValueSource(strings = {"a+b:c@d=e~f.g", "a%2Bb%3Ac%40d%3De%7Ef%2Eg"})
  void anIdInAPathMayBeLiteralOrPercentEncoded(String segment) {
    post(JOBS, "{'id':'a+b:c@d=e~f.g'}").json(201);

    assertThat(get(JOBS + "/" + segment).json(200).get("id").asText()).isEqualTo("a+b:c@d=e~f.g");
    assertThat(get(JOBS + "?idPrefix=" + segment).ids()).containsExactly("a+b:c@d=e~f.g");
  }

  @ParameterizedTest
  @CsvSource({
    "GET, /a, ''",
    "PATCH, /a, {\"delay\":1}",
    "POST, /a/cancel, ''",
    "POST, /a/retry, {}"
  })
  void aJobThatDoesNotExistIsNotFound(String method, String path, String body) {
    assertThat(send(method, JOBS + path, body).problem(404, "job_not_found"))
        .isEqualTo("topic \"orders\" has no job \"a\"");
  }

  @Test
  void putCreatesAndThenReplacesTheWholeJob() {
    send("PUT", JOBS + "/a", "{'body':'first','priority':'low'}").json(201);

    JsonNode replaced = send("PUT", JOBS + "/a", "{'id':'a','body':'second','delay':5}").json(200);

    assertThat(replaced.get("body").asText()).isEqualTo("second");
    assertThat(replaced.get("priority").asText()).isEqualTo("normal");
    assertThat(get(JOBS + "/a").json(200)).isEqualTo(replaced);
  }

  @Test
  void putRefusesAnIdThatDiffersFromItsPath() {
    assertThat(send("PUT", JOBS + "/a", "{'id':'b'}").invalid()).startsWith("id \"b\" must be");
    assertNothingStored();
  }

  @Test
  void patchMovesAWaitingJobAndKeepsItsBody() {
    post(JOBS, "{'id':'a','body':'kept'}").json(201);

    JsonNode byDelay = send("PATCH", JOBS + "/a", "{'delay':'1h'}").json(200);
    JsonNode byInstant = send("PATCH", JOBS + "/a", "{'runAt':'2030-01-01T00:00:00Z'}").json(200);

    assertThat(byDelay.get("runAt").asText()).isEqualTo("2027-01-31T10:00:00.000Z");
    assertThat(byInstant.get("dueAt").asText()).isEqualTo("2030-01-01T00:00:00.000Z");
    assertThat(byInstant.get("body").asText()).isEqualTo("kept");
  }

  @Test
  void editsRefuseFieldsThatTheyWouldIgnore() {
    JsonNode job = post(JOBS, "{'id':'a','delay':60}").json(201);

    assertThat(send("PATCH", JOBS + "/a", "{}").invalid()).isEqualTo("delay or runAt is required");
    assertThat(send("PATCH", JOBS + "/a", "{'delay':1,'body':''}").invalid())
        .isEqualTo("body is not a known field; use delay, runAt");
    assertThat(post(JOBS + "/a/retry", "{'delay':1}").invalid()).startsWith("delay is not a known");
    assertThat(post(JOBS + "/a/cancel", "{'why':''}").invalid()).startsWith("why is not a known");
    assertThat(get(JOBS + "/a").json(200)).isEqualTo(job);
  }

  @Test
  void cancellingAWaitingJobMayBeRepeated() {
    post(JOBS, "{'id':'a'}").json(201);

    JsonNode cancelled = post(JOBS + "/a/cancel", "").json(200);

    assertThat(cancelled.get("state").asText()).isEqualTo("cancelled");
    assertThat(cancelled.get("finishedAt").asText()).isEqualTo("2027-01-31T09:00:00.000Z");
    assertThat(cancelled.get("wasRunning").toString()).isEqualTo("false");
    assertThat(post(JOBS + "/a/cancel", "").json(200)).isEqualTo(cancelled);
  }

  @Test
  void aRunningJobCanBeCancelledButNotMovedOrRetried() {
    post(HANGING, "{'id':'a'}").json(201);
    awaitState(HANGING + "/a", "running");

    assertThat(send("PATCH", HANGING + "/a", "{'delay':1}").problem(409, "job_not_waiting"))
        .startsWith("job \"a\" is running");
    assertThat(post(HANGING + "/a/retry", "").problem(409, "job_running")).contains("is running");
    assertThat(post(HANGING + "/a/cancel", "").json(200).get("wasRunning").asBoolean()).isTrue();
  }

  @Test
  void aFinishedJobWhoseKeyIsMissingSaysWhyItCannotBeRetried() {
    String key = Base64.getEncoder().encodeToString(new byte[32]);
    Store shared = Encryption.withKeys(List.of(key)).around(link.store());
    try (DelayQ keyed = DelayQ.builder(shared).start()) {
      keyed.enqueue(NewJob.on("orders").id("a"));
      keyed.cancel("orders", "a");

      assertThat(post(JOBS + "/a/retry", "").problem(409, "job_running"))
          .contains("is cancelled", "encryption-key");
    }
  }

  @Test
  void aDoneJobCannotBeCancelled() {
    post(SUCCEEDING, "{'id':'a'}").json(201);
    awaitState(SUCCEEDING + "/a", "done");

    assertThat(post(SUCCEEDING + "/a/cancel", "").problem(409, "job_finished")).contains("is done");
  }

  @Test
  void aDeadJobShowsWhyItFailed() {
    post(FAILING, "{'id':'a','retry':{'maxAttempts':1}}").json(201);

    JsonNode dead = awaitState(FAILING + "/a", "dead");

    assertThat(dead.get("attempts").asInt()).isEqualTo(1);
    assertThat(dead.get("lastError").asText()).contains("out of stock");
    assertThat(dead.get("history").findValuesAsText("attempt")).containsExactly("1");
    JsonNode last = dead.at("/history/0");
    assertThat(last.get("outcome").asText()).isEqualTo("failed");
    assertThat(last.get("error")).isEqualTo(dead.get("lastError"));
    assertThat(last.fieldNames())
        .toIterable()
        .containsExactly("attempt", "outcome", "startedAt", "duration", "node", "error");
  }

  @Test
  void retryMakesAFinishedJobReadyNow() {
    post(JOBS, "{'id':'a','delay':'1h'}").json(201);
    post(JOBS + "/a/cancel", "").json(200);

    JsonNode retried = post(JOBS + "/a/retry", "").json(200);

    assertThat(retried.get("state").asText()).isEqualTo("ready");
    assertThat(retried.has("finishedAt")).isFalse();
  }

  @Test
  void deleteErasesAJobAndMayBeRepeated() {
    post(JOBS, "{'id':'a'}").json(201);

    assertThat(send("DELETE", JOBS + "/a", "").status()).isEqualTo(204);
    assertThat(send("DELETE", JOBS + "/a", "").status()).isEqualTo(204);
    assertNothingStored();
  }

  @Test
  void aListPagesSoonestFirstWithoutBodiesOrHistory() {
    post(BATCH, "{'jobs':[{'id':'a','delay':3},{'id':'b:+=','delay':2},{'id':'c','body':'x'}]}")
        .ids();

    Answer first = get(JOBS + "?limit=2");
    Answer last = get(JOBS + "?limit=2&after=" + first.json(200).get("next").asText());

    assertThat(first.ids()).containsExactly("c", "b:+=");
    assertThat(first.json(200).get("jobs")).noneMatch(job -> job.has("body") || job.has("history"));
    assertThat(last.ids()).containsExactly("a");
    assertThat(last.json(200).get("next").isNull()).isTrue();
  }

  @ParameterizedTest
  @CsvSource({
    "state=ready, a-1",
    "state=delayed, a-2 b-1",
    "idPrefix=a-, a-1 a-2",
    "host=one.test, a-1 b-1",
    "host=one.test:81, b-1",
    "state=delayed&idPrefix=a&host=two.test, a-2"
  })
  void aListCanBeFiltered(String query, String ids) {
    post(
            BATCH,
            """
            {'jobs': [{'id': 'a-1', 'url': 'http://one.test/'},
                      {'id': 'a-2', 'url': 'http://two.test/', 'delay': 1},
                      {'id': 'b-1', 'url': 'http://one.test:81/', 'delay': 2}]}
            """)
        .json(200);

    assertThat(String.join(" ", get(JOBS + "?" + query).ids())).isEqualTo(ids);
  }

  @Test
  void anIdIsFoundInEveryTopicThatHasIt() {
    post(JOBS, "{'id':'a/b'}").json(201);
    post("/v1/topics/mail/jobs", "{'id':'a/b'}").json(201);
    post("/v1/topics/other/jobs", "{'id':'a/bc'}").json(201);

    assertThat(get("/v1/jobs?id=a%2Fb").json(200).findValuesAsText("topic"))
        .containsExactly("mail", "orders");
    assertThat(get("/v1/jobs?id=none").ids()).isEmpty();
    assertThat(get("/v1/jobs").invalid()).startsWith("id is required");
    assertThat(get("/v1/jobs?id=").invalid()).startsWith("id \"\" must be");
  }
}
