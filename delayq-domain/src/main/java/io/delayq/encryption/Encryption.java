package io.delayq.encryption;

import io.delayq.input.InvalidInputException;
import io.delayq.internal.crypto.EncryptedStore;
import io.delayq.internal.crypto.Rekeyer;
import io.delayq.internal.crypto.Sealer;
import io.delayq.internal.text.Bounds;
import io.delayq.store.Store;
import java.util.List;
import java.util.Set;
import java.util.function.LongConsumer;

/**
 * The keys with which a store's bodies, headers, URLs, replies, errors, results, followers,
 * schedules' jobs and signing keys are encrypted. Topics, ids, groups, states and times are not.
 * Thread-safe.
 *
 * <pre>{@code
 * DelayQ.builder(Encryption.withKeys(List.of(newKey, oldKey)).around(store))
 * }</pre>
 */
public final class Encryption {
  private static final int MOST_KEYS = 16;

  private final Sealer sealer;

  private record Result(long rewritten, long busy, long unreadable, Set<String> missingKeys)
      implements Rekeyed {}

  private Encryption(Sealer sealer) {
    this.sealer = sealer;
  }

  /** Takes 1 to 16 keys, each the Base64 of 32 bytes. The first encrypts, and all decrypt. */
  public static Encryption withKeys(List<String> keys) {
    Bounds.requireBetween("the number of encryption keys", keys.size(), 1, MOST_KEYS);
    return new Encryption(
        new Sealer(keys.stream().map(key -> Sealer.parseKey("encryption-key", key)).toList()));
  }

  /** The keys' ids in their order, by which messages name them. An id tells nothing of its key. */
  public List<String> keyIds() {
    return sealer.keyNames();
  }

  /** The store as an engine is to use it. It still reads what was written in the clear. */
  public Store around(Store store) {
    return new EncryptedStore(store, sealer);
  }

  /**
   * Rewrites with the first key all that other keys, or none, wrote. It is safe beside running
   * nodes, which should have the same first key, and can be stopped and run again.
   *
   * @param store as it was opened, with no encryption around it
   * @param progress hears how many it has rewritten so far
   */
  public Rekeyed rekey(Store store, LongConsumer progress) {
    if (store instanceof EncryptedStore) {
      throw new InvalidInputException("store", "has encryption around it; give the store itself");
    }
    Rekeyer.Result done = new Rekeyer(new EncryptedStore(store, sealer), progress).run();
    return new Result(done.rewritten(), done.busy(), done.unreadable(), done.missingKeys());
  }
}
