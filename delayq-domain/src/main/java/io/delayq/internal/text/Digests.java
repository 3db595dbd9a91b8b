package io.delayq.internal.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.UUID;

/** Numbers that follow from a text, the same on every node and in every release. */
public final class Digests {
  private Digests() {}

  /** The first 128 bits of the text's SHA-256. */
  public static UUID of(String text) {
    ByteBuffer digest = ByteBuffer.wrap(sha256(text));
    return new UUID(digest.getLong(), digest.getLong());
  }

  public static byte[] sha256(String text) {
    try {
      return MessageDigest.getInstance("SHA-256").digest(text.getBytes(UTF_8));
    } catch (NoSuchAlgorithmException impossible) {
      throw new AssertionError(impossible);
    }
  }

  /** The first 128 bits as 32 hexadecimal digits. */
  public static String hexOf(String text) {
    return of(text).toString().replace("-", "");
  }
}
