package io.delayq.e2e;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.options.AriaRole;
import java.time.Duration;
import java.time.LocalDate;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Search, filters, order and pages. */
class DashboardFindingTest extends InBrowser {
  @Test
  void anIdIsFoundInWhicheverTopicItIs() throws Exception {
    Api api = start();
    api.add("orders", "{'id':'other'}");
    api.add("mail", "{'id':'a+b/42','delay':'1h'}");
    api.add("sms", "{'id':'a+b/42'}");
    open(api, "/#/jobs?topic=orders");

    field("Id or prefix").fill("a+b/42");
    button("Filter").click();
    expect(region("Jobs")).containsText("A job with this id is delayed in mail, ready in sms");
    search(" a+b/42 ");
    expect(region("Jobs with this id").locator("td[data-label=Topic]"))
        .hasText(new String[] {"mail", "sms"});
    search("MAI");
    region("Topics").locator(link("mail")).click();
    expect(heading()).hasText("mail");
  }

  @Test
  void fiveThousandTopicsAreSortedFilteredAndShownAPageAtATime() throws Exception {
    Api api = start();
    // A follower is the quickest way to many topics: one request makes a thousand.
    for (int from = 0; from < 5000; from += 1000) {
      api.enqueueAll(
          IntStream.range(from, from + 1000)
              .mapToObj(
                  i ->
                      Map.<String, Object>of(
                          "then", Map.of("topic", "t%04d".formatted(i), "delay", "9d")))
              .toList());
      Showcase.completeAll(api, "orders");
    }
    api.add("t4321", "{'runAt':'2020-01-01T00:00:00Z'}");
    api.add("t0777", "{'delay':'9d'}");
    Patience.await("all topics").until(() -> api.get("/v1/topics").path("topics").size() == 5001);
    open(api, "/");

    expect(rowNames()).hasCount(10);
    expect(rowNames().first()).hasText("t4321");
    link("All 5,001 topics").click();
    expect(rowNames()).hasCount(50);
    field("Order").selectOption("delayed");
    expect(rowNames().first()).hasText("t0777");
    field("Part of a name").pressSequentially("T49");
    expect(region("100 of 5,001 topics")).isVisible();
    link("Next page").click();
    expect(rowNames().first()).hasText("t4950");
    link("Previous page").click();
    expect(rowNames().first()).hasText("t4900");
    field("Part of a name").fill("");
    field("Show").selectOption("trouble");
    expect(rowNames()).hasText(new String[] {"t4321"});
    open(api, "/#/jobs?topic=orders");
    field("Topic").fill("t432");
    expect(page.locator("datalist option")).hasCount(10);
  }

  @Test
  void jobsAreFilteredByGroupAndPagedBothWays() throws Exception {
    Api api = start();
    api.enqueueAll(
        IntStream.range(100, 340)
            .mapToObj(
                i ->
                    Map.<String, Object>of(
                        "id", "job-" + i, "delay", i + "h", "group", i % 2 == 0 ? "even" : "odd"))
            .toList());
    open(api, "/#/jobs?topic=orders");
    field("Group").fill("odd");
    field("Group").press("Enter");

    expect(rowNames().first()).hasText("job-101");
    link("Next page").click();
    expect(rowNames().first()).hasText("job-201");
    link("Next page").click();
    expect(rowNames()).hasCount(20);
    page.reload();
    link("Previous page").click();
    expect(rowNames().first()).hasText("job-201");
    link("Previous page").click();
    expect(rowNames().first()).hasText("job-101");
    expect(link("Previous page")).hasCount(0);
  }

  @Test
  void groupsArePagedBothWaysWhateverTheirNamesHold() throws Exception {
    Api api = start();
    String stem = "Müller & Söhne 5%/#";
    api.enqueueAll(
        IntStream.range(100, 201)
            .mapToObj(i -> Map.<String, Object>of("delay", "1h", "group", stem + i))
            .toList());
    open(api, "/#/topic?topic=orders");

    link("Next page").click();
    expect(rowNames().first()).hasText(stem + 150);
    link("Next page").click();
    expect(rowNames()).hasText(new String[] {stem + 200});
    link("Previous page").click();
    expect(rowNames().first()).hasText(stem + 150);
    link(stem + 150).click();
    expect(region("Line")).containsText("1 job");
  }

  @Test
  void theMonthsChartHasLocalDaysAndCountsSchedules() throws Exception {
    Api api = start();
    LocalDate day = LocalDate.ofInstant(api.now(), ZONE).plusDays(2);
    api.advance(Duration.between(api.now(), day.atTime(12, 0).atZone(ZONE)).toString());
    // In UTC both are on the same day.
    api.add("orders", "{'runAt':'" + day + " 23:59 " + ZONE + "'}");
    api.add("orders", "{'runAt':'" + day.plusDays(1) + " 00:01 " + ZONE + "'}");
    api.call(
        "PUT",
        "/v1/schedules/early",
        "{'cron':'0 3 * * *','zone':'" + ZONE + "','topic':'reports'}");
    open(api, "/#/overview?span=month");

    expect(region("Falling due")).containsText("31 in the next month, 29 of them from schedules");
    Locator bars = region("Falling due").getByRole(AriaRole.GROUP);
    bars.press("ArrowRight");
    expect(bars).hasText(Pattern.compile("^" + day.getDayOfMonth() + " \\D+1 dueorders1$"));
    bars.press("ArrowRight");
    expect(bars).containsText("2 dueorders1from schedules1");
  }

  private void search(String text) {
    field("Find an id or a name").fill(text);
    field("Find an id or a name").press("Enter");
  }
}
