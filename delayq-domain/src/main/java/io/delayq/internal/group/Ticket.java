package io.delayq.internal.group;

import io.delayq.internal.rules.Lanes;
import io.delayq.store.Bytes;
import io.delayq.store.JobKey;
import io.delayq.store.Lane;
import io.delayq.store.Outlook;
import io.delayq.store.Position;
import io.delayq.store.Status;
import io.delayq.store.StoredJob;
import io.delayq.store.TopicLane;
import io.delayq.store.Version;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * A group's place in the queue for turns at one lane. It exists while the group has entries for
 * that lane. Whoever adds one then changes the ticket's revision, so a node that has just found
 * none cannot put the ticket off or erase it.
 *
 * @param at when to give the group a turn
 * @param dueAt when a job of it could start, if no other job of it were in the way
 * @param ranked whether it may have entries that are filed by rank
 */
public record Ticket(GroupId group, Lane lane, long at, long dueAt, boolean ranked, long revision) {
  /** The lanes in which jobs wait. */
  public static final List<Lane> LANES = Stream.of(Lane.values()).filter(Lanes::isWaiting).toList();

  /** The lane of the tickets for one of a topic's lanes. */
  public static TopicLane queueFor(TopicLane lane) {
    String topic = GroupId.reservedTopic(lane.lane().isDelivery() ? 'd' : 'w', lane.topic());
    return new TopicLane(topic, Lanes.forWorkers(lane.lane()));
  }

  /** When the first turn is due at each lane that has tickets. */
  public static Map<TopicLane, Long> firstIn(Outlook outlook) {
    Map<TopicLane, Long> firsts = new LinkedHashMap<>();
    if (outlook.earliest().keySet().stream().anyMatch(GroupEntry::isLane)) {
      for (TopicLane lane : outlook.earliest().keySet()) {
        Long at = LANES.contains(lane.lane()) ? outlook.earliest().get(queueFor(lane)) : null;
        if (at != null) {
          firsts.put(lane, at);
        }
      }
    }
    return firsts;
  }

  static JobKey keyOf(GroupId group, Lane lane) {
    return new JobKey(queueFor(new TopicLane(group.topic(), lane)).topic(), idOf(group, lane));
  }

  private static String idOf(GroupId group, Lane lane) {
    return group.key() + lane.code();
  }

  public static Ticket read(GroupId group, Lane lane, StoredJob row) {
    Status status = row.status();
    return new Ticket(
        group, lane, status.sortAt(), status.dueAt(), status.attempts() > 0, status.revision());
  }

  public TopicLane topicLane() {
    return new TopicLane(group.topic(), lane);
  }

  public JobKey key() {
    return keyOf(group, lane);
  }

  public Position position() {
    return new Position(at, idOf(group, lane));
  }

  public Ticket movedTo(long time, long due) {
    return new Ticket(group, lane, time, due, ranked, revision);
  }

  public Ticket ranked(boolean any) {
    return new Ticket(group, lane, at, dueAt, any, revision);
  }

  Version version() {
    return new Version(key(), Lanes.forWorkers(lane), revision);
  }

  Status status(long nextRevision) {
    return new Status(
        Lanes.forWorkers(lane), at, 0, dueAt, ranked ? 1 : 0, nextRevision, Bytes.EMPTY);
  }

  StoredJob row(long nextRevision) {
    return new StoredJob(key(), status(nextRevision), 0, group.encode().toBytes(), Bytes.EMPTY);
  }
}
