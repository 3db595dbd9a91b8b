package io.delayq.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Browser;
import com.microsoft.playwright.Locator;
import io.delayq.servers.Nginx;
import io.delayq.servers.TestStore;
import java.util.List;
import org.junit.jupiter.api.Test;

/** One round of an operator's work, done in two settings. */
class DashboardMainPathsTest extends InBrowser {
  private static final int MOST_TABS = 100;

  private boolean hasNoMouse;

  @Test
  void inFirefox() throws Exception {
    Api api = start("--token=admin:root").withToken("root");
    try (Browser firefox = Browsers.newFirefox()) {
      useOwnPage(firefox, new Browser.NewPageOptions());

      walk(api, api.base() + "/");

      assertThat((String) page.evaluate("navigator.userAgent")).contains("Firefox");
      leave();
    }
  }

  @Test
  void byKeyboardAloneThroughATlsProxyOverTwoNodes() throws Exception {
    hasNoMouse = true;
    ServerProcess one = serve(TestStore.REDIS, "--token=admin:root");
    ServerProcess other = serve(TestStore.REDIS, "--token=admin:root");
    String location =
        """
        location /delayq/ {
          if ($request_uri ~ "^/delayq(/.*)") { proxy_pass http://delayq$1; }
        }
        """;
    try (Nginx nginx = Nginx.withTls(List.of(one.api().base(), other.api().base()), location)) {
      useOwnPage(Browsers.chromium(), new Browser.NewPageOptions().setIgnoreHTTPSErrors(true));

      walk(one.api().withToken("root"), "https://queue.test:" + nginx.port() + "/delayq/");

      expect(region("Nodes").locator("tbody tr")).hasCount(2);
      for (ServerProcess node : List.of(one, other)) {
        page.waitForCondition(
            () -> {
              refresh();
              return page.locator("footer").textContent().contains(node.node());
            });
      }
      leave();
    }
  }

  private void walk(Api api, String root) throws Exception {
    api.addDead("order-1", "out of stock");
    api.addDead("order-2", "declined");
    page.navigate(root);
    type("Token", "root");
    page.keyboard().press("Enter");
    retryDeadJobs(api);
    addFindAndMoveAJob();
    limitItsGroupAndItsTopic(api);
    createPauseAndRunASchedule();
    press(menu("Audit"));
    expect(region("Audit").locator("tbody th").first()).hasText("Ran a schedule");
    press(menu("Nodes"));
    expect(region("Nodes")).containsText("answers this page");
  }

  private void retryDeadJobs(Api api) {
    press(region("Warnings").locator(link("orders")));
    expect(row("order-1")).containsText("out of stock");
    press(field("Select all"));
    press(button("Delete 2"));
    expect(dialog()).isVisible();
    page.keyboard().press("Escape");
    press(button("Retry 2"));
    press(button("Retry 2 jobs"));
    api.awaitState("order-1", "ready");
  }

  private void addFindAndMoveAJob() {
    press(link("Add a job"));
    type("Id", "eu/42");
    type("When", "1d");
    type("Group", "acme");
    press(button("Add job"));
    expect(heading()).hasText("eu/42delayed");
    type("Find an id or a name", "eu/42");
    page.keyboard().press("Enter");
    press(link("eu/42"));
    press(button("Move"));
    type("When", "2100-03-01 09:00");
    expect(dialog()).containsText("1 Mar 2100");
    page.keyboard().press("Enter");
    expect(fact("Asked for")).containsText("09:00:00");
  }

  private void limitItsGroupAndItsTopic(Api api) throws Exception {
    press(link("acme"));
    press(link("Edit limits"));
    type("Rate", "5/s");
    page.keyboard().press("Enter");
    expect(fact("Its own")).hasText("5/s");
    press(link("orders"));
    press(link("Edit settings"));
    type("Concurrency", "3");
    press(field("Hold the jobs for a host that is down"));
    press(button("Save"));
    expect(fact("Limits")).hasText("3 at once");
    assertThat(api.get("/v1/topics/orders").has("breaker")).isTrue();
  }

  private void createPauseAndRunASchedule() {
    press(menu("Schedules"));
    press(link("create it here"));
    type("Name", "yearly");
    type("Topic", "reports");
    type("Runs", "30 2 1 1 *");
    expect(region("Next times").locator("time")).hasCount(5);
    type("URL", receiver.url());
    press(button("Create"));
    press(button("Pause"));
    expect(heading()).hasText("yearlypaused");
    press(button("Run now"));
    press(button("Run"));
    receiver.awaitCalls(1);
    refresh();
    expect(fact("Last job")).containsText("done");
  }

  private void press(Locator control) {
    if (hasNoMouse) {
      tabTo(control);
      page.keyboard().press("checkbox".equals(control.getAttribute("type")) ? "Space" : "Enter");
    } else {
      control.click();
    }
  }

  private void type(String label, String text) {
    if (hasNoMouse) {
      tabTo(field(label));
      page.keyboard().insertText(text);
    } else {
      field(label).fill(text);
    }
  }

  /** Goes backwards if the control lies before the focus. */
  private void tabTo(Locator control) {
    String nextKey =
        """
        it => it === document.activeElement ? ''
          : it.compareDocumentPosition(document.activeElement) === Node.DOCUMENT_POSITION_FOLLOWING ? 'Shift+Tab' : 'Tab'
        """;
    control.waitFor();
    for (int tabs = 0; tabs < MOST_TABS; tabs++) {
      String key = (String) control.evaluate(nextKey);
      if (key.isEmpty()) {
        return;
      }
      page.keyboard().press(key);
    }
    throw new AssertionError("Tab does not reach " + control);
  }
}
