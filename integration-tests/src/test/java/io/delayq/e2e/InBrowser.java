package io.delayq.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Browser;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.assertions.LocatorAssertions;
import com.microsoft.playwright.assertions.PlaywrightAssertions;
import com.microsoft.playwright.options.AriaRole;
import io.delayq.app.InProcessServer;
import java.io.IOException;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/** Gives a test a page in headless Chromium, and fails it on any error or foreign request. */
abstract class InBrowser extends EndToEnd {
  static final ZoneId ZONE = ZoneId.of("Asia/Colombo");

  private static final List<String> complaints = new ArrayList<>();

  /** A new page costs more than most tests do. */
  private static Page shared;

  private final List<String> tolerated = new ArrayList<>();
  private final List<InProcessServer> started = new ArrayList<>();
  Page page;

  @BeforeEach
  void useSharedPage() throws IOException {
    if (shared == null) {
      shared = newPage(Browsers.chromium(), new Browser.NewPageOptions());
    }
    page = shared;
    complaints.clear();
  }

  /** For a test that changes the page's browser, size or clock. */
  void useOwnPage(Browser browser, Browser.NewPageOptions options) {
    page = newPage(browser, options);
  }

  void useOwnPage() throws IOException {
    useOwnPage(Browsers.chromium(), new Browser.NewPageOptions());
  }

  /** Its user is British, and lives half an hour off UTC's hours. */
  private static Page newPage(Browser browser, Browser.NewPageOptions options) {
    Page page = browser.newPage(options.setLocale("en-GB").setTimezoneId(ZONE.getId()));
    page.setDefaultTimeout((double) Patience.LIMIT.toMillis());
    page.onPageError(complaints::add);
    page.onDialog(alert -> complaints.add("a script opened a dialog: " + alert.message()));
    page.onConsoleMessage(
        message -> {
          if (message.type().equals("error")) {
            complaints.add(message.text());
          }
        });
    page.onRequest(
        request -> {
          if (!request.url().matches("(blob:)?https?://(127\\.0\\.0\\.1|\\w+\\.test):.*|data:.*")) {
            complaints.add("a request for " + request.url());
          }
        });
    return page;
  }

  @AfterEach
  void stopServers() {
    try {
      leave();
    } finally {
      started.forEach(InProcessServer::close);
    }
    complaints.removeIf(complaint -> tolerated.stream().anyMatch(complaint::contains));
    assertThat(complaints).as("what the browser complained of").isEmpty();
  }

  /** A page that was still open would complain when its server stops. */
  void leave() {
    if (!page.equals(shared)) {
      page.context().close();
      page = shared;
    } else if (page.url().startsWith("http")) {
      page.evaluate("sessionStorage.clear()");
      page.mouse().move(0, 0);
      page.navigate("about:blank");
      page.unrouteAll();
    }
  }

  /** The browser itself notes each call that is refused. */
  void expectRefusals(int status) {
    tolerated.add("the server responded with a status of " + status);
  }

  void expectLostReplies() {
    tolerated.add("net::ERR_FAILED");
  }

  /** Starts a server with its jobs in memory, and a test clock. */
  Api start(String... flags) {
    InProcessServer server = InProcessServer.start(flags);
    started.add(server);
    return new Api(server.url());
  }

  /** Has the page load its data now, as when its tab comes to the front. */
  void refresh() {
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))");
  }

  void signIn(String secret) {
    field("Token").fill(secret);
    button("Sign in").click();
  }

  Locator dialog() {
    return page.getByRole(AriaRole.DIALOG);
  }

  Locator alert() {
    return page.getByRole(AriaRole.ALERT);
  }

  Locator notice() {
    return page.getByRole(AriaRole.STATUS);
  }

  Locator heading() {
    return page.locator("h1");
  }

  Locator menu(String name) {
    return page.locator("header.top nav").locator(link(name));
  }

  /** The value beside this name, in a list of facts. */
  Locator fact(String name) {
    return page.locator("dt:text-is(\"" + name + "\") + dd");
  }

  void open(Api api, String target) {
    page.navigate(api.base() + target);
  }

  Locator button(String name) {
    return page.getByRole(
        AriaRole.BUTTON, new Page.GetByRoleOptions().setName(name).setExact(true));
  }

  Locator link(String name) {
    return page.getByRole(AriaRole.LINK, new Page.GetByRoleOptions().setName(name).setExact(true));
  }

  Locator region(String name) {
    return page.getByRole(
        AriaRole.REGION, new Page.GetByRoleOptions().setName(name).setExact(true));
  }

  Locator field(String label) {
    return page.getByLabel(label, new Page.GetByLabelOptions().setExact(true));
  }

  /** The table's row that begins with a link of this name. */
  Locator row(String name) {
    return page.locator("tbody tr").filter(new Locator.FilterOptions().setHas(link(name)));
  }

  Locator rowNames() {
    return page.locator("tbody th > a");
  }

  static LocatorAssertions expect(Locator locator) {
    return PlaywrightAssertions.assertThat(locator);
  }
}
