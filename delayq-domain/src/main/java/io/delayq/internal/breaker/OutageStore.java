package io.delayq.internal.breaker;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.delayq.internal.loop.Retrier;
import io.delayq.internal.rules.IdGenerator;
import io.delayq.internal.rules.TopicHost;
import io.delayq.internal.settings.Beacon;
import io.delayq.internal.settings.TopicSettingsStore;
import io.delayq.store.NamedValues;
import io.delayq.store.Store;
import io.delayq.topic.DownHost;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;

/** The outages that all nodes share, as a named value each. */
public record OutageStore(
    Store store, TopicSettingsStore settings, Retrier retrier, IdGenerator ids) {
  public static final String PREFIX = "host/";

  /** What has happened to an outage on this node. */
  enum Event {
    BEGAN,
    PROBED,
    ENDED
  }

  record Change(Event event, Outage outage) {}

  /** The hosts that are down, by topic and name, for the topics that still have a breaker. */
  public List<DownHost> list() {
    Map<String, Boolean> hasBreaker = new HashMap<>();
    return readAll().stream()
        .map(Outage::shown)
        .filter(
            host ->
                hasBreaker.computeIfAbsent(
                    host.topic(), topic -> settings.read(topic).breaker().isPresent()))
        .sorted(Comparator.comparing(DownHost::topic).thenComparing(DownHost::host))
        .toList();
  }

  public Optional<Outage> find(TopicHost host) {
    return store.value(nameOf(host)).flatMap(value -> Outage.decode(value.bytes()));
  }

  List<Outage> readAll() {
    return store.values(PREFIX).values().stream()
        .flatMap(value -> Outage.decode(value.bytes()).stream())
        .toList();
  }

  /** Stores up to 500 changes, of different outages. Other nodes hear of all but probes. */
  void write(Collection<Change> changes) {
    Map<String, Change> open = new LinkedHashMap<>();
    changes.forEach(change -> open.put(nameOf(change.outage.at()), change));
    retrier.untilTrue(() -> swap(open));
    if (changes.stream().anyMatch(change -> change.event != Event.PROBED)) {
      retrier.untilTrue(() -> Beacon.HOSTS.move(store, ids));
    }
  }

  /** Takes out the changes that are made, or needless. Says whether all are. */
  private boolean swap(Map<String, Change> open) {
    Map<String, NamedValues.Value> stored = store.valuesOf(open.keySet());
    // A probe that failed must not bring back an outage that another node has seen end.
    open.entrySet()
        .removeIf(
            each -> each.getValue().event != Event.BEGAN && !stored.containsKey(each.getKey()));
    List<NamedValues.Swap> swaps = new ArrayList<>();
    open.forEach(
        (name, change) ->
            swaps.add(
                new NamedValues.Swap(
                    name,
                    stored.get(name),
                    change.event == Event.ENDED
                        ? null
                        : new NamedValues.Value(ids.revision(), change.outage.encode()))));
    open.keySet().removeAll(swaps.isEmpty() ? Set.of() : store.swapAll(swaps));
    return open.isEmpty();
  }

  /** A host's name can be longer than a value's. */
  private static String nameOf(TopicHost host) {
    return PREFIX + host.topic() + "/" + UUID.nameUUIDFromBytes(host.host().getBytes(UTF_8));
  }
}
