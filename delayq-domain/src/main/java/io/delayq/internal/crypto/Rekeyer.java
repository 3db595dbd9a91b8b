package io.delayq.internal.crypto;

import static java.time.Duration.ofSeconds;

import io.delayq.internal.codec.Sealed;
import io.delayq.internal.loop.Retrier;
import io.delayq.internal.loop.RetryLimits;
import io.delayq.internal.rules.Erasure;
import io.delayq.internal.rules.JobView;
import io.delayq.internal.rules.Parking;
import io.delayq.internal.text.Names;
import io.delayq.job.Body;
import io.delayq.store.Bytes;
import io.delayq.store.JobKey;
import io.delayq.store.Lane;
import io.delayq.store.NamedValues;
import io.delayq.store.Position;
import io.delayq.store.Range;
import io.delayq.store.Replacement;
import io.delayq.store.Store;
import io.delayq.store.StoredJob;
import io.delayq.store.TopicLane;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.function.LongConsumer;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Rewrites with the first key what others, or none, wrote. Each row keeps its revision and is
 * written by compare-and-set, so nodes notice nothing and it can be stopped at any time.
 */
public final class Rekeyer {
  private static final int PAGE = 500;
  private static final long BATCH_BYTES = 4L << 20;
  private static final int MOST_PASSES = 30;
  private static final Duration PAUSE_FOR_RUNNING_JOBS = ofSeconds(1);

  /** A job that changes lanes just then can slip through one pass. */
  private static final int CLEAN_PASSES = 2;

  private final EncryptedStore sealed;
  private final Store raw;
  private final Retrier retrier = new Retrier(RetryLimits.FOR_TRANSFERS);
  private final LongConsumer progress;
  private final Set<String> missingKeys = new TreeSet<>();
  private long rewritten;
  private long busy;
  private long unreadable;

  /** What is left was seen in the last pass. */
  public record Result(long rewritten, long busy, long unreadable, Set<String> missingKeys) {}

  /**
   * @param progress hears how many it has rewritten so far
   */
  public Rekeyer(EncryptedStore sealed, LongConsumer progress) {
    this.sealed = sealed;
    this.raw = sealed.store;

    this.progress = progress;
  }

  public Result run() {
    long before = 0;
    for (int pass = 0, clean = 0; pass < MOST_PASSES && clean < CLEAN_PASSES; pass++) {
      if (busy > 0) {
        retrier.loops().await(new CompletableFuture<>(), PAUSE_FOR_RUNNING_JOBS);
      }
      before = rewritten;
      busy = 0;
      unreadable = 0;
      missingKeys.clear();
      Sealing.VALUES.forEach(prefix -> retried(() -> raw.values(prefix)).forEach(this::rewrite));
      retried(raw::look).earliest().keySet().stream()
          .map(TopicLane::topic)
          .filter(Sealing::covers)
          .distinct()
          .forEach(this::rewriteTopic);
      clean = rewritten == before && busy == 0 ? clean + 1 : 0;
    }
    // If even the last pass found work, some node still writes with another key, or with none.
    long unsettled = busy + rewritten - before;
    return new Result(rewritten, unsettled, unreadable, Collections.unmodifiableSet(missingKeys));
  }

  private void rewrite(String name, NamedValues.Value stored) {
    if (sealed.sealing.isStale(name, stored.bytes())) {
      NamedValues.Value plain = sealed.sealing.open(name, stored);
      if (isReadable(plain.bytes())) {
        count(1, retried(() -> sealed.swap(name, stored, plain)) ? 1 : 0);
      }
    }
  }

  /** In the order in which jobs move through its lanes. */
  private void rewriteTopic(String topic) {
    List<Range> lanes =
        Stream.of(Lane.values())
            .sorted(Comparator.comparing(Lane::isFinished).thenComparing(Lane::isLeased))
            .map(
                lane ->
                    new Range(
                        new TopicLane(topic, lane),
                        raw.firstPlace(),
                        Position.before(2 * Parking.OFFSET),
                        false))
            .toList();
    for (Range lane : lanes) {
      for (Range rest = lane; ; ) {
        Range range = rest;
        List<StoredJob> page = retried(() -> raw.scan(range, PAGE));
        rewritePage(
            page.stream().filter(sealed.sealing::isStale).map(sealed.sealing::open).toList());
        if (page.size() < PAGE) {
          break;
        }
        rest = range.beyond(page.get(PAGE - 1).position());
      }
    }
  }

  private void rewritePage(List<StoredJob> stale) {
    List<JobKey> batch = new ArrayList<>();
    long bytes = 0;
    for (StoredJob row : stale) {
      batch.add(row.key());
      bytes +=
          Names.isReserved(row.key().topic())
              ? Body.MAX_BYTES
              : JobView.withoutBody(row, 0).envelope().bodyBound();
      if (bytes >= BATCH_BYTES) {
        rewriteBatch(batch);
        batch.clear();
        bytes = 0;
      }
    }
    if (!batch.isEmpty()) {
      rewriteBatch(batch);
    }
  }

  private void rewriteBatch(List<JobKey> keys) {
    List<Replacement> writes = new ArrayList<>();
    for (StoredJob row : retried(() -> sealed.find(keys)).values()) {
      if (!isReadable(row.envelope()) || !isReadable(row.status().progress())) {
        continue;
      }
      // A renewal keeps the revision too, and would be undone.
      if (row.status().lane().isLeased()) {
        busy++;
      } else {
        StoredJob kept =
            row.status().lane() == Lane.DONE ? Erasure.applied(JobView.of(row, 0)) : row;
        writes.add(new Replacement(row.version(), kept));
      }
    }
    count(writes.size(), writes.isEmpty() ? 0 : retried(() -> sealed.replaceAll(writes)).size());
  }

  private boolean isReadable(Bytes opened) {
    if (Sealed.is(opened)) {
      missingKeys.add(Sealed.nameOf(Sealed.keyIdOf(opened)));
    }
    boolean readable = !Sealed.is(opened) && !opened.equals(Sealing.DAMAGED);
    unreadable += readable ? 0 : 1;
    return readable;
  }

  private void count(int tried, int written) {
    rewritten += written;
    busy += tried - written;
    progress.accept(rewritten);
  }

  private <T> T retried(Supplier<T> call) {
    return retrier.untilAnswered(() -> Optional.of(call.get()));
  }
}
