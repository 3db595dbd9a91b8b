package io.delayq.store.sql.internal;

import io.delayq.internal.jooq.Configuration;
import io.delayq.internal.jooq.ConnectionCallable;
import io.delayq.internal.jooq.DSLContext;
import io.delayq.internal.jooq.Field;
import io.delayq.internal.jooq.QueryPart;
import io.delayq.internal.jooq.Record;
import io.delayq.internal.jooq.ResultQuery;
import io.delayq.internal.jooq.SQL;
import io.delayq.internal.jooq.conf.StatementType;
import io.delayq.internal.jooq.exception.DataAccessException;
import io.delayq.internal.jooq.impl.DSL;
import io.delayq.internal.jooq.impl.SQLDataType;
import io.delayq.store.StoreOptions;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.InstantSource;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Runs statements on one connection. They are jOOQ templates, which every database takes alike:
 * {@code {0}} is a bound value or a piece of SQL, and {@code delayq_} becomes the namespace.
 */
public record Session(DSLContext jooq, Dialect dialect, StoreOptions options) {
  /** The columns of a query that gives one number. */
  public static final List<Field<?>> NUMBER = List.of(number("n"));

  Session(Connection connection, Configuration jooq, Dialect dialect, StoreOptions options) {
    this(DSL.using(jooq.derive(connection)), dialect, options);
  }

  /** A piece of SQL. Parts that are not SQL themselves are bound, never spliced. */
  public static SQL sql(String template, Object... parts) {
    return DSL.sql(template, Stream.of(parts).map(Session::part).toArray(QueryPart[]::new));
  }

  /** Pieces of SQL with an operator between them. */
  public static SQL joined(String operator, List<SQL> pieces) {
    return sql(
        IntStream.range(0, pieces.size())
            .mapToObj(n -> "{" + n + "}")
            .collect(Collectors.joining(" " + operator + " ")),
        pieces.toArray());
  }

  private static QueryPart part(Object value) {
    if (value instanceof Collection<?> values) {
      return DSL.list(values.stream().map(Session::part).toList());
    }
    return value instanceof QueryPart sql ? sql : DSL.val(value);
  }

  /** A column of numbers in a result. */
  public static Field<Long> number(String name) {
    return DSL.field(DSL.unquotedName(name), SQLDataType.BIGINT);
  }

  /** A column of text in a result. */
  public static Field<String> text(String name) {
    return DSL.field(DSL.unquotedName(name), SQLDataType.VARCHAR);
  }

  /** A column of bytes in a result. */
  public static Field<byte[]> bytes(String name) {
    return DSL.field(DSL.unquotedName(name), SQLDataType.VARBINARY);
  }

  /** As {@link #sql}, for a piece that names tables. */
  public SQL named(String template, Object... parts) {
    return sql(inNamespace(template), parts);
  }

  public String inNamespace(String sql) {
    return sql.replace("delayq_", options.namespace() + "_");
  }

  /** The store's time, as an expression. */
  public SQL now() {
    return sql(options.clock().map(clock -> Long.toString(clock.millis())).orElse(dialect.now()));
  }

  /** Asks for the store's time. */
  public long readNow() {
    return options
        .clock()
        .map(InstantSource::millis)
        .orElseGet(() -> withConnection(this::selectNow));
  }

  private long selectNow(Connection connection) throws SQLException {
    try (PreparedStatement query = connection.prepareStatement(dialect.selectNow());
        ResultSet row = query.executeQuery()) {
      row.next();
      return row.getLong(1);
    }
  }

  /** A query whose result has these columns, in this order. */
  public ResultQuery<Record> query(List<Field<?>> columns, String template, Object... parts) {
    return jooq.resultQuery(named(template, parts)).coerce(columns);
  }

  /** Reads the row that a result is at. */
  @FunctionalInterface
  public interface RowReader {
    void read(ResultSet row) throws SQLException;
  }

  /** For long results: jOOQ takes as long to make a record as the engine to start its job. */
  public static void forEachRow(ResultQuery<Record> query, RowReader reader) {
    try (ResultSet rows = query.fetchResultSet()) {
      while (rows.next()) {
        reader.read(rows);
      }
    } catch (SQLException e) {
      throw new DataAccessException("the rows of an answer could not be read", e);
    }
  }

  public Optional<Long> firstNumber(String template, Object... parts) {
    return query(NUMBER, template, parts).fetchOptional(row -> row.get(0, Long.class));
  }

  /** Runs a statement, and returns how many rows it matched. */
  public int execute(String template, Object... parts) {
    return jooq.query(named(template, parts)).execute();
  }

  /** Runs a statement with {@code ?} marks once for each row of values, as one batch. */
  public void batch(String statement, List<Object[]> rows) {
    if (!rows.isEmpty()) {
      jooq.batch(inNamespace(statement), rows.toArray(Object[][]::new)).execute();
    }
  }

  /** Lends the connection, to a statement that is run too often to be put together by jOOQ. */
  public <T> T withConnection(ConnectionCallable<T> work) {
    return jooq.connectionResult(work);
  }

  /** The same connection, with statements that the server plans anew each time. */
  public Session unprepared() {
    Configuration unprepared =
        jooq.configuration()
            .deriveSettings(s -> s.withStatementType(StatementType.STATIC_STATEMENT));
    return new Session(DSL.using(unprepared), dialect, options);
  }
}
