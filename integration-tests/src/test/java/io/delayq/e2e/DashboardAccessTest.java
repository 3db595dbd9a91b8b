package io.delayq.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.assertions.PlaywrightAssertions;
import io.delayq.servers.Nginx;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Tokens, scopes, and proxies in front of a server that has no token. */
class DashboardAccessTest extends InBrowser {
  @Test
  void aTokenIsMadeWorksAndIsRevokedAndTheAuditTellsOfBoth() throws Exception {
    Api api = start("--token=admin:root");
    open(api, "/#/tokens");
    signIn("root");

    link("Make a token").click();
    field("Name").fill("billing");
    field("Topics").fill("billing-*, mail");
    field("Expires").fill("2100-01-01T05:30");
    field("May see bodies, headers and results").uncheck();
    button("Make token").click();
    Api bearer = api.withToken(dialog().locator("pre").textContent());
    button("Close").click();

    expect(region("Tokens")).containsText("topics billing-*, mail; no bodies");
    assertThat(bearer.get("/v1/session").at("/token/expiresAt").asText())
        .isEqualTo("2100-01-01T00:00:00.000Z");
    button("Revoke").click();
    button("Revoke token").click();
    expect(notice()).hasText("Revoked billing");
    assertThat(bearer.get("/v1/session").path("roles")).isEmpty();
    menu("Audit").click();
    expect(region("Audit").locator("tbody th"))
        .hasText(new String[] {"Revoked a token", "Made a token"});
  }

  /** A call that the token may not make would fail this, as a complaint of the browser's. */
  @ParameterizedTest
  @ValueSource(
      strings = {"'topics':['our-*']", "'topics':['our-*'],'groups':['acme'],'bodies':false"})
  void aScopedTokenHasAWholeDashboardOfItsOwnPart(String scope) throws Exception {
    Api api = start("--token=admin:root").withToken("root");
    for (String topic : List.of("our-mail", "their-mail")) {
      api.add(topic, "{'id':'welcome','group':'acme','delay':'10m','body':'hello'}");
      api.call(
          "PUT",
          "/v1/schedules/" + topic,
          "{'every':'1d','topic':'" + topic + "','job':{'group':'acme'}}");
    }
    boolean ofAGroup = scope.contains("groups");
    if (ofAGroup) {
      api.add("our-mail", "{'id':'their-job','group':'their-group'}");
    }
    String secret =
        api.call("POST", "/v1/tokens", "{'name':'team','role':'admin'," + scope + "}")
            .path("secret")
            .asText();
    open(api, "/");
    signIn(secret);

    expect(page.locator("footer")).containsText("signed in as team (admin), who sees topics our-*");
    expect(menu("Tokens")).hasCount(0);
    expect(rowNames()).hasText(new String[] {"our-mail"});
    expect(region("Falling due")).hasCount(ofAGroup ? 0 : 1);
    for (String target :
        List.of(
            "topics", "jobs", "schedules", "audit", "search?q=welcome", "topic?topic=our-mail")) {
      open(api, "/#/" + target);
      PlaywrightAssertions.assertThat(page)
          .hasTitle(
              Pattern.compile("^" + target.split("\\?", -1)[0] + " ", Pattern.CASE_INSENSITIVE));
      expect(page.locator("main tbody")).containsText(Pattern.compile("our-mail|welcome"));
      expect(page.locator("main")).not().containsText("their-");
    }
    expect(link("Edit settings")).hasCount(ofAGroup ? 0 : 1);
    link("acme").click();
    expect(heading()).hasText("acme");
    button("Pause").click();
    expect(heading()).hasText("acmepaused");
    region("Line").locator(link("welcome")).click();
    expect(page.locator("main"))
        .containsText(ofAGroup ? "Your token does not show bodies" : "hello");
    button("Move").click();
    field("When").fill("2h");
    field("When").press("Enter");
    expect(fact("Changed by")).hasText("team");
    link("Add a job").click();
    field("Group").fill("acme");
    field("When").fill("1h");
    expect(page.locator(".preview")).containsText("Due");
    button("Add job").click();
    expect(heading()).containsText("delayed");
    open(api, "/#/edit-schedule?name=our-mail");
    field("Runs").fill("@hourly");
    expect(region("Next times")).containsText(":30:00");
    expect(page.getByText("is replaced whole if you fill it in")).hasCount(ofAGroup ? 1 : 0);
    button("Save").click();
    expect(fact("Runs")).containsText("@hourly");
  }

  @Test
  void behindAPlainProxyItWorksOrSaysWhatToSetAndNoOtherSiteCanDriveIt() throws Exception {
    Api api = start();
    api.enqueue(job("a/b", "1h"));
    String locations =
        "location /delayq/ { proxy_pass %s/; } location /other { default_type text/html; return 200 other; }";
    expectRefusals(403);
    expectRefusals(404);
    try (Nginx nginx = Nginx.plain(locations.formatted(api.base()))) {
      String trusted = "http://127.0.0.1:" + nginx.port() + "/delayq/";
      String untrusted = "http://queue.test:" + nginx.port() + "/delayq/";

      page.navigate(untrusted);
      button("Pause").click();
      expect(notice()).containsText("have the proxy serve HTTPS, or start the server with a token");
      page.navigate(trusted);
      button("Pause").click();
      expect(row("orders")).containsText("paused");
      page.navigate(trusted + "#/job?topic=orders&id=a%2Fb");
      expect(alert()).containsText("A proxy has decoded the /");

      page.navigate("http://other.test:" + nginx.port() + "/other");
      for (String root : List.of(trusted, untrusted, api.base() + "/")) {
        page.evaluate(
            "url => fetch(url, {method: 'POST', mode: 'no-cors', body: '{}'})",
            root + "v1/topics/orders/jobs");
      }
      assertThat(api.get("/v1/topics/orders/jobs").path("jobs")).hasSize(1);
      leave();
    }
  }
}
