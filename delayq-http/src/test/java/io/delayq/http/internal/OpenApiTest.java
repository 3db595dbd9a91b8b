package io.delayq.http.internal;

import static io.delayq.http.internal.Operation.DOCUMENT;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.delayq.access.AuditEntry;
import io.delayq.access.Role;
import io.delayq.api.internal.Api;
import io.delayq.api.internal.ApiOptions;
import io.delayq.api.internal.clock.TestClock;
import io.delayq.api.internal.http.Problem;
import io.delayq.api.internal.json.Words;
import io.delayq.api.internal.routing.Route;
import io.delayq.job.Attempt;
import io.delayq.job.Delivery;
import io.delayq.job.JobState;
import io.delayq.job.Priority;
import io.delayq.job.WaitingFor;
import io.delayq.retry.Backoff;
import io.delayq.schedule.CronDialect;
import io.delayq.schedule.Schedule;
import io.swagger.v3.parser.OpenAPIV3Parser;
import io.swagger.v3.parser.core.models.SwaggerParseResult;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;

class OpenApiTest extends ApiFixture {
  @Test
  void theServedDocumentIsValidOpenApi31() {
    String served = get("/openapi.json").json(200).toString();

    SwaggerParseResult result = new OpenAPIV3Parser().readContents(served);

    assertThat(result.getMessages()).isEmpty();
    assertThat(result.isOpenapi31()).isTrue();
    assertThat(objectsIn(DOCUMENT).filter(node -> node.has("$ref")))
        .allSatisfy(Operation::resolved);
    assertThat(DOCUMENT.findValuesAsText("operationId"))
        .hasSameSizeAs(Operation.ALL)
        .doesNotHaveDuplicates();
    assertThat(
            new OpenAPIV3Parser()
                .readContents(served.replace("\"summary\"", "\"sumary\""))
                .getMessages())
        .isNotEmpty();
  }

  @Test
  void itHasTheRoutesOfTheServerWithTheirParametersAndRoles() {
    try (Api api = new Api(delayq, new ApiOptions().testClock(new TestClock()), 0)) {
      List<Route> routes = api.routes();

      assertThat(Operation.ALL.stream().map(OpenApiTest::outline))
          .containsExactlyInAnyOrderElementsOf(routes.stream().map(OpenApiTest::outline).toList());
    }
  }

  @Test
  void itHasEachProblemCodeUnderItsStatus() {
    Map<String, JsonNode> ofNoOperation =
        Map.of(
            "404",
            DOCUMENT.at("/components/responses/RouteNotFound"),
            "405",
            DOCUMENT.at("/components/responses/MethodNotAllowed"));
    Stream<String> documented =
        Stream.concat(
                ofNoOperation.entrySet().stream(),
                Operation.ALL.stream().flatMap(each -> each.get("responses").propertyStream()))
            .flatMap(
                response ->
                    Operation.resolved(response.getValue())
                        .path("x-codes")
                        .valueStream()
                        .map(code -> response.getKey() + " " + code.asText()));

    assertThat(documented.distinct())
        .containsExactlyInAnyOrderElementsOf(
            Stream.of(Problem.Code.values())
                .map(code -> code.status + " " + Words.of(code))
                .toList());
    assertThat(words("ProblemCode/x-extensible-enum")).isEqualTo(words(Problem.Code.values()));
  }

  @Test
  void itHasEachWordThatAReplyMayHold() {
    assertThat(words("State/x-extensible-enum")).isEqualTo(words(JobState.values()));
    assertThat(words("WaitingFor/x-extensible-enum")).isEqualTo(words(WaitingFor.values()));
    assertThat(words("Priority/enum")).isEqualTo(words(Priority.values()));
    assertThat(words("Method/enum")).isEqualTo(words(Delivery.Method.values()));
    assertThat(words("Backoff/enum")).isEqualTo(words(Backoff.values()));
    assertThat(words("Misfire/enum")).isEqualTo(words(Schedule.Misfire.values()));
    assertThat(words("Dialect/enum")).isEqualTo(words(CronDialect.values()));
    assertThat(words("Role/enum")).isEqualTo(words(Role.values()));
    assertThat(words("AuditEntry/properties/action/x-extensible-enum"))
        .isEqualTo(words(AuditEntry.Action.values()));
    assertThat(words("Overlap/enum")).isEqualTo(words(Schedule.Overlap.values()));
    assertThat(words("Attempt/properties/outcome/x-extensible-enum"))
        .isEqualTo(words(Attempt.Ending.values()));
  }

