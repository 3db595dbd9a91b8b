package io.delayq.internal.transfer;

import static java.util.Objects.requireNonNull;

import io.delayq.internal.codec.Envelope;
import io.delayq.internal.codec.FieldWriter;
import io.delayq.internal.codec.Links;
import io.delayq.internal.group.Change;
import io.delayq.internal.group.GroupIndex;
import io.delayq.internal.group.GroupSettingsRows;
import io.delayq.internal.group.Tickets;
import io.delayq.internal.loop.Retrier;
import io.delayq.internal.loop.RetryLimits;
import io.delayq.internal.reserved.Intents;
import io.delayq.internal.rules.Batch;
import io.delayq.internal.rules.Debt;
import io.delayq.internal.rules.Following;
import io.delayq.internal.rules.IdGenerator;
import io.delayq.internal.rules.JobView;
import io.delayq.internal.rules.Lanes;
import io.delayq.internal.rules.Parking;
import io.delayq.internal.rules.PortableRow;
import io.delayq.internal.settings.Beacon;
import io.delayq.internal.settings.TopicSettingsStore;
import io.delayq.internal.signing.KeyRing;
import io.delayq.internal.text.Names;
import io.delayq.internal.transfer.Entry.Kind;
import io.delayq.store.Bytes;
import io.delayq.store.JobKey;
import io.delayq.store.NamedValues;
import io.delayq.store.Status;
import io.delayq.store.Store;
import io.delayq.store.StoredJob;
import java.security.SecureRandom;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Puts entries into a store, in order and in batches. It overwrites nothing, so it can be run
 * again: what it stored before may have run since.
 */
public final class Importer {
  private static final int MAX_BATCH = 1000;
  private static final long MAX_BATCH_BYTES = 4L << 20;

  private final Store store;
  private final Retrier retrier = new Retrier(RetryLimits.FOR_TRANSFERS);
  private final IdGenerator ids = new IdGenerator(new SecureRandom());
  private final Tally tally = new Tally();
  private final Intents intents;
  private final GroupIndex index;
  private final Map<String, Boolean> ordered = new HashMap<>();
  private final Map<JobKey, Entry> batch = new LinkedHashMap<>();
  private long batchBytes;
  private boolean settingsAreNews;
  private boolean batchIsOfGroups;
  private long now;

  public Importer(Store store) {
    this.store = store;
    TopicSettingsStore settings = new TopicSettingsStore(store, retrier, ids);
    this.intents = new Intents(store, () -> now, ids, null);
    this.index =
        new GroupIndex(
            new Tickets(store, (lane, sortAt) -> {}, () -> now, ids),
            intents,
            topic ->
                ordered.computeIfAbsent(topic, name -> settings.read(name).groups().isOrdered()));
  }

  /** It may hold the entry back until {@link #flush}. */
  public void add(Entry entry) {
    if (entry instanceof Entry.Value value) {
      write(value);
      return;
    }
    StoredJob row = rowOf(entry);
    // A group's pause must be there before its jobs, so the two share no batch.
    if (batch.size() == MAX_BATCH
        || batchBytes >= MAX_BATCH_BYTES
        || batch.containsKey(row.key())
        || (entry.kind() == Kind.GROUP) != batchIsOfGroups) {
      flush();
    }
    batch.put(row.key(), entry);
    batchBytes += row.size();
    batchIsOfGroups = entry.kind() == Kind.GROUP;
  }

  public void flush() {
    if (settingsAreNews) {
      // Before any job, so that a node which runs on this store does not start a paused one.
      new TopicSettingsStore(store, retrier, ids).announce();
      settingsAreNews = false;
    }
    if (!batch.isEmpty()) {
      writeBatch();
      if (batch.values().stream().anyMatch(entry -> entry.kind() == Kind.TOKEN)) {
        retrier.untilTrue(() -> Beacon.TOKENS.move(store, ids));
      }
      batch.clear();
      batchBytes = 0;
    }
  }

  /** Of the entries that have been written. */
  public Tally tally() {
    return tally;
  }

  private void write(Entry.Value entry) {
    Map<String, Bytes> values =
        entry.kind() == Kind.TOPIC
            ? TopicSettingsStore.valuesFor(entry.name(), entry.bytes())
            : Map.of(KeyRing.PREFIX + entry.name(), entry.bytes());
    boolean moved = false;
    boolean same = true;
    for (Map.Entry<String, Bytes> value : values.entrySet()) {
      String name = value.getKey();
      NamedValues.Value own = new NamedValues.Value(ids.revision(), value.getValue());
      NamedValues.Value found =
          retrier.untilAnswered(
              () -> store.swap(name, null, own) ? Optional.of(own) : store.value(name));
      moved |= found.equals(own);
      same = found.bytes().equals(own.bytes());
      if (!same) {
        break;
      }
    }
    if (moved && same) {
      tally.noteMoved(entry);
    } else {
      tally.notePresent(entry, same);
    }
    settingsAreNews |= entry.kind() == Kind.TOPIC;
    ordered.remove(entry.name());
  }

