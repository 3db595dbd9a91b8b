package io.delayq.cli.internal.client;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.delayq.cli.internal.shell.Json;
import io.delayq.cli.internal.shell.Output;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** The same change to each of several jobs, topics, groups or the like. */
final class BulkChange {
  private final String kind;
  private final Map<String, Request> requests = new LinkedHashMap<>();

  /** All names are checked here, before any change is made. */
  BulkChange(String kind, List<String> names, Function<String, Request> request) {
    this.kind = kind;
    names.forEach(name -> requests.put(name, request.apply(name)));
  }

  /**
   * Goes on past a job that refuses, and stops at any other failure. Gives those it changed, and of
   * one that is gone only the {@code name}.
   */
  List<JsonNode> make(ApiClient api, Output output, Function<JsonNode, String> report) {
    ObjectNode document = Json.object();
    ArrayNode changed = document.putArray(kind);
    ArrayNode errors = document.putArray("errors");
    int left = requests.size();
    for (Map.Entry<String, Request> each : requests.entrySet()) {
      left--;
      try {
        JsonNode answer = api.call(each.getValue());
        JsonNode reply = answer.isObject() ? answer : Json.object().put("name", each.getKey());
        output.warnings(each.getKey() + ": ", reply);
        output.line(report.apply(reply));
        if (reply instanceof ObjectNode fields) {
          // As in the API's lists: thousands of bodies would not fit in memory.
          fields.remove(List.of("body", "bodyBase64", "history"));
        }
        changed.add(reply);
      } catch (FailedCall failed) {
        errors.add(failed.problem().put("name", each.getKey()));
        if (!failed.isAboutOneJob() && left > 0) {
          output.error(
              failed.line()
                  + ". Stopped at "
                  + each.getKey()
                  + ", with "
                  + left
                  + " more not tried");
          break;
        }
        output.error(failed.line());
      }
    }
    output.document(document);
    return changed.valueStream().toList();
  }
}
