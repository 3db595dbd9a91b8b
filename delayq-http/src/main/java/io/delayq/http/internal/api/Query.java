package io.delayq.http.internal.api;

import io.delayq.http.internal.json.Words;
import io.delayq.input.InvalidInputException;
import io.delayq.internal.text.Texts;
import io.netty.handler.codec.http.QueryStringDecoder;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A request's query parameters: each one known to its route, and given once. */
final class Query {
  private static final Query EMPTY = new Query(Map.of());

  private enum Flag {
    TRUE,
    FALSE
  }

  private final Map<String, String> values;

  private Query(Map<String, String> values) {
    this.values = values;
  }

  static Query parse(@Nullable String text, List<String> known) {
    if (text == null) {
      return EMPTY;
    }
    Map<String, String> values = new HashMap<>();
    decode(text)
        .forEach(
            (name, given) -> {
              if (!known.contains(name)) {
                throw Words.unknown(name, "query parameter", known);
              }
              if (given.size() > 1) {
                throw Words.repeated(name);
              }
              values.put(name, given.get(0));
            });
    return new Query(values);
  }

  Optional<String> optional(String name) {
    return Optional.ofNullable(values.get(name));
  }

  String required(String name) {
    return optional(name)
        .orElseThrow(() -> new InvalidInputException(name, "is required as a query parameter"));
  }

  /** False unless given. */
  boolean flag(String name) {
    return optional(name)
        .map(text -> Words.choice(name, text, Flag.values()) == Flag.TRUE)
        .orElse(false);
  }

  private static Map<String, List<String>> decode(String text) {
    try {
      // Ids may hold a plus and no parameter needs a space, so a plus stands for itself.
      // The decoder would stop at a #, and drop the rest of a filter.
      return QueryStringDecoder.builder()
          .hasPath(false)
          .htmlQueryDecoding(false)
          .semicolonIsNormalChar(true)
          .build(text.replace("#", "%23"))
          .parameters();
    } catch (IllegalArgumentException badEscape) {
      throw new Problem(
          Problem.Code.MALFORMED_REQUEST,
          "the query " + Texts.quote(text) + " needs two hex digits after each %");
    }
  }
}
