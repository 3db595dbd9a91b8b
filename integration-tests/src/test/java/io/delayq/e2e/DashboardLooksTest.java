package io.delayq.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.ColorScheme;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/**
 * Every page, in light, dark and on a phone. With {@code -Dpictures=FOLDER} it saves what it sees.
 */
class DashboardLooksTest extends InBrowser {
  /** Each with some text that shows it to have loaded. */
  private static final String PAGES =
      """
      overview                                | from schedules
      topics                                  | 7 of 7
      topic?topic=payments                    | charge-41
      topic-settings?topic=webhooks           | Probe every
      group?topic=payments&group=acme         | charge-42
      group-limits?topic=payments&group=acme  | Concurrency
      jobs?topic=payments                     | card declined
      job?topic=payments&id=refund-7          | Given up
      job?topic=payments&id=charge-42         | comes first
      job?topic=exports&id=upload             | part-1
      job?topic=exports&id=zip                | 1 of 2 finished
      new                                     | Headers
      schedules                               | every 10m
      schedule?name=nightly-report            | Next times
      edit-schedule?name=nightly-report       | GMT+5:30
      hosts                                   | 503
      nodes                                   | answers this page
      audit                                   | Made a token
      tokens                                  | producer
      new-token                               | Signing keys
      search?q=refund-7                       | card declined
      """;

  private static final String FINDINGS =
      """
      async () => (await axe.run({resultTypes: ['violations']})).violations
        .flatMap(rule => rule.nodes.map(node => `${rule.id} at ${node.target}: ${node.failureSummary}`))
      """;

  private static final String PLANT_FAULTS =
      """
      () => {
        const plant = tag => document.querySelector('dialog').appendChild(document.createElement(tag));
        plant('input').tabIndex = -1;
        plant('a');
        plant('button').addEventListener('keydown', event => event.preventDefault());
        plant('span').addEventListener('click', () => {});
      }
      """;

  private static final String PICTURES = System.getProperty("pictures");
  private static final int DESK = 1280;
  private static final int PHONE = 360;

  private final List<String> findings = new ArrayList<>();
  private KeyboardCheck keyboard;

  @Test
  void noPageHasAFindingOfAxeNeedsAPointerOrIsWiderThanAPhone() throws Exception {
    Api api = start("--token=admin:root").withToken("root");
    try (Receiver down = new Receiver(call -> 503);
        InputStream axe = getClass().getResourceAsStream("/axe.min.js")) {
      Showcase.fill(api, down);
      useOwnPage();
      keyboard = new KeyboardCheck(page);
      open(api, "/");
      page.evaluate(new String(axe.readAllBytes(), StandardCharsets.UTF_8));
      field("Token").waitFor();
      examine("sign-in");
      signIn("root");

      for (String line : PAGES.lines().toList()) {
        String[] parts = line.split(" *\\| ", 2);
        open(api, "/#/" + parts[0]);
        expect(page.locator("main")).containsText(parts[1]);
        examine(parts[0].replaceAll("\\W+", "-"));
      }
      open(api, "/#/job?topic=payments&id=charge-42");
      button("Move").click();
      field("When").fill("6M");
      expect(dialog()).containsText("minutes, not months");
      examine("move");
      open(api, "/#/jobs?topic=payments&state=dead");
      button("Retry all").click();
      dialog().waitFor();
      examine("retry-all");
    }

    assertThat(findings).isEmpty();
    page.evaluate(PLANT_FAULTS);
    assertThat(page.evaluate(FINDINGS).toString())
        .as("what axe says of a planted fault")
        .contains("label at");
    assertThat(keyboard.findings())
        .containsExactly(
            "Tab does not pass through <input tabindex=\"-1\">",
            "Tab does not pass through <a></a>",
            "Tab does not pass through <button></button>",
            "no key works <span></span>");
  }

  /** No colour depends on the width, so two of the four pairs show every finding. */
  private void examine(String name) {
    for (ColorScheme scheme : List.of(ColorScheme.LIGHT, ColorScheme.DARK)) {
      int width = scheme == ColorScheme.LIGHT ? DESK : PHONE;
      show(scheme, width);
      ((List<?>) page.evaluate(FINDINGS))
          .forEach(found -> findings.add(name + ", " + scheme + ": " + found));
      keyboard.findings().forEach(found -> findings.add(name + ", " + width + " wide: " + found));
      if ((Integer) page.evaluate("document.documentElement.scrollWidth") > width) {
        findings.add(name + " is wider than " + width);
      }
    }
    if (PICTURES != null) {
      save(name + "-light", ColorScheme.LIGHT, DESK);
      save(name + "-dark", ColorScheme.DARK, DESK);
      save(name + "-phone", ColorScheme.LIGHT, PHONE);
    }
  }

  private void save(String name, ColorScheme scheme, int width) {
    show(scheme, width);
    page.screenshot(
        new Page.ScreenshotOptions().setFullPage(true).setPath(Path.of(PICTURES, name + ".png")));
  }

  private void show(ColorScheme scheme, int width) {
    page.emulateMedia(new Page.EmulateMediaOptions().setColorScheme(scheme));
    page.setViewportSize(width, 740);
  }
}
