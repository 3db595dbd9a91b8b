package io.delayq.store.mysql;

import static java.util.Collections.nCopies;

import io.delayq.internal.jooq.SQL;
import io.delayq.store.Bytes;
import io.delayq.store.StoredJob;
import io.delayq.store.Update;
import io.delayq.store.sql.internal.Database;
import io.delayq.store.sql.internal.Dialect;
import io.delayq.store.sql.internal.JobRows;
import io.delayq.store.sql.internal.LockingWrites;
import io.delayq.store.sql.internal.Session;
import java.sql.PreparedStatement;
import java.util.List;
import java.util.stream.Collectors;

/** Writes many rows in one statement, where a JDBC batch would send one for each. */
final class MySqlWrites extends LockingWrites {
  static final String SKIP_LOCKED = "FOR UPDATE SKIP LOCKED";

  // Bytes travel as hex. With one more job this still fits a max_allowed_packet of 4 MiB.
  private static final long STATEMENT_BYTES = 512 * 1024;

  private static final String INSERT =
      ReservedWord.quotedIn("INSERT INTO delayq_job (" + JobRows.names(true) + ") VALUES ");
  private static final String ROW =
      "(" + String.join(",", nCopies(JobRows.COLUMNS.size(), "?")) + ")";
  private static final String OVERWRITE_STATUS =
      JobRows.STATUS.stream()
          .map(column -> column + " = VALUES(" + column + ")")
          .collect(Collectors.joining(", ", " ON DUPLICATE KEY UPDATE ", ""));

  private final Dialect dialect;

  MySqlWrites(Database database) {
    super(database, SKIP_LOCKED, new MySqlClaims(database));
    this.dialect = database.dialect();
  }

  @Override
  protected void insertRows(Session session, List<StoredJob> jobs) {
    // An insert would wait for a rival's uncommitted row, for a second at the least. This fails
    // now.
    for (SQL rows : dialect.rowsWith(session, jobs.stream().map(StoredJob::key).toList())) {
      session.firstNumber("SELECT count(*) FROM {0} FOR UPDATE NOWAIT", rows);
    }
    send(session, "", jobs);
  }

  /** The rows are locked, so each insert meets its row and none of the blanks is ever stored. */
  @Override
  protected void updateRows(Session session, List<Update> updates) {
    send(
        session,
        OVERWRITE_STATUS,
        updates.stream()
            .map(u -> new StoredJob(u.key(), u.next(), 0, Bytes.EMPTY, Bytes.EMPTY))
            .toList());
  }

  /** Only this form of DELETE takes a join. */
  @Override
  protected void deleteRows(Session session, SQL rows) {
    session.execute("DELETE delayq_job FROM {0}", rows);
  }

  private static void send(Session session, String ending, List<StoredJob> jobs) {
    int from = 0;
    long bytes = 0;
    for (int to = 1; to <= jobs.size(); to++) {
      StoredJob job = jobs.get(to - 1);
      bytes += job.size() + job.key().topic().length() + job.key().id().length() + 64;
      if (bytes >= STATEMENT_BYTES || to == jobs.size()) {
        sendTogether(session, ending, jobs.subList(from, to));
        from = to;
        bytes = 0;
      }
    }
  }

  /**
   * Not through jOOQ, which would take as long to render the values as the server to store them.
   */
  private static void sendTogether(Session session, String ending, List<StoredJob> jobs) {
    String sql = session.inNamespace(INSERT) + String.join(",", nCopies(jobs.size(), ROW)) + ending;
    session.withConnection(
        connection -> {
          try (PreparedStatement insert = connection.prepareStatement(sql)) {
            int mark = 0;
            for (StoredJob job : jobs) {
              for (Object value : JobRows.values(job)) {
                insert.setObject(++mark, value);
              }
            }
            return insert.executeUpdate();
          }
        });
  }
}
