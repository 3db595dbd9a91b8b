package io.delayq.store.postgres;

import io.delayq.internal.jooq.BindingGetResultSetContext;
import io.delayq.internal.jooq.BindingSetStatementContext;
import io.delayq.internal.jooq.Converter;
import io.delayq.internal.jooq.Converters;
import io.delayq.internal.jooq.DataType;
import io.delayq.internal.jooq.SQL;
import io.delayq.internal.jooq.impl.AbstractBinding;
import io.delayq.internal.jooq.impl.DSL;
import io.delayq.internal.jooq.impl.SQLDataType;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.Function;

/** A batch as one array a column, so that one statement serves a batch of any size. */
final class Columns {
  /** Hands a value to the driver as it is. jOOQ would box an array and write it out as text. */
  private static final DataType<Object> AS_IT_IS =
      SQLDataType.OTHER.asConvertedDataType(
          new AbstractBinding<Object, Object>() {
            private static final long serialVersionUID = 1L;

            @Override
            public Converter<Object, Object> converter() {
              return Converters.identity(Object.class);
            }

            @Override
            public void set(BindingSetStatementContext<Object> mark) throws SQLException {
              mark.statement().setObject(mark.index(), mark.value());
            }

            @Override
            public void get(BindingGetResultSetContext<Object> column) throws SQLException {
              column.value(column.resultSet().getObject(column.index()));
            }
          });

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

  /** The query with its values, as a part of a larger one. */
  SQL sql() {
    return DSL.sql(query(), arrays.stream().map(array -> DSL.val(array, AS_IT_IS)).toArray());
  }

  /** As {@link #sql}, for a row of each item. A first column numbers them from 0. */
  static <T> SQL numbered(List<T> items, Function<T, List<Object>> values) {
    List<List<Object>> rows = new ArrayList<>();
    for (T item : items) {
      List<Object> row = new ArrayList<>(List.of(rows.size()));
      row.addAll(values.apply(item));
      rows.add(row);
    }
    return new Columns(rows).sql();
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
