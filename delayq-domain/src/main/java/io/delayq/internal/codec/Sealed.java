package io.delayq.internal.codec;

import io.delayq.store.Bytes;
import java.nio.ByteBuffer;
import java.util.HexFormat;

/**
 * The stored form of encrypted bytes: a version, the key's id, a salt, a nonce, a length, and that
 * much ciphertext. What a store has appended since, such as a claim's stamp, follows in the clear.
 * To a node that cannot open it, it is a value of a later release.
 */
public final class Sealed {
  public static final byte VERSION = 0x65;
  public static final int KEY_ID_AT = 1;
  public static final int SALT_AT = KEY_ID_AT + Integer.BYTES;
  public static final int NONCE_AT = SALT_AT + Long.BYTES;
  public static final int NONCE_BYTES = 12;
  public static final int LENGTH_AT = NONCE_AT + NONCE_BYTES;
  public static final int HEADER_BYTES = LENGTH_AT + Integer.BYTES;

  private Sealed() {}

  /**
   * For a value that begins with its version. A body does not, and is sealed if its envelope is.
   */
  public static boolean is(Bytes stored) {
    return stored.size() >= HEADER_BYTES && stored.array()[0] == VERSION;
  }

  public static int keyIdOf(Bytes sealed) {
    return ByteBuffer.wrap(sealed.array()).getInt(KEY_ID_AT);
  }

  /** Whether bytes in the clear follow the ciphertext. */
  public static boolean hasAnAppendix(Bytes sealed) {
    return sealed.size() - HEADER_BYTES > ByteBuffer.wrap(sealed.array()).getInt(LENGTH_AT);
  }

  /** A key's id as people are shown it. */
  public static String nameOf(int keyId) {
    return HexFormat.of().toHexDigits(keyId);
  }
}
