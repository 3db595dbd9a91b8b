package io.delayq.store.redis;

import io.delayq.store.Browsing;
import io.delayq.store.Claim;
import io.delayq.store.Claimed;
import io.delayq.store.Count;
import io.delayq.store.JobKey;
import io.delayq.store.Matches;
import io.delayq.store.Position;
import io.delayq.store.Range;
import io.delayq.store.Scan;
import io.delayq.store.Span;
import io.delayq.store.StoredJob;
import io.delayq.store.TopicLane;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Scans and counts a lane across its buckets. */
record LaneReads(Pipeline pipeline, Keys keys, JobHashes jobs) implements Browsing {
  @Override
  public List<StoredJob> scan(Range range, int limit) {
    return scanAll(List.of(new Scan(range, limit))).get(0);
  }

  @Override
  public List<List<StoredJob>> scanAll(List<Scan> scans) {
    List<List<StoredJob>> answers = new ArrayList<>();
    GroupScans ofGroups = new GroupScans(keys);
    List<Unfinished> left = new ArrayList<>();
    for (Scan scan : scans) {
      List<StoredJob> found = new ArrayList<>();
      answers.add(found);
      if (scan.limit() > 0 && !ofGroups.add(scan, found::addAll)) {
        left.add(new Unfinished(scan.range(), scan.limit(), found));
      }
    }
    ofGroups.run(pipeline);
    while (!left.isEmpty()) {
      left = readOn(left);
    }
    return answers;
  }

  /** What is left of a scan across the buckets, and its answer so far. */
  private record Unfinished(Range range, int wanted, List<StoredJob> found) {}

  private List<Unfinished> readOn(List<Unfinished> scans) {
    List<Peek> peeks =
        scans.stream()
            .map(scan -> new Peek(keys, scan.range, scan.wanted, Peek.Sizes.NONE))
            .toList();
    pipeline.run(peeks.stream().flatMap(peek -> peek.calls().stream()).toList());
    List<List<Position>> seen = new ArrayList<>();
    Set<JobKey> wanted = new HashSet<>();
    for (Unfinished scan : scans) {
      Peek peek = peeks.get(seen.size());
      List<Position> places =
          peek.entries().stream()
              .filter(peek::isInRange)
              .map(Peek.Entry::position)
              .limit(scan.wanted)
              .toList();
      places.forEach(place -> wanted.add(new JobKey(scan.range.lane().topic(), place.id())));
      seen.add(places);
    }
    Map<JobKey, StoredJob> present = jobs.find(wanted, false);
    List<Unfinished> left = new ArrayList<>();
    for (int n = 0; n < scans.size(); n++) {
      Unfinished scan = scans.get(n);
      List<Position> places = seen.get(n);
      List<StoredJob> still = stillAt(scan.range.lane(), places, present);
      scan.found.addAll(still);
      boolean sawAll = places.isEmpty() || (places.size() < scan.wanted && peeks.get(n).isAll());
      if (!sawAll && still.size() < scan.wanted) {
        left.add(
            new Unfinished(
                scan.range.beyond(places.get(places.size() - 1)),
                scan.wanted - still.size(),
                scan.found));
      }
    }
    return left;
  }

  private static List<StoredJob> stillAt(
      TopicLane lane, List<Position> places, Map<JobKey, StoredJob> present) {
    List<StoredJob> still = new ArrayList<>();
    for (Position place : places) {
      StoredJob job = present.get(new JobKey(lane.topic(), place.id()));
      if (job != null && job.lane().equals(lane) && job.position().equals(place)) {
        still.add(job);
      }
    }
    return still;
  }

  @Override
  public Matches search(Range range, String idPrefix, int enough) {
    return new Search(keys, range, idPrefix, enough).run(pipeline);
  }

  @Override
  public int count(TopicLane lane, long from, long to, int cap) {
    return countAll(List.of(new Span(lane, from, to, cap))).get(0).jobs();
  }

  @Override
  public List<Count> countAll(List<Span> spans) {
    return new Counting(keys, spans).run(pipeline);
  }

  /** The jobs that a claim has leased, whole, on whichever masters it reached. */
  List<StoredJob> leasedBy(Claim claim) {
    Range leased = new Range(claim.leasedLane(), Position.START, Position.END, false);
    List<JobKey> ours = new ArrayList<>();
    for (List<StoredJob> page = scan(leased, Batch.MAX_JOBS); !page.isEmpty(); ) {
      page.stream()
          .filter(job -> job.status().revision() == claim.token())
          .forEach(job -> ours.add(job.key()));
      page = scan(leased.beyond(page.get(page.size() - 1).position()), Batch.MAX_JOBS);
    }
    return jobs.find(ours, true).values().stream()
        .filter(job -> job.status().revision() == claim.token())
        .sorted(Claimed.DUE_ORDER)
        .toList();
  }
}
