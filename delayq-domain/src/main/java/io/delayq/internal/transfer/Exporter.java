package io.delayq.internal.transfer;

import static java.util.Objects.requireNonNull;

import io.delayq.internal.audit.AuditRow;
import io.delayq.internal.debounce.Rerun;
import io.delayq.internal.group.GroupId;
import io.delayq.internal.group.GroupSettingsRows;
import io.delayq.internal.loop.Retrier;
import io.delayq.internal.loop.RetryLimits;
import io.delayq.internal.query.ByDueTime;
import io.delayq.internal.rules.Batch;
import io.delayq.internal.rules.Debt;
import io.delayq.internal.rules.JobView;
import io.delayq.internal.rules.Lanes;
import io.delayq.internal.rules.Parking;
import io.delayq.internal.rules.PortableRow;
import io.delayq.internal.rules.ScheduledJobs;
import io.delayq.internal.settings.TopicSettingsStore;
import io.delayq.internal.signing.KeyRing;
import io.delayq.internal.text.Names;
import io.delayq.internal.text.Times;
import io.delayq.internal.token.TokenRow;
import io.delayq.internal.transfer.Entry.Kind;
import io.delayq.job.Body;
import io.delayq.store.Browsing;
import io.delayq.store.JobKey;
import io.delayq.store.Outlook;
import io.delayq.store.Position;
import io.delayq.store.Range;
import io.delayq.store.Store;
import io.delayq.store.StoreException;
import io.delayq.store.StoredJob;
import io.delayq.store.TopicLane;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;

/** Reads all that a store holds, a little at a time, and changes nothing. */
public final class Exporter {
  private static final int PAGE = 500;
  private static final int MOST_COUNTED = 1_000_000;

  /** What a reading has found of its source. Unless that is at rest, a job may have been missed. */
  public enum Source {
    AT_REST,
    CHANGED,
    /** Nothing was seen to change, but an intent is left that only a node can finish. */
    HALF_WRITTEN
  }

  /** Enough of a lane to show nearly any change to it. */
  private record Outline(int jobs, List<Position> ends) {}

  private final Store store;
  private final Browsing lanes;
  private final long maxHeldBytes;
  private final Retrier retrier = new Retrier(RetryLimits.FOR_TRANSFERS);

  public Exporter(Store store, long maxHeldBytes) {
    this.store = store;
    this.lanes = new ByDueTime(store);
    this.maxHeldBytes = maxHeldBytes;
  }

  /**
   * Hands over settings and keys first, so that they govern the jobs, and schedules last, so that
   * they find the jobs that they have made.
   */
  public Source forEach(Consumer<Entry> taker) {
    Outlook before = retried(store::look);
    Map<TopicLane, Outline> outlines = outlines(before);
    retried(() -> TopicSettingsStore.readAllBytes(store))
        .forEach((name, bytes) -> taker.accept(new Entry.Value(Kind.TOPIC, name, bytes)));
    before.earliest().keySet().stream()
        .filter(GroupSettingsRows::isLane)
        .sorted(Comparator.comparing(TopicLane::topic))
        .forEach(
            lane ->
                read(
                    whole(lane, false),
                    row -> 0,
                    row ->
                        taker.accept(
                            new Entry.OfGroup(GroupId.ownerOf(row), row.status().progress()))));
    new TreeMap<>(retried(() -> store.values(KeyRing.PREFIX)))
        .forEach(
            (name, value) ->
                taker.accept(
                    new Entry.Value(
                        Kind.KEY, name.substring(KeyRing.PREFIX.length()), value.bytes())));
    Stream.of(TokenRow.LANE, AuditRow.LANE)
        .filter(before.earliest()::containsKey)
        .forEach(
            lane -> read(whole(lane, false), row -> 0, row -> taker.accept(new Entry.Row(row))));
    // In the order in which jobs move through them, so that a moving one is seen twice, not never.
    Comparator<TopicLane> order =
        Comparator.comparing(TopicLane::topic)
            .thenComparing(lane -> lane.lane().isFinished())
            .thenComparing(lane -> lane.lane().isLeased())
            .thenComparing(TopicLane::lane);
    List<TopicLane> ofJobs =
        before.earliest().keySet().stream()
            .filter(lane -> !Names.isReserved(lane.topic()))
            .sorted(order)
            .toList();
    Map<JobKey, List<Debt>> goneFromBatches = new HashMap<>();
    Set<JobKey> laterReruns = new LinkedHashSet<>();
    Set<JobKey> superseded = readReruns(before, taker, goneFromBatches, laterReruns);
    Consumer<StoredJob> jobTaker =
        job -> {
          if (Parking.isParked(job.status().sortAt())) {
            requireKeyOf(job);
          }
          if (!superseded.contains(job.key())) {
            StoredJob counted = job;
            for (Debt gone : goneFromBatches.getOrDefault(job.key(), List.of())) {
              counted = Batch.without(JobView.of(counted, before.now()), gone).stored();
            }
            taker.accept(new Entry.Row(PortableRow.of(counted, before.now())));
          }
        };
    // A batch's follower waits at the end of time, and must be there before its jobs can run.
    Position last = Position.before(Times.LAST);
    ofJobs.stream()
        .filter(lane -> Lanes.isWaiting(lane.lane()))
        .forEach(
            lane ->
                read(new Range(lane, last, Position.END, false), Exporter::bodyBound, jobTaker));
    for (TopicLane lane : ofJobs) {
      Range all = whole(lane, false);
      read(Lanes.isWaiting(lane.lane()) ? all.shortOf(last) : all, Exporter::bodyBound, jobTaker);
    }
    // After their jobs, or a node on the target would give them those jobs' places.
    laterReruns.forEach(key -> readWhole(List.of(key), row -> taker.accept(new Entry.Row(row))));
    read(
        whole(ScheduledJobs.SCHEDULES, false),
        schedule -> Body.MAX_BYTES,
        schedule -> taker.accept(new Entry.Row(schedule)));
    if (!outlines(retried(store::look)).equals(outlines)) {
      return Source.CHANGED;
    }
    return before.earliest().containsKey(Debt.LANE) ? Source.HALF_WRITTEN : Source.AT_REST;
  }

