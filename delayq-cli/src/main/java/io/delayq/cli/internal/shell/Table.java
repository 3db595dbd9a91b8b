package io.delayq.cli.internal.shell;

import com.fasterxml.jackson.databind.JsonNode;
import io.delayq.internal.text.Texts;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Aligned columns. Rows may be printed in several goes, over which the columns only widen. */
public final class Table {
  private static final int GAP = 2;

  private final List<List<String>> rows = new ArrayList<>();
  private final int[] widths;

  public Table(String... headings) {
    widths = new int[headings.length];
    row(headings);
  }

  private Table(int columns) {
    widths = new int[columns];
  }

  /** An object's fields as names and values, with those of nested objects under dotted names. */
  public static Table ofFields(JsonNode object, Predicate<String> leftOut) {
    Table table = new Table(2);
    object.properties().stream()
        .filter(field -> !leftOut.test(field.getKey()))
        .forEach(field -> table.field(field.getKey(), field.getValue()));
    return table;
  }

  /** A field's text, or nothing if it is absent. */
  public static String cell(JsonNode object, String field) {
    return object.path(field).asText("");
  }

  /** The same, cut to fit a column. */
  public static String shortCell(JsonNode object, String field) {
    return Texts.bounded(cell(object, field), 80);
  }

  /** A row of these fields of an object. */
  public void row(JsonNode object, String... fields) {
    row(Stream.of(fields).map(field -> cell(object, field)).toArray(String[]::new));
  }

  public void row(String... cells) {
    List<String> row =
        Stream.of(cells).map(cell -> cell.isEmpty() ? "-" : Output.escapeControls(cell)).toList();
    for (int i = 0; i < row.size(); i++) {
      widths[i] = Math.max(widths[i], row.get(i).length());
    }
    rows.add(row);
  }

  /** Prints the rows that have not been printed. */
  public void printTo(Output output) {
    for (List<String> row : rows) {
      StringBuilder line = new StringBuilder(row.get(0));
      for (int i = 1; i < row.size(); i++) {
        line.append(" ".repeat(widths[i - 1] - row.get(i - 1).length() + GAP)).append(row.get(i));
      }
      output.line(line.toString());
    }
    rows.clear();
  }

  private void field(String name, JsonNode value) {
    if (value.isObject() && value.isEmpty()) {
      row(name, "{}");
    } else if (value.isObject()) {
      value.properties().forEach(inner -> field(name + "." + inner.getKey(), inner.getValue()));
    } else if (value.isArray()) {
      row(name, value.valueStream().map(JsonNode::asText).collect(Collectors.joining(", ")));
    } else {
      row(name, value.asText());
    }
  }
}
