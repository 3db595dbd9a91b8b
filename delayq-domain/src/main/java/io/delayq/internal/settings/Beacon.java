package io.delayq.internal.settings;

import io.delayq.internal.rules.IdGenerator;
import io.delayq.internal.text.Names;
import io.delayq.internal.text.Times;
import io.delayq.store.Bytes;
import io.delayq.store.JobKey;
import io.delayq.store.Lane;
import io.delayq.store.Outlook;
import io.delayq.store.Rows;
import io.delayq.store.Status;
import io.delayq.store.StoredJob;
import io.delayq.store.TopicLane;
import io.delayq.store.Update;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A row that is moved whenever something shared changes. Every look shows where it is, so a node
 * knows when to read again without asking.
 */
public enum Beacon {
  SETTINGS("settings", "beacon", Lane.WORKER_LOW),
  HOSTS("settings", "hosts", Lane.WORKER_NORMAL),
  TOKENS("settings", "tokens", Lane.WORKER_HIGH),
  /** Its place is the time until which some caller may be waiting for a job to finish. */
  WAITS("waits", "until", Lane.WORKER_LOW),
  /** Moves when jobs finish during that time. */
  FINISHES("waits", "finishes", Lane.WORKER_NORMAL);

  private final String topic;
  private final String id;
  private final Lane lane;

  Beacon(String topic, String id, Lane lane) {
    this.topic = Names.reserved(topic);
    this.id = id;
    this.lane = lane;
  }

  public TopicLane lane() {
    return new TopicLane(topic, lane);
  }

  /** Where the look saw it, or zero if nothing has ever changed. */
  public long placeIn(Outlook outlook) {
    return outlook.earliest().getOrDefault(lane(), 0L);
  }

  /** Moves it to a random place, and says whether it is now elsewhere than before. */
  public boolean move(Rows rows, IdGenerator ids) {
    StoredJob before = read(rows);
    write(rows, before, ids.nextLong(1, Times.LAST), ids);
    // A rival's move since the read does as well as this one.
    StoredJob after = read(rows);
    return after != null && !after.equals(before);
  }

  /** Moves it on to this time, and says whether it is now there or beyond. */
  public boolean advance(Rows rows, long time, IdGenerator ids) {
    StoredJob before = read(rows);
    return (before != null && before.status().sortAt() >= time) || write(rows, before, time, ids);
  }

  private @Nullable StoredJob read(Rows rows) {
    JobKey key = new JobKey(topic, id);
    return rows.findWithoutBodies(Set.of(key)).get(key);
  }

  private boolean write(Rows rows, @Nullable StoredJob before, long place, IdGenerator ids) {
    Status moved = new Status(lane, place, 0, 0, 0, ids.revision(), Bytes.EMPTY);
    StoredJob row =
        new StoredJob(new JobKey(topic, id), moved, 0, Bytes.wrap(new byte[1]), Bytes.EMPTY);
    return !(before == null
            ? rows.insert(List.of(row))
            : rows.update(List.of(new Update(before.version(), moved))))
        .isEmpty();
  }
}
