package io.delayq.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import io.delayq.servers.TestStore;
import java.time.Instant;
import java.time.ZonedDateTime;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** What is stuck shows, and each job says what holds it. */
class DashboardTroubleTest extends InBrowser {
  @Test
  void jobsThatBackOffAndOverdueJobsOfAPausedTopicAreTrouble() throws Exception {
    Api api = start();
    api.add("failing", "{'id':'a'}");
    api.settleNext("failing", "fail", Map.of("error", "no luck", "retryIn", "1d"));
    api.configure("idle", "{'paused':true}");
    api.add("idle", "{}");
    api.add("calm", "{'delay':'1d'}");
    api.advance("90m");
    open(api, "/");

    expect(rowNames()).hasText(new String[] {"idle", "failing", "calm"});
    expect(row("idle")).containsText(Pattern.compile("1 h 3\\d min late"));
    expect(row("failing")).not().containsText("on time");
    expect(region("Totals"))
        .containsText(Pattern.compile("1 after a failure.*up to 1 h 3\\d min late"));
    expect(region("Warnings")).containsText("Jobs are overdue in idle");
    link("1 retrying").click();
    expect(row("a")).containsText("no luck");
    button("Retry all").click();
    button("Retry 1 job").click();

    expect(row("a")).containsText("ready");
  }

  @Test
  void aJobSaysWhyItWaitsAndLeadsToWhatHoldsIt() throws Exception {
    Api api = start();
    String closed = ZonedDateTime.now(ZONE).plusDays(3).getDayOfWeek().name();
    record Hold(String settings, String words, String link, String leadsTo) {}
    List<Hold> holds =
        List.of(
            new Hold("{'paused':true}", "Its topic, t0, is paused", "t0", "t0paused"),
            new Hold("{'concurrency':1}", "Its topic, t1, has reached", "t1", "t1"),
            new Hold(
                "{'groups':{'concurrency':1}}", "Its group, acme, has reached", "acme", "acme"),
            new Hold(
                "{'groups':{'ordered':true}}",
                "runs in order, and first comes first",
                "first",
                "firstrunning"),
            new Hold(
                "{'window':{'days':'" + closed + "','zone':'UTC'}}",
                "The window of its topic",
                "t4",
                "t4"),
            new Hold("{}", "No worker has taken it", "node", "Nodes"));
    for (Hold hold : holds) {
      String topic = "t" + holds.indexOf(hold);
      api.configure(topic, hold.settings);
      api.add(topic, "{'id':'first','group':'acme'}");
      api.call("POST", Api.in(topic, "claim"), "{'lease':'10m'}");
      api.add(topic, "{'id':'second','group':'acme'}");

      open(api, "/#/job?id=second&topic=" + topic);

      expect(region("Why it waits")).containsText(hold.words);
      region("Why it waits").locator(link(hold.link)).click();
      expect(heading()).hasText(hold.leadsTo);
    }
  }

  @Test
  void aHostThatIsDownIsNamedWithItsErrorAndItsJobs() throws Exception {
    Api api = start();
    try (Receiver down = new Receiver(call -> 503)) {
      Showcase.bringDown(api, "orders", down);
      api.add("orders", "{'id':'held','url':'" + down.url() + "'}");
      api.enqueue(job("elsewhere", "1h"));
      open(api, "/");

      expect(region("Warnings")).containsText("1 host is down");
      link("See which").click();
      String host = "127.0.0.1:" + down.port();
      expect(row(host)).containsText("503");
      link(host).click();
      expect(link("held")).isVisible();
      expect(link("elsewhere")).hasCount(0);
      link("held").click();
      link("is down").click();
      expect(heading()).hasText("Hosts that are down");
    }
  }

  @Test
  void aGroupIsFoundAndShowsItsLineBehindAHeadThatBacksOff() throws Exception {
    Api api = start();
    api.configure("orders", "{'groups':{'ordered':true}}");
    api.add("orders", "{'id':'created','group':'order/7'}");
    api.settleNext("orders", "fail", Map.of("error", "no such customer", "retryIn", "1h"));
    api.add("orders", "{'id':'paid','group':'order/7'}");
    api.add("orders", "{'id':'other','group':'refund/1'}");
    open(api, "/#/topic?topic=orders");

    expect(rowNames()).hasCount(2);
    field("Start of a group's name").fill("ord");
    expect(rowNames()).hasText(new String[] {"order/7"});
    link("order/7").click();
    expect(region("At its head"))
        .containsText(Pattern.compile("created.*Attempt 1 failed.*no such customer"));
    expect(rowNames()).hasText(new String[] {"created", "paid"});
    button("Pause").click();
    expect(heading()).containsText("paused");
    link("paid").click();
    expect(region("Why it waits")).containsText("Its group, order/7, is paused");
  }

  @Test
  void theTotalsAddUpWhileJobsAreWorkedOff() throws Exception {
    Api api = start();
    try (Receiver quick = new Receiver(call -> 204)) {
      api.configure("orders", "{'paused':true,'rate':'300/s'}");
      api.enqueueAll(
          IntStream.range(0, 600)
              .mapToObj(i -> Map.<String, Object>of("url", quick.url()))
              .toList());
      open(api, "/");
      button("Resume").click();

      Set<Integer> sums = new HashSet<>();
      page.waitForCondition(
          () -> {
            refresh();
            List<Integer> counts =
                row("orders").locator(".number").allTextContents().stream()
                    .map(text -> Integer.valueOf(text.strip()))
                    .toList();
            sums.add(counts.stream().mapToInt(count -> count).sum());
            return counts.get(3) == 600;
          });

      assertThat(sums).containsExactly(600);
    }
  }

  @Test
  void aFrozenServerIsNoticedWithinFiveSecondsAndSoIsItsThaw() throws Exception {
    ServerProcess server = serve(TestStore.MEMORY);
    useOwnPage();
    page.clock().install();
    open(server.api(), "/");
    expect(page.locator("footer")).containsText(server.node());

    // From here on only this test moves the page's clock, so a slow machine changes nothing.
    page.clock().pauseAt(Instant.now().plusSeconds(600).toString());
    page.waitForResponse("**/v1/node", this::refresh).finished();
    expect(alert()).hasCount(0);
    server.signal("STOP");
    page.clock().runFor(5000);

    expect(alert()).containsText("The server does not answer");
    server.signal("CONT");
    page.clock().resume();
    expect(alert()).hasCount(0);
  }
}
