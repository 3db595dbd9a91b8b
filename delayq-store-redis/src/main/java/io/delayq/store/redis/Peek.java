package io.delayq.store.redis;

import static java.util.Objects.requireNonNull;

import io.delayq.store.Position;
import io.delayq.store.Range;
import io.delayq.store.StoredJob;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Queue;

/** The first jobs of a range in every bucket, merged into the order of the lane. */
final class Peek {
  /** Few jobs without a large body have more bytes than this. */
  static final long USUAL_BOUND = 4096;

  private final Range range;
  private final Comparator<Position> order;
  private final Map<Keys.Bucket, Call> calls = new LinkedHashMap<>();

  /** Whose sizes to read. That takes their records, and so most of a peek's time. */
  enum Sizes {
    NONE,
    /** Those of a bucket that keeps a body of the topic apart. */
    IF_ANY_IS_LARGE,
    ALL
  }

  /** A job's place, and its {@link StoredJob#size} or else {@link #USUAL_BOUND}. */
  record Entry(Keys.Bucket bucket, Position position, long size) {}

  /** Asks each bucket for enough jobs that the merge nearly always gives as many as are wanted. */
  Peek(Keys keys, Range range, int wanted, Sizes sizes) {
    this.range = range;
    this.order = range.order();
    int limit = shareOf(wanted, keys.buckets().size());
    for (Keys.Bucket bucket : keys.buckets()) {
      Call call = bucket.call(Script.PEEK, range.lane().topic(), List.of(range.lane().lane()));
      call.with(range.after()).with(range.before()).with(range.descending() ? "down" : "up");
      calls.put(bucket, call.with(limit).with(sizes.name()));
    }
  }

  static int shareOf(int wanted, int buckets) {
    double fairShare = (double) wanted / buckets;
    return (int)
        Math.max(
            1,
            Math.min(Math.min(wanted, Batch.MAX_JOBS), fairShare + 3 * Math.sqrt(fairShare) + 2));
  }

  /** What must be run before the methods below are used. */
  Collection<Call> calls() {
    return calls.values();
  }

  /**
   * The first jobs, with none missing between them. Where the range ends they may go on beyond it.
   * There are none only if the lane has none from the start of the range on.
   */
  List<Entry> entries() {
    Queue<Page> pages =
        new PriorityQueue<>((one, other) -> order.compare(one.position(), other.position()));
    calls.forEach((bucket, call) -> Page.at(0, bucket, call.reply()).ifPresent(pages::add));
    List<Entry> entries = new ArrayList<>();
    while (!pages.isEmpty()) {
      Page page = pages.remove();
      entries.add(new Entry(page.bucket, page.position, page.size()));
      Optional<Page> rest = Page.at(page.index + 1, page.bucket, page.reply);
      // Past the first place where a bucket was cut off, its unread jobs could come in between.
      if (rest.isEmpty() && isCutOff(page.reply)) {
        break;
      }
      rest.ifPresent(pages::add);
    }
    return entries;
  }

  /** A bucket's reply, from the job with this index on. */
  private record Page(Keys.Bucket bucket, Reply reply, int index, Position position) {
    static Optional<Page> at(int index, Keys.Bucket bucket, Reply reply) {
      Reply id = reply.get(0).get(2 * index);
      return id.isNil()
          ? Optional.empty()
          : Optional.of(
              new Page(
                  bucket,
                  reply,
                  index,
                  new Position(reply.get(0).get(2 * index + 1).score(), id.text())));
    }

    long size() {
      return reply.get(1).size() == 0 ? USUAL_BOUND : reply.get(1).get(index).number();
    }
  }

  private static boolean isCutOff(Reply page) {
    return page.get(2).number() > 0;
  }

  /** Whether no bucket has more jobs than it has shown. */
  boolean isAll() {
    return calls.values().stream().map(Call::reply).noneMatch(Peek::isCutOff);
  }

  boolean isInRange(Entry entry) {
    return range.contains(entry.position());
  }

  /** The {@code sortAt} of a bucket's first job, or nil. */
  Reply headOf(Keys.Bucket bucket) {
    return page(bucket).get(0).get(1);
  }

  /** What the clock of the bucket's own master said. */
  long localTimeOf(Keys.Bucket bucket) {
    return page(bucket).get(3).number();
  }

  private Reply page(Keys.Bucket bucket) {
    return requireNonNull(calls.get(bucket)).reply();
  }
}
