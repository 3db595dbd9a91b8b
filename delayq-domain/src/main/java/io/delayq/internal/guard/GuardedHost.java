package io.delayq.internal.guard;

import io.delayq.topic.DownHost;
import java.time.Instant;
import java.util.List;

/** A host that is down, as one caller sees it. */
public record GuardedHost(
    String topic, String host, Instant downSince, String lastError, Instant nextProbeAt)
    implements DownHost {
  /** A host may be any group's, so a caller who has only some groups sees none. */
  public static List<DownHost> among(List<DownHost> hosts, Guard guard) {
    return hosts.stream()
        .filter(host -> guard.shown().seesAllOf(host.topic()))
        .<DownHost>map(
            host ->
                new GuardedHost(
                    host.topic(),
                    host.host(),
                    host.downSince(),
                    guard.shown().error(host.lastError()),
                    host.nextProbeAt()))
        .toList();
  }
}
