package io.delayq.store.oracle;

import io.delayq.internal.jooq.ExecuteContext;
import io.delayq.internal.jooq.ExecuteListener;

/**
 * Names the index for each read of the job table. A queue's table is nearly empty one moment and
 * huge the next, so its statistics mislead.
 *
 * <p>The shared statements leave room for a hint after the table, and Oracle heeds one only after
 * its query's first word. This moves it there.
 */
final class Hints implements ExecuteListener {
  static final String BY_KEY = "/*+ INDEX(delayq_job delayq_job_key) */";

  /** NO_EXPAND keeps the OR of a position in one range, which needs no sort. */
  static final String BY_LANE = "/*+ INDEX(delayq_job delayq_job_lane) FIRST_ROWS(1) NO_EXPAND */";

  private static final String AFTER_TABLE = "_job /*+";
  private static final long serialVersionUID = 1L;

  @Override
  public void renderEnd(ExecuteContext context) {
    String sql = String.valueOf(context.sql());
    for (int hint = sql.indexOf(AFTER_TABLE); hint >= 0; hint = sql.indexOf(AFTER_TABLE)) {
      int start = sql.indexOf(' ', hint);
      int end = sql.indexOf("*/", start) + 2;
      int firstWord = Math.max(sql.lastIndexOf("SELECT ", hint), sql.lastIndexOf("DELETE ", hint));
      int place = sql.indexOf(' ', firstWord);
      sql =
          sql.substring(0, place)
              + sql.substring(start, end)
              + sql.substring(place, start)
              + sql.substring(end);
      context.sql(sql);
    }
  }
}
