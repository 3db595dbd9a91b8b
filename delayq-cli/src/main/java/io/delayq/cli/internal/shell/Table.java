package io.delayq.cli.internal.shell;

import com.fasterxml.jackson.databind.JsonNode;
import io.delayq.internal.text.Texts;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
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
    fields(object, leftOut).forEach((name, value) -> table.row(name, value));
    return table;
  }

  /** The names and values that {@link #ofFields} shows. */
  public static Map<String, String> fields(JsonNode object, Predicate<String> leftOut) {
    Map<String, String> fields = new LinkedHashMap<>();
    object.properties().stream()
        .filter(field -> !leftOut.test(field.getKey()))
        .forEach(field -> flatten(field.getKey(), field.getValue(), fields));
    return fields;
  }

  /** A row for each object of a list, and a column for each of these fields. */
  public static Table ofList(JsonNode objects, String... fields) {
    Table table =
        new Table(
            Stream.of(fields)
                .map(field -> field.replaceAll("[A-Z]", " $0").toUpperCase(Locale.ROOT))
                .toArray(String[]::new));
    objects.forEach(object -> table.row(object, fields));
    return table;
  }

  /** A field's text, or nothing if it is absent. */
  public static String cell(JsonNode object, String field) {
    return text(object.path(field));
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

  private static void flatten(String name, JsonNode value, Map<String, String> fields) {
    if (value.isObject() && !value.isEmpty()) {
      value
          .properties()
          .forEach(inner -> flatten(name + "." + inner.getKey(), inner.getValue(), fields));
    } else {
      fields.put(name, value.isObject() ? "{}" : text(value));
    }
  }

  private static String text(JsonNode value) {
    return value.isArray()
        ? value.valueStream().map(JsonNode::asText).collect(Collectors.joining(", "))
        : value.asText("");
  }
}
