package io.delayq.http.internal;

import static io.delayq.http.internal.Answer.tree;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The fixture's clock stands at 09:00 UTC on a Sunday. */
class TimingTest extends ApiFixture {
  private static final String OFFICE =
      "{'days':'MON-FRI','from':'09:00','to':'18:00','zone':'Europe/Berlin'}";

  @Test
  void aDebouncedCallMakesAJobOrIsAbsorbedByIt() {
    post(JOBS, "{'id':'a','delay':'10s','debounce':{'maxWait':'1m'},'body':'first'}").json(201);

    JsonNode job = post(JOBS, "{'id':'a','delay':'20s','debounce':{},'body':'second'}").json(200);

    assertThat(job.path("body").asText()).isEqualTo("second");
    assertThat(job.path("runAt").asText()).isEqualTo("2027-01-31T09:00:20.000Z");
    assertThat(job.path("debounce")).isEqualTo(tree("{}"));
    assertThat(post(BATCH, "{'jobs':[{'id':'a','delay':5,'debounce':{'maxWait':60}}]}").json(200))
        .isEqualTo(tree("{'jobs':[{'id':'a','created':false}]}"));
    assertThat(get(JOBS).json(200).at("/jobs/0/debounce")).isEqualTo(tree("{'maxWait':'1m'}"));
  }

  @Test
  void aJobOutsideItsWindowIsDueAtTheOpeningAndSaysSo() {
    send("PUT", JOBS + "/a", "{'window':" + OFFICE + "}").json(201);

    JsonNode job = get(JOBS + "/a").json(200);

    assertThat(job.path("dueAt").asText()).isEqualTo("2027-02-01T08:00:00.000Z");
    assertThat(job.path("waitingFor").asText()).isEqualTo("window");
    assertThat(job.path("window")).isEqualTo(tree(OFFICE));
  }

  @ParameterizedTest
  @CsvSource({"9:00,09:00", "09:00:00,09:00", "23:59:59,23:59:59", "24:00,00:00", "0:05,00:05"})
  void aTimeOfDayIsReadAsPeopleTypeIt(String typed, String shown) {
    assertThat(
            post(JOBS, "{'window':{'to':'" + typed + "','zone':'asia/tokyo'}}")
                .json(201)
                .path("window"))
        .isEqualTo(tree("{'days':'*','from':'00:00','to':'" + shown + "','zone':'Asia/Tokyo'}"));
  }

  @Test
  void aSpreadPutsJobsAtDifferentTimesWithinIt() {
    post(BATCH, "{'jobs':[{'id':'a','spread':'10m'},{'id':'b','spread':600}]}").json(200);

    JsonNode page = get(JOBS).json(200);

    assertThat(page.findValuesAsText("spread")).containsExactly("10m", "10m");
    assertThat(page.findValuesAsText("runAt"))
        .doesNotHaveDuplicates()
        .allMatch(at -> at.startsWith("2027-01-31T09:0"));
  }

  @Test
  void aTopicsWindowHoldsItsJobsUntilItIsCleared() {
    assertThat(send("PATCH", TOPIC, "{'window':" + OFFICE + "}").json(200).path("window"))
        .isEqualTo(tree(OFFICE));
    assertThat(post(JOBS, "{'id':'a'}").json(201).path("state").asText()).isEqualTo("delayed");

    assertThat(send("PATCH", TOPIC, "{'window':null}").json(200).has("window")).isFalse();

    assertThat(post(CLAIM, "{'wait':50}").ids()).containsExactly("a");
  }

  @Test
  void aSchedulesJobMayHaveASpreadAndAWindowButNoDebounce() {
    String job = "{'priority':'low','spread':'5m','window':" + OFFICE + "}";
    send("PUT", "/v1/schedules/s", "{'every':'1d','topic':'orders','job':" + job + "}").json(201);

    assertThat(get("/v1/schedules/s").json(200).path("job")).isEqualTo(tree(job));
    assertThat(
            send("PUT", "/v1/schedules/s", "{'every':'1d','topic':'orders','job':{'debounce':{}}}")
                .invalid())
        .contains("debounce");
  }

  @Test
  void aReplaceCannotBeDebounced() {
    assertThat(send("PUT", JOBS + "/a", "{'delay':5,'debounce':{}}").invalid())
        .startsWith("debounce cannot go with a replace");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          'window':{'days':'MON'}                      | window.zone is required
          'window':{'zone':'Berlin'}                   | window.zone "Berlin" is not a known time zone
          'window':{'zone':'UTC','days':'weekdays'}    | window.days "weekdays" must be days as cron
          'window':{'zone':'UTC','from':9}             | window.from "9" must be a time of day
          'window':{'zone':'UTC','to':'6:00 PM'}       | window.to "6:00 PM" must be a time of day
          'window':{'zone':'UTC','to':'24:01'}         | window.to "24:01" must be a time of day
          'spread':-1                                  | spread "-1" must not be negative
          'debounce':true                              | debounce is true; it must be an object
          'delay':5,'debounce':{}                      | debounce needs an id
          'id':1,'debounce':{}                         | debounce needs a delay
          'id':1,'runAt':0,'debounce':{}               | debounce cannot go with runAt
          'id':1,'delay':9,'debounce':{'maxWait':5}    | debounce.maxWait is 5s
          """)
  void anEnqueueACheckAndABatchRefuseTheSame(String fields, String complaint) {
    assertThat(post(JOBS, "{" + fields + "}").invalid()).startsWith(complaint);
    assertThat(post(TOPIC + "/check", "{" + fields + "}").invalid()).startsWith(complaint);
    assertThat(post(BATCH, "{'jobs':[{" + fields + "}]}").invalid())
        .startsWith("jobs[0]." + complaint);
    assertNothingStored();
  }

  @Test
  void withoutATestClockThereIsNoRouteToMoveIt() {
    assertThat(post("/v1/clock", "{'advance':60}").problem(404, "route_not_found"))
        .contains("/v1/clock");
  }

  @Test
  void aCheckTellsTheTimeThatItHasRead() {
    assertThat(post(TOPIC + "/check", "{'runAt':'2030-01-31 09:00 Europe/Berlin'}").json(200))
        .hasToString("{\"runAt\":\"2030-01-31T08:00:00.000Z\"}");
    Instant before = delayq.now();
    String runAt = post(TOPIC + "/check", "{'delay':'1.5h'}").json(200).get("runAt").asText();
    assertThat(Instant.parse(runAt).minusSeconds(5400))
        .isBetween(before.minusSeconds(60), delayq.now().plusSeconds(60));
  }
}
