package io.delayq.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.options.AriaRole;
import io.delayq.servers.LocalRedis;
import io.delayq.servers.TestStore;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class DashboardTest extends InBrowser {
  @Test
  void aNewcomerAddsAJobAndWatchesItFinish() throws Exception {
    open(start(), "/");
    expect(page.locator("pre")).containsText("/v1/topics/orders/jobs");
    receiver.hold();

    link("add it here").click();
    field("Topic").fill("orders");
    field("Id").fill("order+42");
    field("When").fill("1h");
    field("URL").fill(receiver.url());
    field("Headers").fill("nonsense");
    field("Body").fill("{\"order\":9007199254740993,\"total\":1.10,\"items\":[]}");
    button("Add job").click();
    expect(page.getByRole(AriaRole.ALERT)).containsText("Line 1 of the headers");
    field("Headers").fill("X-Shop: berlin");
    button("Add job").click();

    expect(page.getByRole(AriaRole.TIMER)).containsText(Pattern.compile("in 5\\d min"));
    assertThat(region("Body").locator("pre").textContent())
        .isEqualTo("{\n  \"order\": 9007199254740993,\n  \"total\": 1.10,\n  \"items\": []\n}");
    button("Move").click();
    field("When").fill("now");
    field("When").press("Enter");
    expect(region("Attempts")).containsText("Attempt 1 is running");
    receiver.answer();
    expect(region("Attempts")).containsText("Attempt 1 succeeded");
    expect(region("Attempts")).containsText("HTTP 204");
    assertThat(receiver.calls())
        .singleElement()
        .satisfies(call -> assertThat(call.headers().get("X-shop")).containsExactly("berlin"));
  }

  @Test
  void anOperatorFindsADeadJobReadsWhyAndRetriesIt() throws Exception {
    Api api = start();
    api.addDead("order-1", "out of stock");
    api.addDead("refund-7", "card declined");
    open(api, "/");

    expect(region("Warnings")).containsText("2 dead jobs");
    expect(region("Warnings")).containsText("The store is not durable");
    region("Warnings").getByRole(AriaRole.LINK).click();
    field("Id or prefix").fill("ref");
    field("Id or prefix").press("Enter");
    expect(rowNames()).hasText(new String[] {"refund-7"});
    page.reload();
    expect(row("refund-7")).containsText("card declined");
    button("Retry").click();

    api.awaitState("refund-7", "ready");
    assertThat(api.job("order-1").path("state").asText()).isEqualTo("dead");
    assertThat(page.url()).endsWith("#/jobs?topic=orders&state=dead&idPrefix=ref");
  }

  @Test
  void theOverviewShowsWhatIsComingAndWhatWaitsAndPausesATopicByKeyboard() throws Exception {
    Api api = start();
    api.enqueueAll(
        List.of(job("soon", "10m"), job("later", "3h"), Map.of("runAt", "2020-01-01T00:00:00Z")));
    open(api, "/");

    expect(region("Warnings")).containsText("No worker");
    expect(region("Falling due")).containsText("1 in the next hour");
    link("Next day").click();
    expect(region("Falling due")).containsText("2 in the next day");
    expect(region("Throughput"))
        .containsText("This node only: " + api.get("/v1/node").path("name").asText());
    button("Pause").press("Enter");
    expect(row("orders")).containsText("paused");
    assertThat(api.get("/v1/topics/orders").path("paused").asBoolean()).isTrue();
    page.keyboard().press("Enter");
    expect(button("Pause")).isFocused();
    assertThat(api.get("/v1/topics/orders").path("paused").asBoolean()).isFalse();
  }

  @Test
  void jobsArePagedAndChangedInBulkOnceTheirCountIsConfirmed() throws Exception {
    Api api = start();
    api.enqueueAll(IntStream.range(100, 160).mapToObj(i -> job("job-" + i, i + "h")).toList());
    api.post("/v1/topics/alerts/jobs", Map.of("id", "alone"), 201);
    open(api, "/delay-q/index?page=1");
    expect(rowNames()).hasText(new String[] {"alone"});
    field("Topic").fill("orders");
    field("Topic").press("Enter");

    expect(rowNames()).hasCount(50);
    link("Next page").click();
    expect(rowNames()).hasCount(10);
    field("Select all").check();
    field("Select job-159").uncheck();
    button("Cancel 9").click();
    button("Back").click();
    assertThat(api.count("cancelled")).isZero();
    button("Cancel 9").click();
    button("Cancel 9 jobs").click();
    expect(page.getByRole(AriaRole.STATUS)).hasText("Cancelled 9 jobs");

    link("Cancelled 9").click();
    expect(rowNames()).hasCount(9);
    button("Delete all").click();
    button("Delete 9 jobs").click();
    expect(page.getByRole(AriaRole.STATUS)).hasText("Deleted 9 jobs");
    assertThat(List.of(api.count("cancelled"), api.count("delayed"))).containsExactly(0, 51);
  }

  @Test
  void aJobRunsAgainOnlyIfThatIsMeant() throws Exception {
    Api api = start();
    api.enqueue(job("order-1", "1h"));
    api.addDead("order-2", "out of stock");
    open(api, "/#/job?topic=orders&id=..");
    expect(page.locator("main")).containsText("There is no such job");
    open(api, "/#/job?topic=orders&id=order-1");

    button("Run now").click(new Locator.ClickOptions().setClickCount(2).setDelay(300));
    expect(region("Attempts")).containsText("Attempt 1 succeeded");
    button("Retry").click();
    expect(page.getByRole(AriaRole.DIALOG)).containsText("order-1");
    page.goBack();
    expect(page.getByRole(AriaRole.DIALOG)).hasCount(0);
    open(api, "/#/jobs?topic=orders&state=dead");
    button("Retry all").click();
    button("Retry 1 job").click();

    api.awaitState("order-2", "ready");
    assertThat(receiver.calls()).hasSize(1);
  }

  @Test
  void aDoubtfulTimeIsQuestionedBeforeItIsSent() throws Exception {
    Api api = start();
    String id = "订单/<b>42</b>?#50%";
    open(api, "/#/new?topic=orders");
    field("Id").fill(id);
    field("When").fill("6M");
    button("Add job").click();

    expect(page.locator("dialog")).containsText("minutes, not months");
    assertThat(api.get("/v1/topics/orders/jobs").path("jobs")).isEmpty();
    button("Back").click();
    field("When").fill("Thu, 31 Jan 2999 09:00 GMT");
    button("Add job").click();
    expect(page.locator("h1")).containsText(id);

    button("Move").click();
    field("When").fill("6M");
    field("When").press("Enter");
    button("Move anyway").click();
    expect(page.getByRole(AriaRole.TIMER)).containsText(Pattern.compile("in [56] min"));
    open(api, "/#/jobs?topic=orders");
    field("Id or prefix").fill("订单/");
    field("Id or prefix").press("Enter");
    expect(rowNames()).hasText(new String[] {id});
  }

  @Test
  void aJobsPageShowsItsResultItsChainAndItsBatch() throws Exception {
    Api api = start();
    receiver.replyWith("invoice 1042");
    Map<String, Object> secretive =
        Map.of("topic", "mail", "delay", "5m", "headers", Map.of("X-Api-Key", "k"));
    Map<String, Object> night =
        Map.of("days", "MON-FRI", "from", "22:00", "to", "6:00", "zone", "UTC");
    api.post(
        "/v1/topics/orders/batch",
        Map.of(
            "jobs",
            List.of(
                Map.of("id", "charge", "url", receiver.url(), "then", Map.of("id", "receipt")),
                job("later", "1h")),
            "then",
            Map.of("id", "all", "window", night, "then", secretive)),
        200);

    open(api, "/#/job?topic=orders&id=charge");
    expect(region("Result")).containsText("invoice 1042");
    link("receipt").click();
    expect(region("Chain").locator("li"))
        .hasText(new String[] {"orders / chargedone", "This jobready"});

    open(api, "/#/job?topic=orders&id=all");
    expect(region("Batch")).containsText("1 of 2 finished");
    expect(region("Why it waits")).containsText("It follows a batch");
    expect(region("Chain")).containsText("When done: a job in mail, due after 5m");
    expect(region("Details")).containsText("MON-FRI, 22:00 to 06:00, UTC");
    expect(page.locator("main")).not().containsText("9999");
    link("Copy as curl").click();
    expect(page.getByRole(AriaRole.DIALOG)).containsText("\"zone\": \"UTC\"");
    expect(page.getByRole(AriaRole.DIALOG)).containsText("Put the real credentials");
  }

  @Test
  void noRowMovesUnderThePointer() throws Exception {
    Api api = start();
    api.enqueueAll(List.of(job("b", "2h"), job("c", "3h")));
    open(api, "/#/jobs?topic=orders&state=delayed");
    row("c").hover();
    double top = row("c").boundingBox().y;

    api.enqueueAll(List.of(job("a1", "1h"), job("a2", "1h")));
    api.post("/v1/topics/orders/jobs/b/cancel", Map.of(), 200);

    refresh();
    expect(row("b")).containsText("moved on");
    assertThat(row("c").boundingBox().y).isEqualTo(top);
    assertThat(rowNames().allTextContents()).containsExactly("b", "c");
    page.mouse().move(0, 0);
    expect(rowNames()).hasText(new String[] {"a1", "a2", "c"});
  }

  @Test
  void aViewerSignsInAndSeesNoButtonsAndAnAdminDoes() throws Exception {
    Api api = start("--token=viewer:looking", "--token=admin:doing").withToken("doing");
    api.addDead("order-1", "out of stock");
    open(api, "/#/jobs?topic=orders&state=dead");

    signIn("guessing");
    expect(page.getByRole(AriaRole.ALERT)).containsText("not known");
    signIn("looking");
    for (Map.Entry<String, Locator> next :
        List.of(
            Map.entry("out of stock", link("order-1")),
            Map.entry("Given up", link("Overview")),
            Map.entry("Falling due", link("Sign out")))) {
      expect(page.locator("main")).containsText(next.getKey());
      assertThat(page.locator("button, a.button, input[type=checkbox]").count()).isZero();
      next.getValue().click();
    }

    signIn("doing");
    expect(button("Pause")).isVisible();
    assertThat(page.url()).doesNotContain("doing");
  }

  @Test
  void whenTheStoreIsDownThePageSaysSo() throws Exception {
    try (LocalRedis redis = LocalRedis.start()) {
      Api api = serve(TestStore.MEMORY, "--store=" + redis.url()).api();
      expectRefusals(503);
      api.enqueue(job("order-1", "1h"));
      open(api, "/");
      expect(row("orders")).isVisible();
    }

    expect(page.locator(".outage")).containsText("The store is down");
  }
}
