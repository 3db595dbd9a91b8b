package io.delayq.internal.query;

import io.delayq.internal.group.GroupEntry;
import io.delayq.internal.rules.Lanes;
import io.delayq.internal.rules.Parking;
import io.delayq.internal.text.Names;
import io.delayq.store.Browsing;
import io.delayq.store.Count;
import io.delayq.store.Matches;
import io.delayq.store.Outlook;
import io.delayq.store.Position;
import io.delayq.store.Range;
import io.delayq.store.Scan;
import io.delayq.store.Span;
import io.delayq.store.StoredJob;
import io.delayq.store.TopicLane;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Shows the parked jobs of a lane among its others, as if they had no group. */
public record ByDueTime(Browsing store, Predicate<String> mayHaveGroups) implements Browsing {
  public ByDueTime(Browsing store) {
    this(store, topic -> true);
  }

  /** Spares the store for the topics in which this look saw no entry. */
  public ByDueTime(Browsing store, Outlook outlook) {
    this(store, topic -> outlook.earliest().containsKey(GroupEntry.laneOf(topic)));
  }

  /** The look, with a time before the earliest for each lane whose parked jobs it may not show. */
  public Outlook widened(Outlook outlook) {
    Map<TopicLane, Long> earliest = new LinkedHashMap<>(outlook.earliest());
    earliest.replaceAll((lane, first) -> mayHoldParked(lane) ? Math.min(first, 0) : first);
    return new Outlook(outlook.now(), earliest);
  }

  private boolean mayHoldParked(TopicLane lane) {
    return Lanes.isWaiting(lane.lane())
        && !Names.isReserved(lane.topic())
        && mayHaveGroups.test(lane.topic());
  }

  @Override
  public Position firstPlace() {
    return store.firstPlace();
  }

  @Override
  public List<StoredJob> scan(Range range, int limit) {
    return scanAll(List.of(new Scan(range, limit))).get(0);
  }

  @Override
  public List<List<StoredJob>> scanAll(List<Scan> scans) {
    List<Scan> asked = new ArrayList<>(scans);
    scans.forEach(
        scan -> parked(scan.range()).ifPresent(range -> asked.add(new Scan(range, scan.limit()))));
    List<List<StoredJob>> found = store.scanAll(asked);
    Iterator<List<StoredJob>> parked = found.listIterator(scans.size());
    List<List<StoredJob>> merged = new ArrayList<>();
    for (Scan scan : scans) {
      List<StoredJob> more = parked(scan.range()).isPresent() ? parked.next() : List.of();
      merged.add(
          Stream.concat(found.get(merged.size()).stream(), more.stream().map(Parking::unparked))
              .sorted(Comparator.comparing(StoredJob::position, scan.range().order()))
              .limit(scan.limit())
              .toList());
    }
    return merged;
  }

  private Optional<Range> parked(Range range) {
    return mayHoldParked(range.lane()) && range.before().compareTo(Position.START) > 0
        ? Optional.of(
            new Range(
                range.lane(),
                shifted(Collections.max(List.of(range.after(), Position.START)), Parking.OFFSET),
                shifted(range.before(), Parking.OFFSET),
                range.descending()))
        : Optional.empty();
  }

  private static Position shifted(Position place, long by) {
    return new Position(place.sortAt() + by, place.id());
  }

  @Override
  public int count(TopicLane lane, long from, long to, int cap) {
    return countAll(List.of(new Span(lane, from, to, cap))).get(0).jobs();
  }

  @Override
  public List<Count> countAll(List<Span> spans) {
    // Parked jobs come first, since they go on to the other lanes.
    List<Span> asked = new ArrayList<>();
    spans.stream()
        .filter(span -> mayHoldParked(span.lane()))
        .map(
            span ->
                new Span(
                    span.lane(),
                    Math.max(0, span.from()) + Parking.OFFSET,
                    span.to() + Parking.OFFSET,
                    span.cap(),
                    span.sample()))
        .forEach(asked::add);
    int ofParked = asked.size();
    asked.addAll(spans);
    List<Count> found = store.countAll(asked);
    Iterator<Count> parked = found.iterator();
    List<Count> sums = new ArrayList<>();
    for (Span span : spans) {
      Count own = found.get(ofParked + sums.size());
      sums.add(mayHoldParked(span.lane()) ? sum(own, parked.next(), span.cap()) : own);
    }
    return sums;
  }

  private static Count sum(Count one, Count other, int cap) {
    return new Count(
        Math.min(cap, one.jobs() + other.jobs()),
        LongStream.concat(one.earliest().stream(), other.earliest().stream())
            .map(Parking::timeOf)
            .min(),
        one.sampled() + other.sampled(),
        one.attempted() + other.attempted());
  }

  @Override
  public Matches search(Range range, String idPrefix, int enough) {
    Matches own = store.search(range, idPrefix, enough);
    Matches parked =
        parked(range).map(beyond -> store.search(beyond, idPrefix, enough)).orElse(null);
    if (parked == null) {
      return own;
    }
    UnaryOperator<Position> back = place -> shifted(place, -Parking.OFFSET);
    Optional<Position> stop =
        Stream.concat(own.stoppedAt().stream(), parked.stoppedAt().map(back).stream())
            .min(range.order());
    return new Matches(
        Stream.concat(own.found().stream(), parked.found().stream().map(back))
            .filter(place -> stop.map(end -> range.order().compare(place, end) <= 0).orElse(true))
            .sorted(range.order())
            .toList(),
        stop);
  }
}
