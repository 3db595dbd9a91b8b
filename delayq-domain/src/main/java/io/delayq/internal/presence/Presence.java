package io.delayq.internal.presence;

import static java.time.Duration.ofSeconds;

import io.delayq.internal.loop.Loops;
import io.delayq.internal.loop.StoreClock;
import io.delayq.internal.rules.IdGenerator;
import io.delayq.internal.text.Times;
import io.delayq.store.NamedValues;
import io.delayq.store.StoreException;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.Collections;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;

/**
 * Keeps this node's {@link Heartbeat} in a named value, and reads the others'. Nothing depends on
 * them.
 */
public final class Presence {
  private static final Logger LOG = System.getLogger(Presence.class.getName());
  private static final String PREFIX = "node/";
  private static final int POLLS_A_BEAT = 30;
  private static final int BEATS_MISSED = 3;
  private static final Duration SHORTEST_BEAT = ofSeconds(30);

  private final NamedValues store;
  private final StoreClock clock;
  private final Loops.Loop loop;
  private final String place;
  private final long revision;
  private final Duration interval;
  private volatile Heartbeat self;
  private boolean mayBeStored;

  public Presence(
      NamedValues store,
      Heartbeat self,
      Loops loops,
      StoreClock clock,
      IdGenerator ids,
      Duration pollInterval) {
    this.store = store;
    this.clock = clock;
    this.self = self;
    // Only this node writes there, so one revision does for all its writes.
    this.revision = ids.revision();
    this.place = PREFIX + HexFormat.of().toHexDigits(revision);
    this.interval =
        Loops.shorter(
            Collections.max(List.of(SHORTEST_BEAT, pollInterval.multipliedBy(POLLS_A_BEAT))),
            Loops.IDLE);
    this.loop = loops.add("presence", this::beat);
  }

  /** This node has started handlers. */
  public void runs(List<String> topics, boolean delivers) {
    self = self.running(topics, delivers);
    loop.wake();
  }

  /** The nodes that have spoken lately, and this one, by name. */
  public List<Heartbeat> list() {
    long now = clock.now();
    Stream<Heartbeat> others =
        store.values(PREFIX).entrySet().stream()
            .filter(each -> !each.getKey().equals(place))
            .flatMap(each -> Heartbeat.decode(each.getValue().bytes()).stream())
            .filter(node -> node.expiresAt() > now);
    return Stream.concat(Stream.of(self.at(now, now)), others)
        .sorted(Comparator.comparing(Heartbeat::name).thenComparing(Heartbeat::startedAt))
        .toList();
  }

  /** Takes this node off the list. Its loop must have stopped. */
  public void leave() {
    store.swap(place, valueNow(), null);
  }

  private Duration beat() {
    try {
      NamedValues.Value value = valueNow();
      if (!mayBeStored || !store.swap(place, value, value)) {
        mayBeStored = true;
        store.swap(place, null, value);
        forgetTheDead();
      }
    } catch (StoreException e) {
      LOG.log(Level.DEBUG, "This node may be missing from the list of nodes", e);
    }
    return interval;
  }

  /** Done by each node that joins, so the list cannot grow with crashes. */
  private void forgetTheDead() {
    long now = clock.now();
    store
        .values(PREFIX)
        .forEach(
            (name, value) -> {
              if (Heartbeat.decode(value.bytes())
                  .filter(node -> node.expiresAt() <= now)
                  .isPresent()) {
                store.swap(name, value, null);
              }
            });
  }

  private NamedValues.Value valueNow() {
    long now = clock.now();
    return new NamedValues.Value(
        revision,
        self.at(now, Times.saturatedAfter(now, interval.multipliedBy(BEATS_MISSED))).encode());
  }
}
