package io.delayq.api.internal.routing;

import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;

/** The calls that wait for something to happen, which a server must not wait for when it stops. */
public final class OpenWaits {
  private final Set<Runnable> waiting = ConcurrentHashMap.newKeySet();
  private volatile boolean ended;

  /** Cancels this wait when the server stops, unless it is over by then. */
  public void add(CompletableFuture<?> wait) {
    Runnable cancel = () -> wait.cancel(false);
    waiting.add(cancel);
    var unused = wait.whenComplete((answer, failure) -> waiting.remove(cancel));
    // Checked after joining the others, so that a stop at this moment cannot miss the wait.
    if (ended) {
      cancel.run();
    }
  }

  /** Cancels those that wait, and any that still arrive. */
  public void endAll() {
    ended = true;
    waiting.forEach(Runnable::run);
  }
}
