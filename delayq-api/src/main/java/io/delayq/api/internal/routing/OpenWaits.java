package io.delayq.api.internal.routing;

import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;

/** The calls that wait for something to happen, which a server must not wait for when it stops. */
public final class OpenWaits {
  private final Set<CompletableFuture<?>> waiting = ConcurrentHashMap.newKeySet();
  private volatile boolean ended;

  /** Cancels this wait when the server stops, unless it is over by then. */
  public void add(CompletableFuture<?> wait) {
    waiting.add(wait);
    var unused = wait.whenComplete((answer, failure) -> waiting.remove(wait));
    // Checked after joining the others, so that a stop at this moment cannot miss the wait.
    if (ended) {
      wait.cancel(false);
    }
  }

  /** Cancels those that wait, and any that still arrive. */
  public void endAll() {
    ended = true;
    waiting.forEach(wait -> wait.cancel(false));
  }
}
