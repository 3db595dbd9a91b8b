package io.delayq.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Response;
import com.sun.net.httpserver.HttpServer;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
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
    open(api, "/#/overview");
    assertShown(region("Topics"), "orders");
    open(api, "/#/new");
    assertShown(page.locator("h1"), "Add a job");
  }

  @Test
  void theCopiedCurlCommandSendsWhatTheJobWould() throws Exception {
    Api api = start();
    byte[] everyByte = new byte[256];
    IntStream.range(0, 256).forEach(i -> everyByte[i] = (byte) i);
    String text = "@it's $(echo not run) `nor this` \\ é\n";
    List<Map.Entry<String, String>> bodies =
        List.of(
            Map.entry("body", text),
            Map.entry("body", "a".repeat(200_000)),
            Map.entry("body", "a\r\n\0"),
            Map.entry("bodyBase64", Base64.getEncoder().encodeToString(everyByte)));

    for (Map.Entry<String, String> body : bodies) {
      String id = "job-" + receiver.calls().size();
      api.enqueue(
          Map.of(
              "id",
              id,
              "url",
              receiver.url() + "?a[b c]='$x",
              "headers",
              Map.of("X-Note", "it's $HOME"),
              body.getKey(),
              body.getValue()));
      api.awaitDone(id);
      open(api, "/#/job?topic=orders&id=" + id);
      expect(page.locator("h1")).containsText(id + "done");
      link("Copy as curl").click();
      String command =
          page.locator("dialog pre").textContent() + " --noproxy '*' -H 'DelayQ-Attempt: 0'";
      ProcessBuilder shell =
          new ProcessBuilder(
              "sh", Files.writeString(folder.resolve("copied.sh"), command).toString());
      assertThat(
              shell
                  .redirectErrorStream(true)
                  .redirectOutput(folder.resolve("curl").toFile())
                  .start()
                  .waitFor())
          .isZero();
      button("Close").click();

      List<Receiver.Call> calls = receiver.calls();
      Receiver.Call delivered = calls.get(calls.size() - 2);
      Receiver.Call copied = calls.get(calls.size() - 1);
      assertThat(copied.attempt()).isZero();
      assertThat(copied.body()).isEqualTo(delivered.body());
      for (String header : List.of("X-note", "Content-type")) {
        assertThat(copied.headers().get(header))
            .isNotEmpty()
            .isEqualTo(delivered.headers().get(header));
      }
    }
    expect(region("Body")).containsText("00f0  f0 f1 f2");
  }

  private void assertShown(Locator part, String text) {
    expect(part).containsText(text);
    assertThat(page.locator("#planted, main img").count()).isZero();
    assertThat((Integer) page.evaluate("document.documentElement.scrollWidth"))
        .as("the page's width")
        .isLessThanOrEqualTo(360);
  }
}
