package io.delayq.e2e;

import com.microsoft.playwright.Browser;
import com.microsoft.playwright.BrowserType;
import com.microsoft.playwright.Playwright;
import com.microsoft.playwright.assertions.PlaywrightAssertions;
import io.delayq.servers.Chromium;
import io.delayq.servers.Firefox;
import java.io.IOException;
import java.util.List;
import java.util.Map;

/** The installed browsers. Chromium is started once, for all the tests of this JVM. */
final class Browsers {
  private static Playwright playwright;
  private static Browser chromium;

  private Browsers() {}

  /** To it, any name under {@code .test} is this machine, though it does not trust it as such. */
  static Browser chromium() throws IOException {
    if (chromium == null) {
      BrowserType.LaunchOptions options =
          new BrowserType.LaunchOptions()
              .setExecutablePath(Chromium.program())
              .setArgs(List.of("--no-proxy-server", "--host-resolver-rules=MAP *.test 127.0.0.1"));
      chromium = playwright().chromium().launch(options);
    }
    return chromium;
  }

  /** The channel has Playwright drive an ordinary Firefox, through WebDriver BiDi. */
  static Browser newFirefox() throws IOException {
    BrowserType.LaunchOptions options =
        new BrowserType.LaunchOptions()
            .setChannel("moz-firefox")
            .setExecutablePath(Firefox.program())
            .setFirefoxUserPrefs(
                Map.of("network.proxy.type", 0, "network.dns.native-is-localhost", true));
    return playwright().firefox().launch(options);
  }

  private static Playwright playwright() {
    if (playwright == null) {
      playwright =
          Playwright.create(
              new Playwright.CreateOptions()
                  .setEnv(Map.of("PLAYWRIGHT_SKIP_BROWSER_DOWNLOAD", "1")));
      Runtime.getRuntime().addShutdownHook(new Thread(playwright::close, "close-browsers"));
      PlaywrightAssertions.setDefaultAssertionTimeout((double) Patience.LIMIT.toMillis());
    }
    return playwright;
  }
}
