package io.delayq.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.microsoft.playwright.Locator;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Settings and schedules. */
class DashboardEditingTest extends InBrowser {
  private Api api;

  @BeforeEach
  void startServer() {
    api = start();
    expectRefusals(400);
  }

  @Test
  void everySettingOfATopicCanBeSetAndAColleaguesChangeStays() throws Exception {
    api.configure("orders", "{'rate':'5/s','timeout':'9s'}");
    open(api, "/#/topic-settings?topic=orders");
    field("Concurrency").fill("1.000");
    button("Save").click();
    expect(alert()).containsText("write thousands with no point");
    field("Concurrency").fill("1,000");
    api.configure("orders", "{'paused':true,'timeout':'1m'}");
    field("Rate").fill("fast");
    field("Run each group's jobs in order").check();
    field("Use a retry policy of its own").check();
    field("Or a list of waits").fill("1m, 1 hour");
    field("Hold the jobs for a host that is down").check();
    field("Start jobs only in certain hours").check();
    field("From").fill("9:00");
    field("Keep dead jobs for").fill("6M");
    field("Erase a job's body and headers once it is done").check();
    field("Follower of dead jobs").fill("{\"topic\": \"alerts\"}");
    button("Save").click();
    expect(alert()).containsText("fast");
    expect(field("Rate")).isFocused();
    field("Rate").fill("");
    button("Save").click();
    expect(dialog()).containsText("minutes, not months");
    button("Save anyway").click();

    expect(fact("Limits")).hasText("1,000 at once");
    expect(region("Settings").locator("dd"))
        .containsText(
            new String[] {
              "in order",
              "after 1m, 1h",
              "1m",
              "opens after 5 failures",
              ZONE.getId(),
              "alerts",
              "dead ones for 6m",
              "body and headers"
            });
    expect(fact("Timeout")).hasText("1m");
    expect(heading()).hasText("orderspaused");

    link("Edit settings").click();
    field("Use a retry policy of its own").uncheck();
    field("Start jobs only in certain hours").uncheck();
    field("Run each group's jobs in order").uncheck();
    button("Save").click();
    expect(fact("Window")).hasText("always open");
    assertThat(api.get("/v1/topics/orders").fieldNames())
        .toIterable()
        .contains("breaker", "onDead")
        .doesNotContain("retry", "groups", "rate");
  }

  @Test
  void aColleaguesChangeToANeighbouringFieldStays() throws Exception {
    api.configure("orders", "{'groups':{'concurrency':2}}");
    open(api, "/#/topic-settings?topic=orders");
    field("Each group's rate").fill("5/s");
    api.configure("orders", "{'groups':{'concurrency':7}}");
    button("Save").click();
    expect(fact("For each group")).hasText("7 at once, 5/s");

    String nightly = "/v1/schedules/nightly";
    api.call("PUT", nightly, "{'cron':'@daily','topic':'reports','job':{'body':'old'}}");
    open(api, "/#/edit-schedule?name=nightly");
    field("Group").fill("acme");
    api.call("PATCH", nightly, "{'job':{'body':'new','priority':'high'}}");
    button("Save").click();
    expect(fact("Group")).hasText("acme");
    JsonNode job = api.get(nightly).path("job");
    assertThat(List.of("body", "priority"))
        .map(name -> job.path(name).asText())
        .containsExactly("new", "high");
  }

  @Test
  void aSchedulesInstantsShowAsOneTypesAndATakenNameIsRefused() throws Exception {
    api.call("PUT", "/v1/schedules/taken", "{'every':'1d','topic':'a'}");
    open(api, "/#/edit-schedule");
    Locator instants = region("Next times").locator("time");

    field("Runs").fill("61 2 * * *");
    expect(region("Next times")).containsText("61");
    field("Runs").fill("0 0 9 ? * 2-6");
    expect(region("Next times")).containsText("quartz");
    field("Runs").fill("15 30 2 29 2 *");
    field("Time zone").fill("UTC");
    expect(instants).hasCount(5);
    expect(region("Next times"))
        .containsText(Pattern.compile("29 Feb 20\\d\\d, 08:00:15 GMT\\+5:30.*02:30:15 UTC"));
    field("Name").fill("taken");
    field("Topic").fill("reports");
    button("Create").click();

    expect(alert()).containsText("There is a schedule taken already");
    assertThat(api.get("/v1/schedules").path("schedules").findValuesAsText("topic"))
        .containsExactly("a");
  }

  @Test
  void aChangeKeepsWhatTheFormDoesNotShowOrMasks() throws Exception {
    api.call(
        "PUT",
        "/v1/schedules/nightly",
        "{'cron':'30 2 * * *','topic':'reports','paused':true,'job':{'headers':{'X-Api-Key':'real'},'body':'a\\r\\nb','priority':'high','then':{'topic':'mail'}}}");
    open(api, "/#/edit-schedule?name=nightly");

    field("Runs").fill("every 90m");
    field("Group").fill("acme");
    button("Save").click();

    expect(fact("Runs")).containsText("every 1h30m");
    expect(heading()).containsText("paused");
    api.call("POST", "/v1/schedules/nightly/run", "{}");
    JsonNode job = api.call("POST", "/v1/topics/reports/claim", "{'wait':'30s'}").at("/jobs/0");
    assertThat(List.of("/headers/X-Api-Key", "/body", "/priority", "/then/topic", "/group"))
        .map(path -> job.at(path).asText())
        .containsExactly("real", "a\r\nb", "high", "mail", "acme");
    button("Delete").click();
    button("Delete schedule").click();
    expect(heading()).hasText("No schedules yet");
  }

  @Test
  void theListShowsEachSchedulesLastOutcomeAndItsNextInstantWhole() throws Exception {
    api.call("PUT", "/v1/schedules/nightly", "{'cron':'15 30 2 * * *','topic':'reports'}");
    api.call("PUT", "/v1/schedules/old", "{'cron':'cron(0 3 * * ? 2020)','topic':'a'}");
    api.call("POST", "/v1/schedules/nightly/run", "{}");
    api.settleNext("reports", "fail", Map.of("error", "disk full", "permanent", true));
    open(api, "/#/schedules");

    expect(row("old")).containsText(Pattern.compile("aws, UTC.*ended"));
    expect(row("nightly")).containsText(Pattern.compile("dead.*disk full.*20\\d\\d, 08:00:15"));
    row("nightly").getByText("dead").click();
    expect(heading()).containsText("nightly@");
  }
}
