package io.delayq.store.postgres;

import static java.time.Duration.ofSeconds;

import io.delayq.store.StoreException;
import io.delayq.store.sql.internal.Database;
import io.delayq.store.sql.internal.Session;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * Vacuums a small, busy table between autovacuum's visits. Those are a minute apart, in which
 * thousands of jobs a second leave many times more dead rows than the table has live ones.
 */
final class Vacuums {
  private static final Logger LOG = System.getLogger(Vacuums.class.getName());
  private static final Duration INTERVAL = ofSeconds(10);
  private static final int DEAD_ROWS_OF_A_BUSY_INTERVAL = 10_000;

  /**
   * A vacuum reads the whole indexes, so it must free a good part of them. A large table is left to
   * autovacuum, which spreads its work out. So is one that an old snapshot has made large.
   */
  private static final String IS_WORTHWHILE =
      """
      SELECT 1 FROM pg_stat_all_tables JOIN pg_class ON oid = relid
      WHERE relid = 'delayq_job'::regclass AND pg_has_role(relowner, 'USAGE')
      AND n_dead_tup >= greatest(100000, n_live_tup / 2) AND pg_indexes_size(relid) <= 500000000""";

  private final Database database;
  private long since = System.nanoTime();
  private long deadRows;
  private @Nullable Thread last;

  Vacuums(Database database) {
    this.database = database;
  }

  /** Notes that this node has changed or erased so many rows. */
  synchronized void note(int rows) {
    deadRows += rows;
    long intervals = (System.nanoTime() - since) / INTERVAL.toNanos();
    if (intervals == 0) {
      return;
    }
    if (deadRows / intervals >= DEAD_ROWS_OF_A_BUSY_INTERVAL && (last == null || !last.isAlive())) {
      last = new Thread(this::tryToVacuum, "delayq-vacuum");
      last.setDaemon(true);
      last.start();
    }
    since = System.nanoTime();
    deadRows = 0;
  }

  private void tryToVacuum() {
    try {
      database.run(Vacuums::vacuumIfWorthwhile);
    } catch (StoreException e) {
      LOG.log(Level.DEBUG, "A vacuum failed, and is left to autovacuum", e);
    }
  }

  private static int vacuumIfWorthwhile(Session session) {
    return session.firstNumber(IS_WORTHWHILE).isPresent()
        ? session.execute("VACUUM (SKIP_LOCKED, PARALLEL 0) delayq_job")
        : 0;
  }
}
