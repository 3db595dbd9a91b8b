package io.delayq.store.mysql;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.delayq.internal.jooq.SQL;
import io.delayq.store.sql.internal.Session;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Stream;

/** A batch as a table to join. It is sent as one value, so its rows add nothing to plan. */
final class JsonTable {
  /** With one more row this is far from a max_allowed_packet of 4 MiB. */
  private static final int PART_LENGTH = 2 << 20;

  private final List<String> columns;
  private final List<StringJoiner> parts = new ArrayList<>();
  private List<Object> sample = List.of();

  JsonTable(String... columns) {
    this.columns = List.of(columns);
  }

  /** A row of numbers, texts and bytes. The last two go as hex, and are read with {@code UNHEX}. */
  void add(Object... values) {
    if (parts.isEmpty() || parts.get(parts.size() - 1).length() > PART_LENGTH) {
      parts.add(new StringJoiner(",", "[", "]"));
    }
    sample = Stream.of(values).map(JsonTable::json).toList();
    // Java writes a list as JSON does.
    parts.get(parts.size() - 1).add(sample.toString());
  }

  private static Object json(Object value) {
    Object raw = value instanceof String text ? text.getBytes(UTF_8) : value;
    return raw instanceof byte[] bytes ? '"' + HexFormat.of().formatHex(bytes) + '"' : raw;
  }

  /** What goes into the {@code FROM} clause of each statement. None is needed for no rows. */
  List<SQL> parts() {
    return parts.stream().map(this::table).toList();
  }

  private SQL table(StringJoiner rows) {
    StringJoiner definitions = new StringJoiner(", ");
    for (int n = 0; n < columns.size(); n++) {
      String type = sample.get(n) instanceof String ? "VARCHAR(400) CHARACTER SET ascii" : "BIGINT";
      definitions.add(columns.get(n) + " " + type + " PATH '$[" + n + "]'");
    }
    // A subquery, because MySQL refuses FOR UPDATE in a query that names a JSON_TABLE itself.
    // Converted, because a session's character set may be binary, which is no JSON.
    return Session.sql(
        "(SELECT * FROM JSON_TABLE(CONVERT({0} USING utf8mb4), '$[*]' COLUMNS ("
            + definitions
            + ")) parsed) batch",
        rows.toString());
  }
}
