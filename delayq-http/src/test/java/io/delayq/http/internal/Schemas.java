package io.delayq.http.internal;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SchemaRegistryConfig;
import com.networknt.schema.SpecificationVersion;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The document's schemas, closed to fields and words that they do not list. As served they are
 * open, since clients must tolerate new fields.
 */
final class Schemas {
  static final Schemas REPLIES = new Schemas(false);

  /** With what the document says of all requests: null is absent, and words are in any case. */
  static final Schemas REQUESTS = new Schemas(true);

  private static final SchemaRegistry REGISTRY =
      SchemaRegistry.withDefaultDialect(
          SpecificationVersion.DRAFT_2020_12,
          builder ->
              builder.schemaRegistryConfig(
                  SchemaRegistryConfig.builder().formatAssertionsEnabled(true).build()));

  private final Map<JsonNode, Schema> compiled = new ConcurrentHashMap<>();
  private final boolean lenient;

  private Schemas(boolean lenient) {
    this.lenient = lenient;
  }

  List<String> faults(JsonNode schema, JsonNode value) {
    return compiled
        .computeIfAbsent(schema, given -> REGISTRY.getSchema(withItsDefinitions(given)))
        .validate(lenient ? withoutNulls(value.deepCopy()) : value)
        .stream()
        .map(Object::toString)
        .toList();
  }

  /** The schema with its references and its allOf written out. */
  static ObjectNode flattened(JsonNode schema) {
    ObjectNode flat = Operation.resolved(schema).deepCopy();
    for (JsonNode each : Operation.resolved(schema).path("allOf")) {
      ObjectNode part = flattened(each);
      flat.put("type", "object").remove("allOf");
      flat.withObjectProperty("properties").setAll(part.withObjectProperty("properties"));
      flat.withArrayProperty("required").addAll(part.withArrayProperty("required"));
    }
    return flat;
  }

  private JsonNode withItsDefinitions(JsonNode given) {
    ObjectNode definitions = JsonNodeFactory.instance.objectNode();
    return closed(given, definitions).set("$defs", definitions);
  }

  /** A schema that is referred to is closed once, since a follower's refers to itself. */
  private ObjectNode closed(JsonNode given, ObjectNode definitions) {
    if (given.has("$ref")) {
      String name = given.get("$ref").asText().replaceFirst(".*/", "");
      if (!definitions.has(name)) {
        definitions.putObject(name).setAll(closed(Operation.resolved(given), definitions));
      }
      return definitions.objectNode().put("$ref", "#/$defs/" + name);
    }
    ObjectNode schema = flattened(given);
    schema
        .path("properties")
        .properties()
        .forEach(field -> field.setValue(closed(field.getValue(), definitions)));
    if (schema.has("properties")) {
      schema.put("additionalProperties", false);
    }
    if (schema.has("items")) {
      schema.set("items", closed(schema.get("items"), definitions));
    }
    if (schema.has("anyOf")) {
      List<ObjectNode> choices =
          schema.get("anyOf").valueStream().map(choice -> closed(choice, definitions)).toList();
      schema.putArray("anyOf").addAll(choices);
    }
    if (schema.has("x-extensible-enum")) {
      schema.set("enum", schema.remove("x-extensible-enum"));
    }
    if (lenient && schema.has("enum")) {
      schema.put(
          "pattern",
          schema
              .remove("enum")
              .valueStream()
              .map(JsonNode::asText)
              .collect(joining("|", "(?iu)^(", ")$")));
    }
    return schema;
  }

  private static JsonNode withoutNulls(JsonNode value) {
    if (value instanceof ObjectNode object) {
      object.removeNulls();
    }
    value.forEach(Schemas::withoutNulls);
    return value;
  }
}
