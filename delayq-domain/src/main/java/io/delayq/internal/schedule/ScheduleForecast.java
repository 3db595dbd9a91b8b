package io.delayq.internal.schedule;

import io.delayq.internal.query.Forecaster;
import io.delayq.internal.query.Steps;
import io.delayq.store.Browsing;
import java.util.HashMap;
import java.util.Map;

/** Counts the instants of the schedules that are not paused. */
public final class ScheduleForecast {
  /** A cron's instants are found one by one, so all schedules share this many. */
  private static final int MOST_INSTANTS = 500_000;

  private ScheduleForecast() {}

  public static Forecaster.Scheduled count(Browsing store, Steps steps) {
    // By name, since a schedule that fires between two pages is read twice.
    Map<String, Recurrence> active = new HashMap<>();
    ScheduleRow.forEachPage(
        store,
        rows ->
            rows.stream()
                .filter(row -> !row.schedule().isPaused())
                .forEach(row -> active.put(row.schedule().name(), row.recurrence())));
    Map<String, long[]> tallies = new HashMap<>();
    boolean exact = true;
    for (Recurrence each : active.values()) {
      long[] tally =
          tallies.computeIfAbsent(each.schedule().job().topic(), topic -> new long[steps.count()]);
      exact &= add(each, steps, Math.max(1, MOST_INSTANTS / active.size()), tally);
    }
    return new Forecaster.Scheduled(tallies, exact);
  }

  /** Says whether it has come to the end of the steps. */
  private static boolean add(Recurrence recurrence, Steps steps, int most, long[] tally) {
    long end = Math.min(steps.end(), Recurrence.NEVER);
    long at = recurrence.after(steps.now());
    for (int found = 0; found < most && at < end; found++, at = recurrence.after(at)) {
      tally[steps.stepOf(at)]++;
    }
    return at >= end;
  }
}
