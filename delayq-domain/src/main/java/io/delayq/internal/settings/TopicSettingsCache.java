package io.delayq.internal.settings;

import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;

import io.delayq.internal.loop.Loops;
import io.delayq.internal.loop.Moment;
import io.delayq.internal.text.Times;
import io.delayq.store.Outlook;
import io.delayq.topic.TopicSettings;
import java.time.Duration;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;

/** This node's copy of every topic's settings, which each look at the store keeps current. */
public final class TopicSettingsCache {
  /** How long after it was due a look may take before the node is out of touch. */
  public static final Duration SLOWEST_LOOK = ofSeconds(5);

  // In case a node died between a change and the beacon.
  private static final Duration LONGEST_TRUST = ofMinutes(1);

  private final TopicSettingsStore stored;
  private final Loops loops;
  private final Duration pollInterval;
  private volatile Map<String, TopicSettings> settings;
  private volatile long confirmedAt;
  private volatile Moment lookedAt;
  private long beaconSeen;
  private Moment loadedAt;

  public TopicSettingsCache(TopicSettingsStore stored, Loops loops, Duration pollInterval) {
    this.stored = stored;
    this.loops = loops;
    this.pollInterval = pollInterval;
    this.settings = stored.readAll();
    this.loadedAt = loops.now();
    this.lookedAt = loadedAt;
  }

  public TopicSettings of(String topic) {
    return settings.getOrDefault(topic, TopicSettings.defaults());
  }

  public boolean isLimited(String topic) {
    return of(topic).concurrency().isPresent() || of(topic).rate().isPresent();
  }

  /** Until when this copy may be relied on. A node that is out of touch may miss a pause. */
  public long validUntil() {
    Duration trust = pollInterval.plus(SLOWEST_LOOK);
    // By this node's clock too, since the store's may have been set back.
    return Times.saturatedAfter(loops.now().isAfter(lookedAt.plus(trust)) ? 0 : confirmedAt, trust);
  }

  public synchronized void refresh(Outlook outlook) {
    long beacon = Beacon.SETTINGS.placeIn(outlook);
    if (beacon != beaconSeen || loops.now().isAfter(loadedAt.plus(LONGEST_TRUST))) {
      reload();
      beaconSeen = beacon;
    }
    confirmedAt = outlook.now();
    lookedAt = loops.now();
  }

  /** Takes up this node's own change at once. */
  public synchronized void reload(String topic) {
    TopicSettings changed = stored.read(topic);
    Map<String, TopicSettings> next = new HashMap<>(settings);
    next.put(topic, changed);
    settings = Collections.unmodifiableMap(next);
  }

  /** Reads all settings from the store, and returns them. */
  public synchronized Map<String, TopicSettings> reload() {
    settings = stored.readAll();
    loadedAt = loops.now();
    return settings;
  }
}