  /**
   * Other rows can be moved as they are encrypted. These need their group or their id to be read.
   */
  private static void requireKeyOf(StoredJob row) {
    JobView job = JobView.withoutBody(row, 0);
    if (job.lacksItsKey()) {
      throw new StoreException(
          "a grouped or debounced job cannot be moved without its key: "
              + job.whyUnreadable().orElseThrow());
    }
  }

  private static int bodyBound(StoredJob job) {
    return JobView.of(job, 0).envelope().bodyBound();
  }

  /**
   * Hands over each debounced run that waits behind a running job in that job's stead, as it would
   * take the place of a job whose attempt is given back. Returns their keys.
   *
   * @param goneFromBatches gets the batches' jobs that so lose their places, by their followers
   * @param later gets the keys of the reruns that wait for a job's finish, and so move as they are
   */
  private Set<JobKey> readReruns(
      Outlook outlook,
      Consumer<Entry> taker,
      Map<JobKey, List<Debt>> goneFromBatches,
      Set<JobKey> later) {
    Set<JobKey> keys = new HashSet<>();
    if (outlook.earliest().containsKey(Rerun.LANE)) {
      read(
          whole(Rerun.LANE, false),
          row -> Body.MAX_BYTES,
          row -> {
            requireKeyOf(row);
            Rerun rerun = Rerun.read(row, outlook.now());
            JobKey key = rerun.job().key();
            StoredJob current = retried(() -> store.findWithoutBodies(List.of(key))).get(key);
            JobView job = current == null ? null : JobView.withoutBody(current, 0);
            if (job != null && rerun.waitsForTheFinishOf(job)) {
              later.add(row.key());
            } else if (!rerun.isSpentBy(job) && keys.add(key)) {
              taker.accept(new Entry.Row(PortableRow.of(rerun.job().stored(), outlook.now())));
              Optional.ofNullable(job)
                  .flatMap(Debt::afterRemoving)
                  .ifPresent(
                      gone ->
                          goneFromBatches
                              .computeIfAbsent(
                                  requireNonNull(gone.member()).follower(),
                                  follower -> new ArrayList<>())
                              .add(gone));
            }
          });
    }
    return keys;
  }

  /** Leases are renewed, which moves their jobs and changes nothing that is read. */
  private Map<TopicLane, Outline> outlines(Outlook outlook) {
    Map<TopicLane, Outline> outlines = new HashMap<>();
    for (TopicLane lane : outlook.earliest().keySet()) {

      List<Position> ends =
          lane.lane().isLeased()
              ? List.of()
              : Stream.of(false, true)
                  .map(descending -> whole(lane, descending))
                  .flatMap(range -> retried(() -> lanes.scan(range, 1)).stream())
                  .map(StoredJob::position)
                  .toList();
      outlines.put(
          lane,
          new Outline(
              retried(
                  () -> lanes.count(lane, store.firstPlace().sortAt(), Times.LAST, MOST_COUNTED)),
              ends));
    }
    return outlines;
  }

  private void read(Range part, ToIntFunction<StoredJob> bodyBound, Consumer<StoredJob> taker) {
    for (Range range = part; ; ) {
      Range left = range;
      List<StoredJob> page = retried(() -> lanes.scan(left, PAGE));
      List<JobKey> keys = new ArrayList<>();
      long bytes = 0;
      for (StoredJob job : page) {
        keys.add(job.key());
        bytes += bodyBound.applyAsInt(job);
        if (bytes >= maxHeldBytes) {
          readWhole(keys, taker);
          keys.clear();
          bytes = 0;
        }
      }
      readWhole(keys, taker);
      if (page.size() < PAGE) {
        return;
      }
      range = range.beyond(page.get(PAGE - 1).position());
    }
  }

  private Range whole(TopicLane lane, boolean descending) {
    return new Range(lane, store.firstPlace(), Position.END, descending);
  }

  private void readWhole(List<JobKey> keys, Consumer<StoredJob> taker) {
    Map<JobKey, StoredJob> whole = keys.isEmpty() ? Map.of() : retried(() -> store.find(keys));
    keys.stream().map(whole::get).filter(Objects::nonNull).forEach(taker);
  }

  private <T> T retried(Supplier<T> read) {
    return retrier.untilAnswered(() -> Optional.of(read.get()));
  }
}
