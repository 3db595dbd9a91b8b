package io.delayq.internal.audit;

import static java.time.Duration.ofDays;

import io.delayq.access.AuditEntry;
import io.delayq.access.AuditPage;
import io.delayq.input.InvalidInputException;
import io.delayq.internal.loop.Loops;
import io.delayq.internal.loop.Retrier;
import io.delayq.internal.loop.StoreClock;
import io.delayq.internal.reserved.ReservedRows;
import io.delayq.internal.rules.IdGenerator;
import io.delayq.internal.text.Bounds;
import io.delayq.internal.text.Texts;
import io.delayq.internal.wakeup.WakeupListener;
import io.delayq.store.Outlook;
import io.delayq.store.Position;
import io.delayq.store.Range;
import io.delayq.store.Store;
import io.delayq.store.StoreException;
import io.delayq.store.StoredJob;
import io.delayq.store.Version;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.LongSupplier;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Writes, reads and expires the audit. A change never fails for want of its entry, since an
 * operator must be able to purge a full store. The entry then goes to the log.
 */
public final class AuditLog implements WakeupListener {
  private static final Logger LOG = System.getLogger(AuditLog.class.getName());
  private static final Duration RETENTION = ofDays(90);
  private static final int PAGE = 1000;
  private static final Pattern CURSOR = Pattern.compile("(\\d{1,15})\\.([0-9a-f-]{36})");

  private final Store store;
  private final Retrier retrier;
  private final StoreClock clock;
  private final IdGenerator ids;
  private final Loops.Loop loop;
  private final AtomicBoolean overdue = new AtomicBoolean();

  /** What is about to be done, or has been. */
  public record Deed(
      @Nullable String by,
      AuditEntry.Action action,
      @Nullable String topic,
      @Nullable String group,
      @Nullable String target) {}

  private record Page(List<AuditEntry> entries, Optional<String> next) implements AuditPage {}

  public AuditLog(Store store, Retrier retrier, Loops loops, StoreClock clock, IdGenerator ids) {
    this.store = store;
    this.retrier = retrier;
    this.clock = clock;
    this.ids = ids;
    this.loop = loops.add("audit", this::expire);
  }

  public void record(Deed deed) {
    write(entryFor(deed));
  }

  /**
   * Records a change of settings after it, even if the store fails: it may have been stored.
   *
   * @param deed empty unless the change has come as far as to write something new
   */
  public <T> T recordingAfter(Supplier<T> change, Supplier<Optional<Deed>> deed) {
    T answer;
    try {
      answer = change.get();
    } catch (StoreException e) {
      deed.get().ifPresent(this::record);
      throw e;
    }
    deed.get().ifPresent(this::record);
    return answer;
  }

  /**
   * Records a bulk change before it begins, so that one which is cut short leaves its entry too.
   */
  public long recording(Deed deed, LongSupplier change) {
    AuditRow entry = entryFor(deed);
    Version begun = write(entry);
    try {
      long jobs = change.getAsLong();
      write(entry.counting(jobs));
      return jobs;
    } catch (InvalidInputException refused) {
      store.delete(List.of(begun));
      throw refused;
    }
  }

  private AuditRow entryFor(Deed deed) {
    long now = clock.now();
    return new AuditRow(
        ids.uuid(now).toString(),
        Instant.ofEpochMilli(now),
        Optional.ofNullable(deed.by),
        deed.action,
        Optional.ofNullable(deed.topic),
        Optional.ofNullable(deed.group),
        Optional.ofNullable(deed.target),
        OptionalLong.empty());
  }

  /** Only its writer ever changes an entry, so all have one revision. */
  private Version write(AuditRow entry) {
    StoredJob row = entry.row(1);
    try {
      retrier.untilTrue(
          () -> !store.insert(List.of(row)).isEmpty() || store.replace(row.version(), row));
    } catch (StoreException e) {
      LOG.log(Level.WARNING, Texts.oneLine("The audit lacks " + entry + ": " + e.getMessage()));
    }
    return row.version();
  }

  public AuditPage list(int limit, @Nullable String after, Predicate<AuditRow> shown) {
    Bounds.requireBetween("limit", limit, 1, PAGE);
    Range range =
        new Range(
            AuditRow.LANE,
            Position.before(cutoff()),
            after == null ? Position.END : positionOf(after),
            true);
    List<StoredJob> rows = store.scan(range, PAGE + 1);
    List<AuditRow> found =
        ReservedRows.read(store, rows, AuditRow::read).stream().filter(shown).toList();
    if (found.size() > limit) {
      return new Page(List.copyOf(found.subList(0, limit)), cursorAt(found.get(limit - 1).row(0)));
    }
    return new Page(
        List.copyOf(found), rows.size() > PAGE ? cursorAt(rows.get(PAGE)) : Optional.empty());
  }

  private static Optional<String> cursorAt(StoredJob row) {
    return Optional.of(row.status().sortAt() + "." + row.key().id());
  }

  private static Position positionOf(String cursor) {
    Matcher parts = CURSOR.matcher(cursor);
    if (!parts.matches()) {
      throw new InvalidInputException("after", Texts.quote(cursor) + " must be the next of a page");
    }
    return new Position(Long.parseLong(parts.group(1)), parts.group(2));
  }

  @Override
  public void looked(Outlook outlook) {
    if (outlook.earliest().getOrDefault(AuditRow.LANE, Long.MAX_VALUE) < cutoff()) {
      overdue.set(true);
      loop.wake();
    }
  }

  private Duration expire() {
    if (overdue.getAndSet(false)) {
      Range old = new Range(AuditRow.LANE, Position.START, Position.before(cutoff()), false);
      store.delete(store.scan(old, PAGE).stream().map(StoredJob::version).toList());
    }
    return Loops.IDLE;
  }

  private long cutoff() {
    return Math.max(0, clock.now() - RETENTION.toMillis());
  }
}
