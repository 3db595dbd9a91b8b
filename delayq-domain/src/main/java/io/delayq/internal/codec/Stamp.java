package io.delayq.internal.codec;

import io.delayq.store.Bytes;
import java.time.Instant;
import java.util.Arrays;
import java.util.Optional;

/**
 * Who holds a lease, and since when. A claim leaves it at the end of a job's {@link Progress}, as
 * fields that every release passes over and drops. Its last byte is its length, so that it can be
 * found, and cut off, without reading the progress before it, which a later release may have
 * written.
 */
public record Stamp(long token, String heldBy, Instant startedAt) {
  // Among the tags of Progress.
  private static final int LEASE = 100;
  private static final int LENGTH = 101;
  private static final int LENGTH_FIELD_BYTES = 3;

  private static final int TOKEN = 1;
  private static final int HELD_BY = 2;
  private static final int STARTED_AT = 3;

  /** A progress that holds nothing else. A name has at most 100 bytes, so the length fits one. */
  public Bytes encode() {
    FieldWriter lease =
        new FieldWriter().number(TOKEN, token).text(HELD_BY, heldBy).instant(STARTED_AT, startedAt);
    FieldWriter fields = FieldWriter.versioned(Progress.VERSION).nested(LEASE, lease);
    int length = fields.toBytes().size() - 1 + LENGTH_FIELD_BYTES;
    return fields.bytes(LENGTH, Bytes.wrap(new byte[] {(byte) length})).toBytes();
  }

  /**
   * Whether a progress holds nothing but stamps, as that of every job in its first attempt does.
   */
  public static boolean isAllOf(Bytes progress) {
    return progress.size() > 1
        && progress.array()[0] == Progress.VERSION
        && progress.array()[1] == LEASE;
  }

  /** The stamp that the lease with this token has left, if it has. */
  public static Optional<Stamp> find(Bytes progress, long token) {
    if (progress.size() == 0 || startIn(progress) < 1) {
      return Optional.empty();
    }
    byte[] alone = Arrays.copyOfRange(progress.array(), startIn(progress) - 1, progress.size());
    alone[0] = Progress.VERSION;
    try {
      return Optional.of(Fields.decode(Bytes.wrap(alone), Progress.VERSION, Stamp::read))
          .filter(stamp -> stamp.token == token);
    } catch (UnreadableException noStamp) {
      return Optional.empty();
    }
  }

  /** The progress as it was before the lease with this token stamped it. */
  public static Bytes cutFrom(Bytes progress, long token) {
    return find(progress, token)
        .map(
            stamp ->
                stamp.encode().equals(progress)
                    ? Bytes.EMPTY
                    : Bytes.wrap(Arrays.copyOf(progress.array(), startIn(progress))))
        .orElse(progress);
  }

  private static int startIn(Bytes progress) {
    return progress.size() - Byte.toUnsignedInt(progress.array()[progress.size() - 1]);
  }

  private static Stamp read(Fields fields) {
    Fields lease = fields.require(LEASE);
    return new Stamp(
        lease.number(TOKEN),
        lease.require(HELD_BY).asText(),
        Instant.EPOCH.plus(lease.require(STARTED_AT).asDuration()));
  }
}
