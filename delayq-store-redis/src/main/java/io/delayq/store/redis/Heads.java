package io.delayq.store.redis;

import static java.util.Objects.requireNonNull;

import io.delayq.store.Lane;
import io.delayq.store.Outlook;
import io.delayq.store.TopicLane;
import java.util.Collection;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import redis.clients.jedis.Protocol.Command;

/**
 * Where each lane begins. The scripts keep that in one hash for each bucket, and change the
 * bucket's stamp with it, so a look reads the stamps and then only the hashes that have changed.
 */
final class Heads {
  private final Pipeline pipeline;
  private final RedisClock clock;
  private final Layout layout;
  private final List<List<Keys.Bucket>> readTogether;
  private final Map<Keys.Bucket, Reading> readings = new ConcurrentHashMap<>();

  /** The lanes are at least as new as the stamp. */
  private record Reading(String stamp, Map<TopicLane, Long> lanes) {}

  Heads(Pipeline pipeline, Keys keys, RedisClock clock, Layout layout, boolean cluster) {
    this.pipeline = pipeline;
    this.clock = clock;
    this.layout = layout;
    // A cluster refuses one command for keys in several slots.
    this.readTogether =
        cluster ? keys.buckets().stream().map(List::of).toList() : List.of(keys.buckets());
  }

  Outlook look() {
    List<Call> reads = readTogether.stream().map(Heads::readStamps).toList();
    long now = clock.nowBeside(reads);
    Iterator<Reply> stamps =
        reads.stream().flatMap(read -> read.reply().items().stream()).iterator();

    Map<TopicLane, Long> earliest = new HashMap<>();
    Map<Keys.Bucket, String> changed = new HashMap<>();
    for (Keys.Bucket bucket : readTogether.stream().flatMap(List::stream).toList()) {
      String stamp = stamps.next().text();
      Reading last = readings.get(bucket);
      if (last != null && last.stamp.equals(stamp)) {
        merge(last, earliest);
      } else {
        changed.put(bucket, stamp);
      }
    }
    // Stamps that are there and unchanged show that the server has lost nothing.
    if (!changed.isEmpty() || readings.values().stream().allMatch(last -> last.stamp.isEmpty())) {
      readAgain(changed).forEach(reading -> merge(reading, earliest));
    }
    return new Outlook(now, earliest);
  }

  private static Call readStamps(List<Keys.Bucket> buckets) {
    Call read = Call.on(buckets.get(0).stamp(), Command.MGET);
    buckets.stream().skip(1).forEach(bucket -> read.with(bucket.stamp()));
    return read;
  }

  private Collection<Reading> readAgain(Map<Keys.Bucket, String> stamps) {
    Map<Keys.Bucket, Call> reads = new HashMap<>();
    stamps.keySet().forEach(bucket -> reads.put(bucket, Call.on(bucket.heads(), Command.HGETALL)));
    Call buckets = layout.read();
    pipeline.run(Stream.concat(reads.values().stream(), Stream.of(buckets)).toList());
    layout.confirm(buckets.reply());
    Map<Keys.Bucket, Reading> fresh = new HashMap<>();
    stamps.forEach(
        (bucket, stamp) ->
            fresh.put(
                bucket, new Reading(stamp, lanes(requireNonNull(reads.get(bucket)).reply()))));
    readings.putAll(fresh);
    return fresh.values();
  }

  /** Passes over lanes that only a later release knows. */
  private static Map<TopicLane, Long> lanes(Reply hash) {
    Map<TopicLane, Long> lanes = new HashMap<>();
    hash.forEachField(
        (name, sortAt) -> {
          int slash = name.lastIndexOf('/');
          long time = sortAt.score();
          Lane.ofCode(Integer.parseInt(name.substring(slash + 1)))
              .ifPresent(lane -> lanes.put(new TopicLane(name.substring(0, slash), lane), time));
        });
    return lanes;
  }

  private static void merge(Reading reading, Map<TopicLane, Long> earliest) {
    reading.lanes.forEach((lane, sortAt) -> earliest.merge(lane, sortAt, Math::min));
  }
}
