package io.delayq.http.internal.api;

import com.fasterxml.jackson.databind.JsonNode;
import io.vertx.core.internal.net.RFC3986;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** One method at one path of the OpenAPI document. */
record Operation(String method, String path, JsonNode pathItem) {
  static final JsonNode DOCUMENT = Answer.parse(OpenApi.reply().body().toString());
  static final List<Operation> ALL =
      DOCUMENT
          .get("paths")
          .propertyStream()
          .flatMap(
              path ->
                  path.getValue()
                      .propertyStream()
                      .filter(member -> member.getValue().has("responses"))
                      .map(
                          member ->
                              new Operation(
                                  member.getKey().toUpperCase(Locale.ROOT),
                                  path.getKey(),
                                  path.getValue())))
          .toList();

  /** The operations at a path as a client wrote it. */
  static List<Operation> at(String rawPath) {
    String path = RFC3986.normalizePath(rawPath);
    return ALL.stream()
        .filter(each -> path.matches(each.path.replaceAll("\\{\\w+}", "[^/]+") + "/?"))
        .toList();
  }

  static JsonNode resolved(JsonNode node) {
    return node.has("$ref") ? DOCUMENT.requiredAt(node.get("$ref").asText().substring(1)) : node;
  }

  JsonNode get(String member) {
    return resolved(pathItem.get(method.toLowerCase(Locale.ROOT)).path(member));
  }

  /** Missing if it takes no JSON. */
  JsonNode jsonRequest() {
    return get("requestBody").path("content").path("application/json");
  }

  List<JsonNode> parametersIn(String place) {
    return Stream.concat(pathItem.path("parameters").valueStream(), get("parameters").valueStream())
        .map(Operation::resolved)
        .filter(parameter -> parameter.get("in").asText().equals(place))
        .toList();
  }

  @Override
  public String toString() {
    return method + " " + path;
  }
}