  /** Between YAML's braces, a comma in unquoted text starts a key that has no value. */
  @Test
  void noDescriptionIsCutShortByAComma() {
    assertThat(objectsIn(DOCUMENT).filter(node -> node.has("description")))
        .isNotEmpty()
        .noneMatch(node -> node.valueStream().anyMatch(JsonNode::isNull));
  }

  @Test
  void theExamplesOfItsSchemasFitThem() {
    assertThat(DOCUMENT.at("/components/schemas").findParents("examples"))
        .isNotEmpty()
        .allSatisfy(
            schema ->
                assertThat(Schemas.REPLIES.faults(schema, schema.at("/examples/0"))).isEmpty());
  }

  /** The fixture checks the reply, so no operation goes without one checked success. */
  @ParameterizedTest
  @FieldSource("io.delayq.http.internal.Operation#ALL")
  void eachOperationSucceedsWithItsExample(Operation operation) {
    restart(options -> options.testClock(new TestClock()));
    String body = operation.jsonRequest().path("example").toString();
    if (body.contains("leaseToken")) {
      body =
          body.replace(
              operation.jsonRequest().get("example").findValue("leaseToken").asText(),
              lease("order-42"));
    }
    post(JOBS, "{'id':'order-42'}");
    send("PUT", "/v1/schedules/nightly", "{'every':'1d','topic':'reports'}").json(201);
    eventually().until(delayq::isReady);

    Answer answer = send(operation.method(), exampleTarget(operation), body);

    assertThat(answer.status()).as(answer.response().body()).isBetween(200, 204);
    if (operation.jsonRequest().isObject()) {
      // The server names the fields that it takes when it refuses another.
      JsonNode refusal = send(operation.method(), exampleTarget(operation), "{'more':1}").json();
      List<String> fields =
          Schemas.flattened(operation.jsonRequest().get("schema"))
              .get("properties")
              .propertyStream()
              .filter(field -> !field.getValue().has("readOnly"))
              .map(Map.Entry::getKey)
              .toList();
      assertThat(fieldsNamedIn(refusal)).containsExactlyInAnyOrderElementsOf(fields);
    }
  }

  private static Stream<JsonNode> objectsIn(JsonNode node) {
    return Stream.concat(
        Stream.of(node).filter(JsonNode::isObject),
        node.valueStream().flatMap(OpenApiTest::objectsIn));
  }

  private static List<String> fieldsNamedIn(JsonNode refusal) {
    String text = refusal.path(refusal.has("detail") ? "detail" : "message").asText();
    return List.of(text.replaceFirst(".*; use | must be the only field.*", "").split(", "));
  }

  private static String exampleTarget(Operation operation) {
    String path = operation.path();
    for (JsonNode parameter : operation.parametersIn("path")) {
      path =
          path.replace(
              "{" + parameter.get("name").asText() + "}", parameter.get("example").asText());
    }
    return operation.parametersIn("query").stream()
        .filter(parameter -> parameter.has("example"))
        .map(parameter -> parameter.get("name").asText() + "=" + parameter.get("example").asText())
        .collect(joining("&", path + "?", ""));
  }

  private static List<Object> outline(Operation operation) {
    return List.of(
        operation.toString(),
        operation.parametersIn("query").stream()
            .map(each -> each.get("name").asText())
            .collect(toSet()),
        operation
            .get("security")
            .valueStream()
            .map(each -> each.at("/bearer/0").asText())
            .collect(toSet()));
  }

  private static List<Object> outline(Route route) {
    Role[] roles =
        Stream.of(Role.values())
            .filter(role -> route.access().needsToken() && route.access().admits(role))
            .toArray(Role[]::new);
    return List.of(
        route.method() + " " + route.path(), Set.copyOf(route.parameters()), words(roles));
  }

  private static Set<String> words(String schemaPath) {
    return DOCUMENT
        .at("/components/schemas/" + schemaPath)
        .valueStream()
        .map(word -> word.asText().toLowerCase(Locale.ROOT))
        .collect(toSet());
  }

  private static Set<String> words(Enum<?>[] constants) {
    return Stream.of(constants).map(Words::of).collect(toSet());
  }
}
