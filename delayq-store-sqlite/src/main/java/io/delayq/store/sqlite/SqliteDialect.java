package io.delayq.store.sqlite;

import io.delayq.store.NamedValues;
import io.delayq.store.sql.internal.Database;
import io.delayq.store.sql.internal.Dialect;
import io.delayq.store.sql.internal.JobReads;
import io.delayq.store.sql.internal.JobWrites;
import io.delayq.store.sql.internal.LockingWrites;
import io.delayq.store.sql.internal.Session;
import io.delayq.store.sql.internal.ValueTable;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** SQLite has one writer at a time, so its transactions need no row locks. */
class SqliteDialect implements Dialect {
  static final int FULL = 13;

  private static final int TOO_BIG = 18;
  private static final int SYNCHRONOUS_FULL = 2;

  @Override
  public String name() {
    return "SQLite";
  }

  @Override
  public void check(Connection connection) throws SQLException {
    WriteAheadLog.requireSafeOrOff(connection);
  }

  /** Only a lent pool can have less than FULL. */
  @Override
  public List<String> risks(Session session) {
    return session.firstNumber("PRAGMA synchronous").orElseThrow() < SYNCHRONOUS_FULL
        ? List.of("synchronous is below FULL, so a power cut can lose the newest jobs")
        : List.of();
  }

  @Override
  public String now() {
    return "CAST(round(unixepoch('subsec') * 1000) AS INTEGER)";
  }

  @Override
  public String unlessTaken() {
    return " ON CONFLICT DO NOTHING";
  }

  @Override
  public boolean hasTable(Session session, String table) {
    return session.firstNumber("SELECT 1 FROM sqlite_schema WHERE name = {0}", table).isPresent();
  }

  @Override
  public void whileLocked(Database database, Consumer<Session> migrations) {
    database.inTransaction(migrations);
  }

  @Override
  public boolean isFull(SQLException error) {
    return error.getErrorCode() == FULL;
  }

  @Override
  public Fault faultOf(SQLException error) {
    return error.getErrorCode() == TOO_BIG ? Fault.REFUSAL : Fault.OUTAGE;
  }

  @Override
  public JobReads reads(Database database) {
    return new SqliteReads(database);
  }

  /** A batch is one transaction, and so one wait for the disk. */
  @Override
  public NamedValues values(Database database) {
    return new ValueTable(database) {
      @Override
      public Set<String> swapAll(List<Swap> swaps) {
        return database.transaction(
            session ->
                swaps.stream()
                    .filter(each -> swap(session, each))
                    .map(Swap::name)
                    .collect(Collectors.toSet()));
      }
    };
  }

  @Override
  public JobWrites writes(Database database) {
    return new LockingWrites(database, "", new SqliteClaims(database));
  }

  // In SQL, because the driver's own transactions take the write lock again after each commit.
  @Override
  public void begin(Connection connection) throws SQLException {
    Dialect.execute(connection, "BEGIN IMMEDIATE");
  }

  @Override
  public void end(Connection connection, boolean commit) throws SQLException {
    Dialect.execute(connection, commit ? "COMMIT" : "ROLLBACK");
  }

  @Override
  public long tick(Session session) {
    // Its own clock has only milliseconds, and all its users are on this machine.
    return ChronoUnit.MICROS.between(Instant.EPOCH, Instant.now());
  }
}
