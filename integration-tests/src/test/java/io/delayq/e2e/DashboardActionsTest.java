package io.delayq.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.Route;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** An action does what was shown, once, and tells the truth about it. */
class DashboardActionsTest extends InBrowser {
  /** What becomes of a request whose reply the network has lost. */
  enum Loss {
    REPORTED,
    SENT_AGAIN_UNASKED
  }

  private Api api;

  @BeforeEach
  void startServer() {
    api = start();
  }

  @Test
  void aRetryFromAPageThatIsOutOfDateDoesNotRunASucceededJobAgain() throws Exception {
    api.addDead("order-1", "out of stock");
    open(api, "/#/job?topic=orders&id=order-1");
    expectRefusals(409);
    List<Route> held = new ArrayList<>();
    page.route(Pattern.compile("/retry"), held::add);
    button("Retry").click();
    page.waitForCondition(() -> !held.isEmpty());

    api.call("POST", "/v1/topics/orders/jobs/order-1/retry", "{}");
    api.settleNext("orders", "complete", Map.of());
    held.get(0).resume();

    expect(notice()).hasText("The job order-1 is no longer dead");
    assertThat(api.job("order-1").path("state").asText()).isEqualTo("done");
  }

  @Test
  void aDeleteThatIsConfirmedLateSparesAJobThatHasMovedOn() throws Exception {
    api.addDead("order-1", "out of stock");
    open(api, "/#/jobs?topic=orders");
    expectRefusals(409);
    button("Delete").click();
    expect(dialog()).containsText("order-1, which is dead");

    api.call("POST", "/v1/topics/orders/jobs/order-1/retry", "{}");
    button("Delete 1 job").click();

    expect(notice()).containsText("no longer dead");
    assertThat(api.count("ready")).isOne();
  }

  @ParameterizedTest
  @EnumSource
  void aLostReplyMakesNoSecondJobAndNoFalseCount(Loss loss) throws Exception {
    api.addDead("dead-1", "declined");
    api.addDead("dead-2", "declined");
    api.call("PUT", "/v1/schedules/nightly", "{'every':'1d','topic':'reports'}");

    for (String id : List.of("", "my-own")) {
      open(api, "/#/new?topic=orders");
      field("Id").fill(id);
      field("When").fill("1h");
      loseTheReplyTo("/orders/jobs$", loss);
      button("Add job").click();
      if (loss == Loss.REPORTED) {
        expect(alert()).containsText("that makes no second job");
        button("Add job").click();
      }
      expect(heading()).containsText(id + "delayed");
    }
    assertThat(api.count("delayed")).isEqualTo(2);

    open(api, "/#/jobs?topic=orders&state=dead");
    loseTheReplyTo("/redrive$", loss);
    button("Retry all").click();
    button("Retry 2 jobs").click();
    expect(notice()).hasText("Retried 2 jobs");

    open(api, "/#/schedule?name=nightly");
    loseTheReplyTo("/run\\?", loss);
    button("Run now").click();
    button("Run").click();
    if (loss == Loss.REPORTED) {
      expect(notice()).containsText("may or may not have been done");
      button("Run now").click();
      button("Run").click();
    }
    expect(notice()).containsText("Added nightly@");
    assertThat(api.get("/v1/topics/reports/jobs").path("jobs")).hasSize(1);
  }

  @Test
  void anIdThatIsTakenIsNotPassedOffAsAdded() throws Exception {
    api.enqueue(job("order-1", "1h"));
    open(api, "/#/new?topic=orders");
    field("Id").fill("order-1");
    button("Add job").click();

    expect(alert()).containsText("has that id already");
    expect(field("Id")).isFocused();
  }

  @Test
  void aBulkActionTakesTheFilterAsTypedAndSaysWhatItActsOn() throws Exception {
    api.addDead("order-1", "declined");
    api.addDead("refund-1", "declined");
    api.enqueue(job("later", "1h"));
    open(api, "/#/jobs?topic=orders");
    field("Select all").check();
    button("Retry 3").click();
    expect(dialog()).containsText("1 delayed, 2 dead");
    button("Back").click();

    link("Dead 2").click();
    expect(rowNames()).hasCount(2);
    field("Id or prefix").fill("ref");
    button("Retry all").click();
    expect(fact("State")).hasText("dead");
    expect(fact("Ids")).hasText("starting with ref");
    button("Retry 1 job").click();

    expect(notice()).hasText("Retried 1 job");
    assertThat(api.job("order-1").path("state").asText()).isEqualTo("dead");
    assertThat(api.job("refund-1").path("state").asText()).isEqualTo("ready");
  }

  @Test
  void aBulkActionKeepsToTheGroupThatIsShownThoughItsNameEndsInASpace() throws Exception {
    api.add("orders", "{'id':'shown','group':'acme '}");
    api.add("orders", "{'id':'other','group':'acme'}");
    open(api, "/#/jobs?topic=orders&state=ready&group=acme%20");
    expect(rowNames()).hasText(new String[] {"shown"});

    button("Delete all").click();
    button("Delete 1 job").click();

    expect(notice()).hasText("Deleted 1 job");
    assertThat(api.get("/v1/topics/orders/jobs").findValuesAsText("id")).containsExactly("other");
  }

  @Test
  void aMoveIsReadInLocalTimePreviewedAndWarnsOfTheExpiry() throws Exception {
    LocalDate day = LocalDate.ofInstant(api.now(), ZONE).plusDays(2);
    api.advance(Duration.between(api.now(), day.atTime(7, 0).atZone(ZONE)).toString());
    api.add("orders", "{'id':'a','delay':'1h','expiresAt':'" + day + " 12:00 " + ZONE + "'}");
    open(api, "/#/job?topic=orders&id=a");
    // The footer comes with the store's time.
    expect(page.locator("footer")).containsText("node");
    button("Move").click();
    Locator preview = dialog().locator(".preview");

    field("When").fill("9");
    field("When").press("Enter");
    expect(alert()).containsText("needs a unit");
    field("When").fill("1.5h");
    expect(preview).containsText("in 1 h 30 min");
    field("When").fill("9.00");
    expect(preview).containsText(day.getYear() + ", 09:00:00 GMT+5:30");
    expect(field("Or pick it")).hasValue(day + "T09:00");
    field("When").fill("1 pm");
    expect(preview).containsText(Pattern.compile("13:00:00.*expiresAt"));
    field("When").press("Enter");
    expect(button("Move anyway")).isVisible();
    button("Back").click();
    button("Move").click();
    field("Or pick it").fill(day + "T11:15");
    field("When").press("Enter");

    expect(fact("Asked for")).containsText("11:15:00");
    assertThat(Instant.parse(api.job("a").path("runAt").asText()))
        .isEqualTo(day.atTime(11, 15).atZone(ZONE).toInstant());
  }

  @Test
  void aJobThatIsCancelledDuringItsRequestIsShownAsCutShort() throws Exception {
    receiver.hold();
    api.enqueue(job("a", "0s"));
    receiver.awaitCalls(1);
    open(api, "/#/job?topic=orders&id=a");
    expect(fact("Held by")).hasText(api.get("/v1/node").path("name").asText());

    button("Cancel").click();
    button("Cancel 1 job").click();

    expect(region("Attempts")).containsText("Attempt 1 was cut short");
  }

  private void loseTheReplyTo(String path, Loss loss) {
    expectLostReplies();
    page.route(
        Pattern.compile(path),
        route -> {
          assertThat(route.fetch().ok()).isTrue();
          if (loss == Loss.REPORTED) {
            route.abort();
          } else {
            route.resume();
          }
        },
        new Page.RouteOptions().setTimes(1));
  }
}
