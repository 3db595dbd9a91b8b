package io.delayq.internal.codec;

import io.delayq.input.InvalidInputException;
import io.delayq.internal.text.Texts;
import java.time.Duration;

/** Stored bytes that this node cannot read. */
public final class UnreadableException extends RuntimeException {
  /** How long to leave what a later release wrote, for a node that can read it. */
  public static final Duration WAIT_FOR_A_NEWER_NODE = Duration.ofSeconds(30);

  private static final long serialVersionUID = 1L;

  private final Why why;

  private enum Why {
    DAMAGED,
    NEWER,
    KEY
  }

  private UnreadableException(String message, Why why) {
    super(message);
    this.why = why;
  }

  static UnreadableException damaged(String how) {
    return new UnreadableException(
        "what is stored cannot be decoded: " + Texts.oneLine(Texts.bounded(how, 400)), Why.DAMAGED);
  }

  static UnreadableException newer(int version, int known) {
    return new UnreadableException(
        "it was stored in version " + version + ", and this node reads up to " + known, Why.NEWER);
  }

  static UnreadableException newerChoice(int tag, int index) {
    return new UnreadableException(
        "it was stored with choice "
            + index
            + " in field "
            + tag
            + ", which this node does not know",
        Why.NEWER);
  }

  static UnreadableException lacksKey(int keyId) {
    return new UnreadableException(
        "it is encrypted with the key "
            + Sealed.nameOf(keyId)
            + ", which is not among those that encryption-key gives here",
        Why.KEY);
  }

  public boolean lacksAKey() {
    return why == Why.KEY;
  }

  /** Whether another node may be able to read them: one of a later release, or with the key. */
  public boolean isNewer() {
    return why != Why.DAMAGED;
  }

  /** For a writer: what is damaged may be set up again, but a later release's must stay. */
  public void requireReplaceable(String field, String name) {
    if (lacksAKey()) {
      throw new InvalidInputException(field, name + " cannot be changed here: " + getMessage());
    }
    if (isNewer()) {
      throw new InvalidInputException(
          field, name + " was set up by a later release; change it on a node of that release");
    }
  }
}
