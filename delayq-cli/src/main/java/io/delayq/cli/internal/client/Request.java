package io.delayq.cli.internal.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import io.delayq.cli.internal.shell.Json;
import io.delayq.internal.text.Ids;
import io.delayq.internal.text.Names;
import java.net.URLEncoder;
import org.jspecify.annotations.Nullable;

/**
 * One call of the API.
 *
 * @param expectedField a field that DelayQ's reply has, and another program's is unlikely to
 */
record Request(String method, String target, String body, String expectedField) {
  /** Expects an object, which may be empty. */
  static final String ANY_OBJECT = "{}";

  /** Expects a 204. */
  static final String NO_CONTENT = "";

  static String topic(String name) {
    return "/v1/topics/" + Names.requireName("topic", name);
  }

  static String job(String topic, String id) {
    return topic(topic) + "/jobs/" + Ids.encode(Arguments.id(id));
  }

  static String group(String topic, String name) {
    return topic(topic) + "/groups/" + Ids.encode(Arguments.group(name));
  }

  static String schedule(String name) {
    return "/v1/schedules/" + Names.requireName("schedule", name);
  }

  static Request get(String target, String expectedField) {
    return new Request("GET", target, "", expectedField);
  }

  static Request post(String target, String expectedField) {
    return post(target, "", expectedField);
  }

  static Request post(String target, String body, String expectedField) {
    return new Request("POST", target, body, expectedField);
  }

  static Request post(String target, JsonNode body, String expectedField) {
    return new Request("POST", target, Json.writeUnescaped(body), expectedField);
  }

  static Request patch(String target, JsonNode change, String expectedField) {
    return new Request("PATCH", target, Json.writeUnescaped(change), expectedField);
  }

  static Request put(String target, JsonNode body, String expectedField) {
    return new Request("PUT", target, Json.writeUnescaped(body), expectedField);
  }

  static Request delete(String target, String expectedField) {
    return new Request("DELETE", target, "", expectedField);
  }

  /** The same change, to be checked and not made. */
  Request asDryRun() {
    return new Request(method, target, body, "changed").with("dryRun", true);
  }

  /** Adds a query parameter, unless it has no value. */
  Request with(String name, @Nullable Object value) {
    if (value == null) {
      return this;
    }
    // The API reads a plus as itself.
    String encoded = URLEncoder.encode(value.toString(), UTF_8).replace("+", "%20");
    return new Request(
        method,
        target + (target.contains("?") ? "&" : "?") + name + "=" + encoded,
        body,
        expectedField);
  }

  boolean expects(int status, JsonNode reply) {
    return switch (expectedField) {
      case NO_CONTENT -> status == 204;
      case ANY_OBJECT -> status == 200 && reply.isObject();
      default -> status / 100 == 2 && reply.has(expectedField);
    };
  }

  boolean changesSomething() {
    return !method.equals("GET");
  }
}