  /** A key that is neither inserted nor found is locked, or was erased just then: it goes again. */
  private void writeBatch() {
    long revision = ids.revision();
    Map<JobKey, Entry> left = new LinkedHashMap<>(batch);
    retrier.untilTrue(
        () -> {
          List<StoredJob> jobs =
              left.values().stream()
                  .map(Importer::rowOf)
                  .map(row -> row.with(row.status().revised(revision)))
                  .toList();
          List<Change> changes =
              jobs.stream()
                  .filter(row -> Parking.isParked(row.status().sortAt()))
                  .flatMap(row -> Change.of(null, JobView.of(row, 0)).stream())
                  .toList();
          List<FieldWriter> debts = debtsOf(jobs);
          now = changes.isEmpty() && debts.isEmpty() ? now : store.now();
          if (!debts.isEmpty()) {
            intents.declare(Debt.LANE, debts, false);
          }
          index
              .write(changes, () -> store.insert(jobs))
              .forEach(key -> tally.noteMoved(requireNonNull(left.remove(key))));
          if (!left.isEmpty()) {
            store
                .findWithoutBodies(Set.copyOf(left.keySet()))
                .forEach(
                    (key, found) -> {
                      noteTaken(requireNonNull(left.get(key)), found, revision);
                      left.remove(key);
                    });
          }
          return left.isEmpty();
        });
  }

  /** A node on the store makes the followers that are still owed, and counts what nobody has. */
  private List<FieldWriter> debtsOf(List<StoredJob> rows) {
    Map<JobKey, JobView> jobs = new LinkedHashMap<>();
    rows.stream()
        .filter(row -> !Names.isReserved(row.key().topic()))
        .filter(row -> row.status().lane().isFinished() || !Envelope.isPlain(row.envelope()))
        .forEach(row -> jobs.put(row.key(), JobView.of(row, 0)));
    List<JobKey> keys =
        jobs.values().stream().flatMap(job -> followerOf(job).stream()).distinct().toList();
    Map<JobKey, JobView> followers = new HashMap<>(jobs);
    if (!keys.isEmpty()) {
      store
          .findWithoutBodies(keys)
          .forEach((key, row) -> followers.put(key, JobView.withoutBody(row, 0)));
    }
    return jobs.values().stream()
        .filter(
            job ->
                Following.isOwedBy(job)
                    || followerOf(job)
                        .map(followers::get)
                        .filter(follower -> Batch.miscounts(follower, job))
                        .isPresent())
        .map(job -> Debt.of(job, job.status().lane()).encode())
        .toList();
  }

  private static Optional<JobKey> followerOf(JobView job) {
    return Optional.ofNullable(job.envelope().links().member()).map(Links.Member::follower);
  }

  private static StoredJob rowOf(Entry entry) {
    if (entry instanceof Entry.OfGroup settings) {
      return GroupSettingsRows.rowOf(settings.group(), settings.bytes(), 0);
    }
    StoredJob row = ((Entry.Row) entry).job();
    Status status = row.status();
    return entry.kind() == Kind.JOB && Lanes.isWaiting(status.lane())
        ? row.with(status.at(Parking.placeOf(JobView.of(row, 0).envelope(), status.sortAt())))
        : row;
  }

  /** A job's body changes only with its incarnation, which is in its envelope. */
  private boolean hasTheSameBody(Entry.Row row) {
    return row.kind() == Kind.JOB
        || store.find(Set.of(row.job().key())).values().stream()
            .allMatch(found -> found.body().equals(row.job().body()));
  }

  private void noteTaken(Entry entry, StoredJob found, long ownRevision) {
    if (found.status().revision() == ownRevision) {
      tally.noteMoved(entry);
    } else if (entry instanceof Entry.Row row) {
      tally.notePresent(
          row, asExported(found).equals(row.job().withoutBody()) && hasTheSameBody(row));
    } else {
      tally.notePresent(entry, found.status().progress().equals(rowOf(entry).status().progress()));
    }
  }

  /** A running job is left so, since it has moved on from whatever was exported. */
  private static StoredJob asExported(StoredJob found) {
    Entry.Row row = new Entry.Row(found);
    return row.kind() == Kind.JOB && !found.status().lane().isLeased()
        ? PortableRow.of(row.job(), 0)
        : row.job();
  }
}
