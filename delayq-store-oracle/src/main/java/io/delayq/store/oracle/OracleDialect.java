package io.delayq.store.oracle;

import io.delayq.internal.jooq.Configuration;
import io.delayq.internal.jooq.SQL;
import io.delayq.internal.jooq.impl.DefaultExecuteListenerProvider;
import io.delayq.store.Position;
import io.delayq.store.sql.internal.Database;
import io.delayq.store.sql.internal.Dialect;
import io.delayq.store.sql.internal.JobReads;
import io.delayq.store.sql.internal.JobWrites;
import io.delayq.store.sql.internal.Session;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** What is particular to Oracle's SQL. jOOQ's open-source edition only binds and runs it. */
final class OracleDialect implements Dialect {
  private static final int OLDEST = 19;

  /** An insert waits for a rival's uncommitted key for ever, and 19c has no clause against that. */
  static final int INSERT_SECONDS = 2;

  private static final Configuration JOOQ = jooq(INSERT_SECONDS);
  private static final Configuration WAITING_FOR_RIVALS = jooq(0);

  // SYSTIMESTAMP is read once for a statement, however often it is named.
  private static final String NOW =
      """
      (SELECT floor(1000 * (extract(DAY FROM elapsed) * 86400 + extract(HOUR FROM elapsed) * 3600
          + extract(MINUTE FROM elapsed) * 60 + extract(SECOND FROM elapsed)))
        FROM (SELECT sys_extract_utc(systimestamp) - TIMESTAMP '1970-01-01 00:00:00' AS elapsed
          FROM dual))""";

  @Override
  public String name() {
    return "Oracle";
  }

  @Override
  public Configuration configuration() {
    return JOOQ;
  }

  @Override
  public Configuration configurationForCallers() {
    return WAITING_FOR_RIVALS;
  }

  private static Configuration jooq(int insertSeconds) {
    return Dialect.jooq()
        .set(DefaultExecuteListenerProvider.providers(new Hints(), new Binding(insertSeconds)));
  }

  @Override
  public void check(Connection connection) throws SQLException {
    requireVersion(connection.getMetaData(), OLDEST, "Oracle " + OLDEST + "c");
  }

  // Its own account of its version is a banner of two lines.
  @Override
  public String describe(DatabaseMetaData server) throws SQLException {
    return name() + " " + server.getDatabaseMajorVersion() + "." + server.getDatabaseMinorVersion();
  }

  @Override
  public String now() {
    return NOW;
  }

  @Override
  public String selectNow() {
    return "SELECT " + NOW + " FROM dual";
  }

  @Override
  public boolean hasTable(Session session, String table) {
    return Ddl.hasTable(session, table);
  }

  @Override
  public void whileLocked(Database database, Consumer<Session> migrations) {
    Ddl.whileLocked(database, migrations);
  }

  @Override
  public void migrate(Session session, String statement) {
    Ddl.apply(session, statement);
  }

  /** SQL*Plus does not commit each statement. */
  @Override
  public String endOfScript() {
    return "\nCOMMIT;\n";
  }

  @Override
  public boolean isFull(SQLException error) {
    return switch (error.getErrorCode()) {
      // A quota, a table, an index, a LOB or undo that cannot grow, and the free edition's limit.
      case 1536, 1653, 1654, 1691, 30036, 12954 -> true;
      default -> false;
    };
  }

  @Override
  public Fault faultOf(SQLException error) {
    return switch (error.getErrorCode()) {
      case 1 -> Fault.DUPLICATE;
      // A busy table, a deadlock, and a conflict on a lent pool that is serializable.
      case 54, 60, 8177 -> Fault.RACE;
      // An insert that ran out of time, and a row that a distributed transaction left in doubt.
      case 1013, 1591 -> Fault.REFUSAL;
      default -> Fault.OUTAGE;
    };
  }

  @Override
  public SQL limit(int rows) {
    return Session.sql("FETCH FIRST {0} ROWS ONLY", rows);
  }

  @Override
  public SQL rowAfter(int rows) {
    return Session.sql("OFFSET {0} ROWS FETCH NEXT 1 ROWS ONLY", rows);
  }

  /** Rows compare only for equality here. The first term bounds the range. */
  @Override
  public SQL compare(String lessOrGreater, Position position) {
    return Session.sql(
        "sort_at %1$s= {0} AND (sort_at %1$s {0} OR id %1$s {1})".formatted(lessOrGreater),
        position.sortAt(),
        position.id());
  }

  @Override
  public SQL jobsByLane(Session session) {
    return session.named("delayq_job " + Hints.BY_LANE);
  }

  @Override
  public SQL jobsByKey(Session session) {
    return session.named("delayq_job " + Hints.BY_KEY);
  }

  /** Each distinct text is parsed and cached apart, so lists come in four lengths. */
  @Override
  public SQL in(String column, List<String> texts) {
    List<String> padded = new ArrayList<>(texts);
    int length = IntStream.of(1, 10, 100, 500).filter(n -> n >= texts.size()).min().orElseThrow();
    padded.addAll(Collections.nCopies(length - texts.size(), texts.get(0)));
    return Dialect.super.in(column, padded);
  }

  /** The condition comes first, so that no value is bound after a LOB (ORA-24816). */
  @Override
  public SQL update(SQL table, SQL assignments, SQL condition) {
    return Session.sql(
        "UPDATE (SELECT * FROM {0} WHERE {1}) SET {2}", table, condition, assignments);
  }

  @Override
  public JobReads reads(Database database) {
    return new OracleReads(database);
  }

  @Override
  public JobWrites writes(Database database) {
    return new OracleWrites(database);
  }

  @Override
  public long tick(Session session) {
    return session
        .firstNumber("SELECT " + NOW.replace("1000 *", "1000000 *") + " FROM dual")
        .orElseThrow();
  }
}
