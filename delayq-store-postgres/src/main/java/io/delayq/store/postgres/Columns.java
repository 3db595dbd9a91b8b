package io.delayq.store.postgres;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.StringJoiner;

/** A batch as one array a column, so that one statement serves a batch of any size. */
final class Columns {
  private final List<Object> arrays = new ArrayList<>();
  private final StringJoiner query = new StringJoiner(", ", "SELECT ", "");

  /** Each row holds text, numbers and bytes in the same order. */
  Columns(List<List<Object>> rows) {
    for (int index = 0; index < rows.get(0).size(); index++) {
      Object sample = rows.get(0).get(index);
      if (sample instanceof Number) {
        add("bigint", numbers(rows, index));
      } else if (sample instanceof String) {
        add("text", fill(new String[rows.size()], rows, index));
      } else {
        add("bytea", fill(new byte[rows.size()][], rows, index));
      }
    }
  }

  /** The query that gives the rows back. */
  String query() {
    return query.toString();
  }

  /** The values of that query's marks. */
  List<Object> arrays() {
    return arrays;
  }

  // Not in a FROM clause, where the server would first copy each array into a table of its own.
  private void add(String type, Object array) {
    query.add("unnest(?::" + type + "[])");
    arrays.add(array);
  }

  private static long[] numbers(List<List<Object>> rows, int index) {
    long[] array = new long[rows.size()];
    Arrays.setAll(array, row -> ((Number) rows.get(row).get(index)).longValue());
    return array;
  }

  private static Object[] fill(Object[] array, List<List<Object>> rows, int index) {
    Arrays.setAll(array, row -> rows.get(row).get(index));
    return array;
  }
}
