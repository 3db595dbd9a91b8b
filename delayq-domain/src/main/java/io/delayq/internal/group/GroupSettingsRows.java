package io.delayq.internal.group;

import io.delayq.group.GroupSettings;
import io.delayq.internal.codec.GroupCodec;
import io.delayq.internal.codec.UnreadableException;
import io.delayq.internal.text.Texts;
import io.delayq.store.Bytes;
import io.delayq.store.JobKey;
import io.delayq.store.Lane;
import io.delayq.store.Position;
import io.delayq.store.Range;
import io.delayq.store.Rows;
import io.delayq.store.Status;
import io.delayq.store.Store;
import io.delayq.store.StoredJob;
import io.delayq.store.TopicLane;
import io.delayq.store.Update;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Groups' own settings: a row for each group that has some, in the order of their names. */
public record GroupSettingsRows(Rows rows) {
  private static final Logger LOG = System.getLogger(GroupSettingsRows.class.getName());
  private static final Lane LANE = Lane.WORKER_LOW;
  private static final int PAGE = 500;

  public static TopicLane laneOf(String topic) {
    return GroupId.laneOf(topic, LANE);
  }

  /** Whether this is that lane of some topic. */
  public static boolean isLane(TopicLane reserved) {
    return GroupId.isLane(reserved, LANE);
  }

  static JobKey keyOf(GroupId group) {
    return new JobKey(group.home(), group.key() + "S");
  }

  /** The row of a group with these stored settings. */
  public static StoredJob rowOf(GroupId group, Bytes settings, long revision) {
    Status status = new Status(LANE, 0, 0, 0, 0, revision, settings);
    return new StoredJob(keyOf(group), status, 0, group.encode().toBytes(), Bytes.EMPTY);
  }

  /** A group whose settings cannot be read is paused. */
  public static GroupSettings read(@Nullable StoredJob row) {
    try {
      return row == null ? GroupSettings.defaults() : GroupCodec.decode(row.status().progress());
    } catch (UnreadableException e) {
      LOG.log(Level.DEBUG, "This node treats a group as paused", e);
      return GroupSettings.defaults().paused(true);
    }
  }

  /** Erases those of all a topic's groups. */
  public static void eraseAll(Store store, String topic) {
    Range rest = new Range(laneOf(topic), Position.START, Position.END, false);
    for (List<StoredJob> page = store.scan(rest, PAGE);
        !page.isEmpty();
        page = store.scan(rest, PAGE)) {
      store.delete(page.stream().map(StoredJob::version).toList());
      rest = rest.beyond(page.get(page.size() - 1).position());
    }
  }

  /** One try, which says whether the change is stored. A later try must give the same revision. */
  public boolean change(GroupId group, UnaryOperator<GroupSettings> change, long revision) {
    StoredJob old = rows.findWithoutBodies(List.of(keyOf(group))).get(keyOf(group));
    if (old != null && old.status().revision() == revision) {
      return true;
    }
    GroupSettings next = change.apply(toChange(group, old));
    if (next.equals(GroupSettings.defaults())) {
      return old == null || !rows.delete(List.of(old.version())).isEmpty();
    }
    StoredJob row = rowOf(group, GroupCodec.encode(next), revision);
    return !(old == null
            ? rows.insert(List.of(row))
            : rows.update(List.of(new Update(old.version(), row.status()))))
        .isEmpty();
  }

  private static GroupSettings toChange(GroupId group, @Nullable StoredJob row) {
    try {
      return row == null ? GroupSettings.defaults() : GroupCodec.decode(row.status().progress());
    } catch (UnreadableException e) {
      e.requireReplaceable("group", Texts.quote(group.name()));
      return read(row);
    }
  }
}
