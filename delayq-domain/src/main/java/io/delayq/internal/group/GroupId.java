package io.delayq.internal.group;

import io.delayq.internal.codec.FieldWriter;
import io.delayq.internal.codec.Fields;
import io.delayq.internal.rules.JobView;
import io.delayq.internal.text.Digests;
import io.delayq.internal.text.Ids;
import io.delayq.internal.text.Names;
import io.delayq.store.Lane;
import io.delayq.store.Position;
import io.delayq.store.StoredJob;
import io.delayq.store.TopicLane;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Names a group, and says where its rows are. They lie in reserved topics, and in lanes for
 * workers, which no node of any release claims from unasked.
 *
 * @param key the start of the id of each of its rows, which sorts as the name does
 * @param home the reserved topic of its entries, its ledger and its settings
 */
public record GroupId(String topic, String name, String key, String home) {
  private static final int LONGEST_WHOLE_KEY = 110;
  private static final int LONGEST_WHOLE_TOPIC = 60;
  private static final int DIGEST_LENGTH = 32;

  /** Sorts below all that an id is written with. */
  private static final String END_OF_KEY = "#";

  private static final int TOPIC = 1;
  private static final int NAME = 2;

  public GroupId(String topic, String name) {
    this(
        topic,
        name,
        shortened(Ids.encode(name), LONGEST_WHOLE_KEY) + END_OF_KEY,
        reservedTopic('g', topic));
  }

  public static Optional<GroupId> of(JobView job) {
    return job.group().map(name -> new GroupId(job.topic(), name));
  }

  /** What all keys start with whose names start with this. */
  public static String keyPrefix(String namePrefix) {
    String encoded = Ids.encode(namePrefix);
    return encoded.substring(0, Math.min(encoded.length(), LONGEST_WHOLE_KEY + 1 - DIGEST_LENGTH));
  }

  /** The reserved topic that holds one kind of row for a topic's groups. */
  static String reservedTopic(char kind, String topic) {
    return Names.reserved(kind + "." + shortened(topic, LONGEST_WHOLE_TOPIC));
  }

  /** The lane of a topic's entries, ledgers or groups' settings. */
  static TopicLane laneOf(String topic, Lane lane) {
    return new TopicLane(reservedTopic('g', topic), lane);
  }

  /** Whether this is such a lane of some topic. */
  static boolean isLane(TopicLane reserved, Lane lane) {
    return reserved.lane() == lane && reserved.topic().startsWith(reservedTopic('g', ""));
  }

  /** One that is too long ends in its digest, and is then longer than any that is whole. */
  private static String shortened(String text, int longestWhole) {
    if (text.length() <= longestWhole) {
      return text;
    }
    return text.substring(0, longestWhole + 1 - DIGEST_LENGTH) + Digests.hexOf(text);
  }

  /** Its key and its home follow from the rest. */
  @Override
  public int hashCode() {
    return 31 * topic.hashCode() + name.hashCode();
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof GroupId that && name.equals(that.name) && topic.equals(that.topic);
  }

  /** The place behind all its rows, in a lane that is ordered by id alone. */
  public Position end() {
    return new Position(0, key + "~");
  }

  /** The start of a stored value that names this group. */
  FieldWriter encode() {
    return FieldWriter.versioned(1).text(TOPIC, topic).text(NAME, name);
  }

  static GroupId decode(Fields fields) {
    return new GroupId(fields.require(TOPIC).asText(), fields.require(NAME).asText());
  }

  /** The group that one of its rows belongs to. */
  public static GroupId ownerOf(StoredJob row) {
    return Fields.decode(row.envelope(), 1, GroupId::decode);
  }
}
