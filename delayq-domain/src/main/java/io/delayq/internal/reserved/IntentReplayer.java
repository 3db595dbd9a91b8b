package io.delayq.internal.reserved;

import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;

import io.delayq.internal.codec.Fields;
import io.delayq.internal.loop.Loops;
import io.delayq.internal.loop.StoreClock;
import io.delayq.internal.rules.IdGenerator;
import io.delayq.internal.wakeup.WakeupListener;
import io.delayq.store.Outlook;
import io.delayq.store.Span;
import io.delayq.store.Store;
import io.delayq.store.StoredJob;
import io.delayq.store.TopicLane;
import io.delayq.store.Update;
import io.delayq.store.Version;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;

/**
 * Finishes the writes of one kind whose {@link Intents} are still there: of dead nodes, and of
 * transactions.
 */
public final class IntentReplayer<T> implements WakeupListener {
  private static final int PAGE = 20;

  /** A write that was held up may still arrive, so its intent is replayed ever more rarely. */
  private static final Duration LONGEST_WRITE = ofMinutes(10);

  private static final Duration LONGEST_PAUSE_WHILE_UNFINISHED = ofSeconds(30);

  private final Store store;
  private final Kind<T> kind;
  private final StoreClock clock;
  private final IdGenerator ids;
  private final Loops.Loop loop;
  private final AtomicLong first = new AtomicLong(Long.MAX_VALUE);

  /**
   * One kind of intent.
   *
   * @param finisher does the work for some items, and returns those that must be tried again
   */
  public record Kind<T>(
      String name,
      TopicLane lane,
      Function<Fields, T> reader,
      Function<List<T>, Set<T>> finisher) {}

  public IntentReplayer(Store store, Kind<T> kind, Loops loops, StoreClock clock, IdGenerator ids) {
    this.store = store;
    this.kind = kind;
    this.clock = clock;
    this.ids = ids;
    this.loop = loops.add(kind.name, this::step);
  }

  @Override
  public void jobDue(TopicLane lane, long sortAt, boolean own) {
    if (own && lane.equals(kind.lane)) {
      first.accumulateAndGet(sortAt, Math::min);
      loop.wake();
    }
  }

  @Override
  public void looked(Outlook outlook) {
    long sortAt = outlook.earliest().getOrDefault(kind.lane, Long.MAX_VALUE);
    if (sortAt <= outlook.now()) {
      jobDue(kind.lane, sortAt, true);
    }
  }

  private Duration step() {
    long from = first.getAndSet(Long.MAX_VALUE);
    long now = clock.latest();
    if (from > now) {
      return Loops.IDLE;
    }
    List<StoredJob> rows = store.scan(new Span(kind.lane, from, now, PAGE).range(), PAGE);
    List<Intents.Intent<T>> intents =
        ReservedRows.read(store, rows, row -> Intents.read(row, kind.reader));
    Set<T> unfinished =
        kind.finisher.apply(intents.stream().flatMap(each -> each.items().stream()).toList());
    List<Version> done = new ArrayList<>();
    List<Update> later = new ArrayList<>();
    for (Intents.Intent<T> intent : intents) {
      StoredJob row = intent.row();
      long age = now - row.createdAt();
      if (intent.items().stream().anyMatch(unfinished::contains)) {
        later.add(putOff(row, now + 1 + Math.min(age, LONGEST_PAUSE_WHILE_UNFINISHED.toMillis())));
      } else if (intent.committed() || age > LONGEST_WRITE.toMillis()) {
        done.add(row.version());
      } else {
        later.add(putOff(row, now + Math.max(age, Intents.GRACE.toMillis())));
      }
    }
    int handled =
        (done.isEmpty() ? 0 : store.delete(done).size())
            + (later.isEmpty() ? 0 : store.update(later).size());
    if (rows.size() == PAGE && handled > 0) {
      jobDue(kind.lane, rows.get(PAGE - 1).status().sortAt(), true);
    }
    return Loops.IDLE;
  }

  private Update putOff(StoredJob intent, long until) {
    return new Update(intent.version(), intent.status().at(until).revised(ids.revision()));
  }
}
