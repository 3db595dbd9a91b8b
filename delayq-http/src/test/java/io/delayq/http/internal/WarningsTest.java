package io.delayq.http.internal;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.delayq.api.internal.routing.Warnings;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.logging.Logger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WarningsTest extends ApiFixture {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          {"runAt": "47514.375"}         | 1970        | 1970-01-01T13:11:54.375Z
          {"runAt": 3600}                | 1970        | 1970-01-01T01:00:00.000Z
          {"delay": "6M"}                | minutes     | 2027-01-31T09:06:00.000Z
          {"delay": 1896080400}          | runAt       | 2087-03-02T18:00:00.000Z
          {"id": "order-42 "}            | space       | 2027-01-31T09:00:00.000Z
          {"url": "http://faß.test", "delay": 60} | fass.test | 2027-01-31T09:01:00.000Z
          {"expiresAt": 0}               | expiresAt   | 2027-01-31T09:00:00.000Z
          {"delay": "2h", "expiresAt": "2027-01-31T10:00Z"} | expiresAt | 2027-01-31T11:00:00.000Z
          {"runAt": "2030-01-31T09:00:00Z", "expiresAt": "2030-01-30T09:00:00Z"} | expiresAt | 2030-01-31T09:00:00.000Z
          """)
  void aDoubtfulJobKeepsItsMeaningUnlessTheServerIsStrict(String job, String word, String runAt) {
    restart(options -> options.strict(true));
    assertThat(post(JOBS, job).invalid()).contains(word, "strict");
    assertNothingStored();

    restart(options -> options);
    JsonNode stored = post(JOBS, job).json(201);

    assertThat(stored.path("runAt").asText()).isEqualTo(runAt);
    assertThat(warnings(stored)).singleElement().asString().contains(word);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          PUT   | /v1/topics/orders/jobs/a                  | {"retry": {"max": "6M"}}
          PATCH | /v1/topics/orders/jobs/a                  | {"delay": "6M"}
          POST  | /v1/topics/orders/check                   | {"delay": "6M"}
          POST  | /v1/topics/orders/claim                   | {"lease": "6M"}
          POST  | /v1/topics/orders/redrive?spread=6M       | {}
          PATCH | /v1/topics/orders                         | {"retention": "6M"}
          PUT   | /v1/schedules/s                           | {"topic": "t", "every": "6M"}
          PUT   | /v1/schedules/s                           | {"topic": "t", "every": 60, "job": {"timeout": "6M"}}
          POST  | /delay-q/add?topic=orders&delay=6M&ttr=10 | {}
          POST  | /v1/topics/orders/settle                  | {"jobs": [{"id": "a", "leaseToken": "1", "outcome": "release", "delay": "6M"}]}
          """)
  void everyRouteThatReadsADurationWarnsOrRefuses(String method, String target, String body) {
    post(JOBS, "{'id':'a'}").json(201);

    assertThat(warnings(send(method, target, body).json()))
        .singleElement()
        .asString()
        .contains("\"6M\"", "minutes");

    restart(options -> options.strict(true));
    assertThat(send(method, target, body).status()).isEqualTo(400);
  }

  @Test
  void inABatchEachJobHasItsOwn() {
    String batch = "{'jobs':[{'delay':'6m'},{'delay':'6M','timeout':'1M'},{},{'runAt':60}]}";
    restart(options -> options.strict(true));
    assertThat(post(BATCH, batch).json().path("field").asText()).isEqualTo("jobs[1].delay");
    assertNothingStored();

    restart(options -> options);
    JsonNode receipts = post(BATCH, batch).json(200).path("jobs");

    assertThat(receipts).extracting(each -> warnings(each).size()).containsExactly(0, 2, 0, 1);
  }

  @Test
  void aCheckAnswersAsAnEnqueueWouldAndStoresNothing() {
    assertThat(post(TOPIC + "/check", "{'delay':'6m'}").json(200).fieldNames())
        .toIterable()
        .containsExactly("runAt");
    assertThat(post(TOPIC + "/check", "{'delay':'2920000d'}").invalid()).contains("9999");
    assertNothingStored();
  }

  @Test
  void neitherAReplyNorTheLogIsFlooded() {
    List<String> logged = new CopyOnWriteArrayList<>();
    Logger log = Logger.getLogger(Warnings.class.getName());
    log.setFilter(line -> !logged.add(line.getMessage()));
    try {
      String delays = String.join(",", Collections.nCopies(100, "'6M'"));

      assertThat(warnings(post(JOBS, "{'retry':{'delays':[" + delays + "]}}").json(201)))
          .hasSize(10);
      assertThat(logged).hasSize(5).allMatch(line -> line.contains(JOBS) && line.contains("6M"));
    } finally {
      log.setFilter(null);
    }
  }

  private static List<String> warnings(JsonNode reply) {
    return reply.path("warnings").valueStream().map(JsonNode::asText).toList();
  }
}
