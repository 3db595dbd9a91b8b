package io.delayq.internal.codec;

import io.delayq.input.InvalidInputException;
import io.delayq.job.NewJob;
import io.delayq.store.Bytes;
import org.jspecify.annotations.Nullable;

/**
 * The stored form of a follower that has not been made yet, with its body and its own followers.
 */
final class FollowerCodec {
  /** Lists of jobs load their envelopes, and so their followers. */
  private static final int MAX_BYTES = 64 * 1024;

  private static final int TOPIC = 1;
  private static final int ID = 2;
  private static final int DELAY = 3;
  private static final int ENVELOPE = 4;
  private static final int BODY = 5;

  private FollowerCodec() {}

  /** Refuses one that is too large, under this field's name. */
  static @Nullable FieldWriter encode(String field, @Nullable NewJob follower) {
    if (follower == null) {
      return null;
    }
    Bytes envelope;
    try {
      envelope = Envelope.ofTemplate(follower).encode();
    } catch (InvalidInputException e) {
      throw e.within(field);
    }
    long size = (long) envelope.size() + follower.body().size();
    if (size > MAX_BYTES) {
      throw InvalidInputException.tooLarge(
          field, size, MAX_BYTES, "bytes, with its body, headers and followers");
    }
    return new FieldWriter()
        .text(TOPIC, follower.topic())
        .text(ID, follower.id().orElse(null))
        .duration(DELAY, follower.delay())
        .bytes(ENVELOPE, envelope)
        .bytes(BODY, follower.body().shared());
  }

  static NewJob decode(Fields fields) {
    NewJob follower =
        Envelope.decode(fields.require(ENVELOPE).asBytes())
            .toJob(fields.require(TOPIC).asText(), fields.require(BODY).asBytes())
            .after(fields.require(DELAY).asDuration());
    return fields.find(ID).map(id -> follower.id(id.asText())).orElse(follower);
  }
}
