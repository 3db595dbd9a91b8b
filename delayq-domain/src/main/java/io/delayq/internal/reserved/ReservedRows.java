package io.delayq.internal.reserved;

import io.delayq.internal.codec.UnreadableException;
import io.delayq.store.JobKey;
import io.delayq.store.Rows;
import io.delayq.store.StoreException;
import io.delayq.store.StoredJob;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Reads and adds the engine's own rows. */
public final class ReservedRows {
  private static final Logger LOG = System.getLogger(ReservedRows.class.getName());

  private static final int MOST_ROUNDS = 20;

  private ReservedRows() {}

  /** Passes over a later release's rows, and erases damaged ones, so that they stop no loop. */
  public static <T> List<T> read(Rows store, List<StoredJob> rows, Function<StoredJob, T> reader) {
    List<T> read = new ArrayList<>(rows.size());
    for (StoredJob row : rows) {
      try {
        read.add(reader.apply(row));
      } catch (UnreadableException e) {
        if (!e.isNewer() && !store.delete(List.of(row.version())).isEmpty()) {
          LOG.log(Level.WARNING, "Erased a row of " + row.key().topic() + ": " + e.getMessage());
        }
      }
    }
    return read;
  }

  /**
   * Sees to it that these exist. One that is neither added nor found is locked, or was just erased.
   */
  public static void add(Rows rows, Collection<StoredJob> wanted) {
    Map<JobKey, StoredJob> left = new LinkedHashMap<>();
    wanted.forEach(row -> left.put(row.key(), row));
    for (int round = 0; !left.isEmpty(); round++) {
      requireRoundsLeft(round);
      left.keySet().removeAll(rows.insert(List.copyOf(left.values())));
      if (!left.isEmpty()) {
        left.keySet().removeAll(rows.findWithoutBodies(List.copyOf(left.keySet())).keySet());
      }
    }
  }

  public static void requireRoundsLeft(int round) {
    if (round == MOST_ROUNDS) {
      throw new StoreException("one of DelayQ's own rows is locked, or keeps changing");
    }
  }
}
