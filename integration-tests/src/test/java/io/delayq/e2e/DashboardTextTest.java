package io.delayq.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Browser;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Response;
import com.microsoft.playwright.options.BoundingBox;
import com.sun.net.httpserver.HttpServer;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URLEncoder;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Whatever a job holds, the dashboard shows it as text and keeps its shape. */
class DashboardTextTest extends InBrowser {
  private static final String MARKUP = "<b id='planted'>\"bold\"</b><img src=x onerror=alert(1)>";

  @Test
  void markupIsShownAsTextOnEveryPageAndAtAPhonesWidth() throws Exception {
    Api api = start();
    HttpServer echo =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    echo.createContext(
        "/",
        exchange -> {
          try (exchange) {
            exchange.getResponseHeaders().add("Location", MARKUP);
            exchange.sendResponseHeaders(302, 0);
            exchange.getResponseBody().write(MARKUP.getBytes(UTF_8));
          }
        });
    echo.start();
    String id = "long-".repeat(40);
    Map<String, Object> job =
        new HashMap<>(
            Map.of(
                "url",
                "http://127.0.0.1:" + echo.getAddress().getPort() + "/" + MARKUP,
                "headers",
                Map.of("X-Note", MARKUP),
                "body",
                Map.of(MARKUP, MARKUP),
                "retry",
                Map.of("maxAttempts", 1)));
    try {
      api.send(
          "PUT",
          "/v1/schedules/nightly",
          Map.of("every", "1d", "topic", "t".repeat(64), "job", job),
          201);
      job.put("id", id);
      api.enqueue(job);
      api.awaitState(id, "dead");
    } finally {
      echo.stop(0);
    }
    String encoded = URLEncoder.encode(MARKUP, UTF_8).replace("+", "%20");
    useOwnPage();
    page.setViewportSize(360, 740);

    Response response = page.navigate(api.base() + "/#/job?topic=orders&id=" + id);
    assertThat(response.headerValue("Content-Security-Policy"))
        .contains("default-src 'none'")
        .doesNotContain("unsafe");
    for (String part : List.of(".target", ".headers", ".timeline .error", ".timeline pre")) {
      assertShown(page.locator(part), MARKUP);
    }
    assertShown(region("Body").locator(".body"), MARKUP.replace("\"", "\\\""));
    assertShown(region("Result"), MARKUP);
    open(api, "/#/jobs?topic=orders");
    assertShown(row(id), MARKUP);
    open(api, "/#/schedules");
    assertShown(row("nightly"), MARKUP);
    open(api, "/#/schedule?name=nightly");
    assertShown(region("Details"), MARKUP);
    api.post("/v1/topics/orders/jobs", Map.of("id", MARKUP, "group", MARKUP), 201);
    api.send("PATCH", "/v1/topics/orders/groups/" + encoded, Map.of("paused", true), 200);
    open(api, "/#/topic?topic=orders");
    assertShown(region("Groups"), MARKUP);
    open(api, "/#/group?topic=orders&group=" + encoded);
    assertShown(region("Line"), MARKUP);
    open(api, "/#/search?q=" + encoded);
    assertShown(region("Jobs with this id").locator("table"), MARKUP);
    open(api, "/#/audit");
    assertShown(region("Audit"), MARKUP);
    open(api, "/#/overview");
    assertShown(region("Topics"), "orders");
    open(api, "/#/new");
    assertShown(page.locator("h1"), "Add a job");
  }

  @Test
  void onAPhoneIdsAreWholeAndAllCanBeSelected() throws Exception {
    Api api = start();
    String id = "order-" + "0123456789".repeat(9);
    api.enqueueAll(List.of(job(id + "-a", "1h"), job(id + "-b", "2h")));
    useOwnPage(
        Browsers.chromium(),
        new Browser.NewPageOptions().setViewportSize(360, 740).setIsMobile(true).setHasTouch(true));
    open(api, "/#/jobs?topic=orders");

    BoundingBox shown = link(id + "-a").boundingBox();
    assertThat(shown.x + shown.width).as("where the id ends").isLessThan(360);
    field("Select all").tap();
    button("Cancel 2").tap();
    button("Cancel 2 jobs").tap();

    expect(notice()).hasText("Cancelled 2 jobs");
    assertThat(api.count("cancelled")).isEqualTo(2);
  }

  private void assertShown(Locator part, String text) {
    expect(part).containsText(text);
    assertThat(page.locator("#planted, main img").count()).isZero();
    assertThat((Integer) page.evaluate("document.documentElement.scrollWidth"))
        .as("the page's width")
        .isLessThanOrEqualTo(360);
  }
}
