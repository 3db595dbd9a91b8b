package io.delayq.internal.presence;

import io.delayq.engine.NodeInfo;
import io.delayq.internal.codec.FieldWriter;
import io.delayq.internal.codec.Fields;
import io.delayq.internal.codec.UnreadableException;
import io.delayq.store.Bytes;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * What a node says about itself.
 *
 * @param expiresAt when it counts as gone, unless it has spoken again
 */
public record Heartbeat(
    String name,
    String version,
    Instant startedAt,
    Instant seenAt,
    List<String> topics,
    boolean delivers,
    long expiresAt)
    implements NodeInfo {
  private static final int VERSION = 1;
  private static final int NAME = 1;
  private static final int RELEASE = 2;
  private static final int STARTED_AT = 3;
  private static final int SEEN_AT = 4;
  private static final int TOPIC = 5;
  private static final int DELIVERS = 6;
  private static final int EXPIRES_AT = 7;

  Heartbeat at(long now, long expiry) {
    return new Heartbeat(
        name, version, startedAt, Instant.ofEpochMilli(now), topics, delivers, expiry);
  }

  /** With only the topics that pass. */
  public NodeInfo showing(Predicate<String> shown) {
    return running(topics.stream().filter(shown).toList(), delivers);
  }

  Heartbeat running(List<String> handled, boolean delivering) {
    return new Heartbeat(name, version, startedAt, seenAt, handled, delivering, expiresAt);
  }

  Bytes encode() {
    FieldWriter fields =
        FieldWriter.versioned(VERSION)
            .text(NAME, name)
            .text(RELEASE, version)
            .instant(STARTED_AT, startedAt)
            .instant(SEEN_AT, seenAt)
            .numberUnlessZero(DELIVERS, delivers ? 1 : 0)
            .number(EXPIRES_AT, expiresAt);
    topics.forEach(topic -> fields.text(TOPIC, topic));
    return fields.toBytes();
  }

  static Optional<Heartbeat> decode(Bytes stored) {
    try {
      return Optional.of(Fields.decode(stored, VERSION, Heartbeat::read));
    } catch (UnreadableException e) {
      return Optional.empty();
    }
  }

  private static Heartbeat read(Fields fields) {
    return new Heartbeat(
        fields.require(NAME).asText(),
        fields.require(RELEASE).asText(),
        Instant.ofEpochMilli(fields.number(STARTED_AT)),
        Instant.ofEpochMilli(fields.number(SEEN_AT)),
        fields.all(TOPIC).stream().map(Fields::asText).toList(),
        fields.number(DELIVERS) != 0,
        fields.number(EXPIRES_AT));
  }
}
