package io.delayq.internal.guard;

import static java.util.Objects.requireNonNull;

import io.delayq.access.Audit;
import io.delayq.access.AuditPage;
import io.delayq.access.Scope;
import io.delayq.internal.audit.AuditRow;

/**
 * The entries about one caller's topics and groups. Those about neither need a caller who has all.
 */
public record GuardedAudit(Guard guard) implements Audit {
  @Override
  public AuditPage list(int limit) {
    return guard.audit().list(limit, null, this::isSeen);
  }

  @Override
  public AuditPage list(int limit, String after) {
    return guard.audit().list(limit, requireNonNull(after), this::isSeen);
  }

  private boolean isSeen(AuditRow entry) {
    Scope scope = guard.scope();
    return entry.topic().map(scope::hasTopic).orElse(scope.topics().isEmpty())
        && scope.hasGroup(entry.group().orElse(null));
  }
}
