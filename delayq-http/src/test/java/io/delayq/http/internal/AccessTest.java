package io.delayq.http.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.delayq.api.internal.Api;
import io.delayq.api.internal.ApiOptions;
import io.delayq.api.internal.ApiOptions.Classic;
import io.delayq.api.internal.auth.Token;
import io.delayq.api.internal.clock.TestClock;
import io.delayq.input.InvalidInputException;
import java.io.IOException;
import java.net.http.HttpRequest.BodyPublishers;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AccessTest extends ApiFixture {
  private static final List<String> ROLES = List.of("admin", "producer", "worker", "viewer");

  /** Written apart from the routes' own rules, so that each checks the other. */
  private static final String RULES =
      """
      POST   T/jobs          admin producer
      POST   T/batch         admin producer
      POST   T/check         admin producer
      PUT    J               admin producer
      PATCH  J               admin producer
      DELETE J               admin producer
      POST   J/cancel        admin producer
      POST   J/retry         admin producer
      POST   /delay-q/add    admin producer
      POST   T/claim         admin worker
      POST   T/settle        admin worker
      POST   J/complete      admin worker
      POST   J/fail          admin worker
      POST   J/release       admin worker
      POST   J/extend        admin worker
      PATCH  T               admin
      POST   T/redrive       admin
      POST   T/purge         admin
      PATCH  T/groups/{group} admin
      DELETE T/groups/{group} admin
      PUT    /v1/schedules/{name} admin
      DELETE /v1/schedules/{name} admin
      PUT    /v1/keys/{name} admin
      DELETE /v1/keys/{name} admin
      POST   /v1/clock       admin
      DELETE T               admin
      PATCH  /v1/schedules/{name} admin
      POST   /v1/schedules/{name}/run admin
      POST   /v1/tokens      admin
      GET    /v1/tokens      admin
      DELETE /v1/tokens/{name} admin
      GET    /v1/audit       admin
      GET    /v1/jobs        admin producer worker viewer
      GET    /v1/nodes       admin producer worker viewer
      GET    T/jobs          admin producer worker viewer
      GET    J               admin producer worker viewer
      GET    T               admin producer worker viewer
      GET    T/groups        admin producer worker viewer
      GET    T/groups/{group} admin producer worker viewer
      GET    /v1/topics      admin producer worker viewer
      GET    /v1/hosts       admin producer worker viewer
      GET    /v1/node        admin producer worker viewer
      GET    /v1/overview    admin producer worker viewer
      GET    /v1/forecast    admin producer worker viewer
      GET    /v1/schedules   admin producer worker viewer
      GET    /v1/schedules/{name} admin producer worker viewer
      GET    /metrics        admin producer worker viewer
      GET    /               admin producer worker viewer nobody
      GET    /delay-q/index  admin producer worker viewer nobody
      GET    /dashboard/{name} admin producer worker viewer nobody
      GET    /v1/session     admin producer worker viewer nobody
      GET    /healthz        admin producer worker viewer nobody
      GET    /readyz         admin producer worker viewer nobody
      GET    /openapi.json   admin producer worker viewer nobody
      """;

  private record Rule(String method, String path, List<String> admitted) {}

  @BeforeEach
  void setTokens() {
    serve(Classic.ON);
  }

  @Test
  void everyRouteHasARule() {
    try (Api api = new Api(delayq, new ApiOptions().testClock(new TestClock()), 0)) {
      assertThat(api.routes())
          .extracting(route -> route.method() + " " + route.path())
          .containsExactlyInAnyOrderElementsOf(
              rules().map(rule -> rule.method + " " + rule.path).toList());
    }
  }

  @Test
  void eachRouteAdmitsItsRolesAndNoOthers() {
    for (Rule rule : rules().toList()) {
      String target = rule.path.replaceAll("\\{\\w+}", "app.js");
      for (String role : ROLES) {
        assertThat(verdict(as("Bearer " + role + "-secret", rule.method, target)))
            .as("%s as %s", rule, role)
            .isEqualTo(rule.admitted.contains(role) ? "admitted" : "403");
      }
      assertThat(
              List.of(
                  verdict(send(rule.method, target, "")),
                  verdict(as("Bearer wrong", rule.method, target))))
          .as("%s with no token, and with a wrong one", rule)
          .containsOnly(rule.admitted.contains("nobody") ? "admitted" : "401");
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Bearer",
        "Bearer admin-secre",
        "Bearer admin-secrets",
        "Bearer ADMIN-SECRET",
        "Bearer admin:admin-secret",
        "Basic admin-secret",
        "admin-secret"
      })
  void anAlmostRightTokenIsRefusedAndNotRepeated(String authorization) {
    Answer answer = as(authorization, "POST", JOBS);

    assertThat(answer.problem(401, "unauthorized")).doesNotContainIgnoringCase("admin-secre");
    assertThat(answer.header("WWW-Authenticate")).startsWith("Bearer");
    assertNothingStored();
  }

  @Test
  void theSchemeMayBeInAnyLetterCase() {
    assertThat(as("bearer  admin-secret", "POST", JOBS).status()).isEqualTo(201);
  }

  @Test
  void aRefusalNamesTheRolesThatWouldDo() {
    assertThat(as("Bearer viewer-secret", "POST", JOBS).problem(403, "forbidden"))
        .isEqualTo("this needs the role admin or producer; the token has viewer");
    assertNothingStored();
  }

  @Test
  void aSecretThatIsGivenTwoRolesHasBoth() {
    assertThat(as("Bearer both", "POST", JOBS).status()).isEqualTo(201);
    assertThat(as("Bearer both", "POST", CLAIM).ids()).hasSize(1);
    assertThat(as("Bearer both", "PATCH", TOPIC).status()).isEqualTo(403);
  }

  @Test
  void theSessionTellsWhatATokenMayDo() {
    assertThat(as("Bearer both", "GET", "/v1/session").json(200))
        .isEqualTo(Answer.tree("{'tokensRequired':true,'roles':['producer','worker']}"));
    assertThat(as("Bearer wrong", "GET", "/v1/session").json(200).get("roles")).isEmpty();
  }

  @Test
  void aStrangerIsRefusedBeforeItsBodyIsRead() throws IOException {
    try (Wire wire = new Wire(server.port())) {
      wire.head("POST " + JOBS, "Content-Length: 1000000", "Expect: 100-continue");
      assertThat(wire.reply()).startsWith("HTTP/1.1 401");
    }
  }

  @Test
  void withATokenAnyHostAndOriginWillDo() throws IOException {
    try (Wire wire = new Wire(server.port())) {
      wire.write(
          "POST "
              + JOBS
              + " HTTP/1.1\r\nHost: inner\r\nOrigin: https://outer.example\r\nAuthorization: Bearer admin-secret\r\n\r\n");
      assertThat(wire.reply()).startsWith("HTTP/1.1 201");
    }
  }

  @Test
  void anOpenClassicRouteNeedsNoTokenButKeepsPagesOut() {
    String add = "/delay-q/add?topic=orders&delay=1&ttr=1";
    assertThat(post(add, "").json(401).get("code").asText()).isEqualTo("0");

    serve(Classic.OPEN);
    assertThat(
            send(request(add).header("Origin", "http://a.example").POST(BodyPublishers.noBody()))
                .join()
                .status())
        .isEqualTo(403);
    assertThat(post(JOBS, "").status()).isEqualTo(401);
    assertNothingStored();
    assertThat(post(add, "").json(200).get("code").asText()).isEqualTo("1");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "hunter2",
        "hunter:2",
        "admin:",
        "admin:hunter 2",
        "admin:hunter,2",
        "admin:hunteré",
        ":hunter2"
      })
  void aMalformedTokenIsRefusedWithoutBeingShown(String text) {
    assertThatThrownBy(() -> Token.parse(text))
        .isInstanceOf(InvalidInputException.class)
        .hasMessageStartingWith("token must ")
        .hasMessageNotContaining("hunter");
  }

  private void serve(Classic classic) {
    List<Token> tokens =
        Stream.concat(
                ROLES.stream().map(role -> role + ":" + role + "-secret"),
                Stream.of("producer:both", "Worker:both"))
            .map(Token::parse)
            .toList();
    restart(options -> options.tokens(tokens).classic(classic).testClock(new TestClock()));
  }

  private Answer as(String authorization, String method, String target) {
    return send(request(target)
            .header("Authorization", authorization)
            .method(method, BodyPublishers.noBody()))
        .join();
  }

  private static String verdict(Answer answer) {
    assertThat(answer.status()).isNotIn(405, 500);
    assertThat(answer.response().body()).doesNotContain("\"code\":\"route_not_found\"");
    return answer.status() == 401 || answer.status() == 403 ? "" + answer.status() : "admitted";
  }

  private static Stream<Rule> rules() {
    return RULES
        .replace(" J", " T/jobs/{id}")
        .replace(" T", " /v1/topics/{topic}")
        .lines()
        .map(line -> List.of(line.split(" +", -1)))
        .map(words -> new Rule(words.get(0), words.get(1), words.subList(2, words.size())));
  }
}
