package io.delayq.internal.guard;

import io.delayq.access.AuditEntry;
import io.delayq.signing.Keys;
import io.delayq.signing.SigningKey;

/** One caller's changes to signing keys. */
public record GuardedKeys(Guard guard, Keys keys) implements Keys {
  @Override
  public void save(String name, SigningKey key) {
    keys.save(guard.signingKey(name), key);
    guard.audit().record(guard.deed(AuditEntry.Action.SAVE_KEY, null, null, name));
  }

  @Override
  public boolean delete(String name) {
    boolean deleted = keys.delete(guard.signingKey(name));
    if (deleted) {
      guard.audit().record(guard.deed(AuditEntry.Action.DELETE_KEY, null, null, name));
    }
    return deleted;
  }
}
