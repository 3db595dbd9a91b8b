package io.delayq.internal.query;

import io.delayq.internal.rules.Lanes;
import io.delayq.store.Lane;
import io.delayq.store.Outlook;
import io.delayq.store.Position;
import io.delayq.store.TopicLane;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Keeps the jobs that start or end while they are being counted from being missed. */
final class Movements {
  /** A store that counts lane after lane then meets a job again, and does not pass it. */
  static final Comparator<TopicLane> ALONG_A_JOBS_WAY =
      Comparator.comparing(TopicLane::topic)
          .thenComparing(lane -> lane.lane().isFinished())
          .thenComparing(lane -> lane.lane().isLeased());

  /** How long a count may take, and how long ago an outcome that is written now may have come. */
  private static final long MARGIN_MILLIS = 10_000;

  private Movements() {}

  /** The look, with the parts of lanes to which its due and running jobs can go. */
  static Outlook allowedFor(Outlook seen, Position firstPlace) {
    Map<TopicLane, Long> earliest = new LinkedHashMap<>(seen.earliest());
    long lately = Math.max(0, seen.now() - MARGIN_MILLIS);
    seen.earliest()
        .forEach(
            (from, first) -> {
              if (from.lane().isLeased()
                  || (Lanes.isWaiting(from.lane()) && first <= seen.now() + MARGIN_MILLIS)) {
                for (Lane to : nextOf(from.lane())) {
                  // A job that is given back or set aside may go before all that wait.
                  long place = Lanes.isWaiting(to) ? firstPlace.sortAt() : lately;
                  earliest.merge(new TopicLane(from.topic(), to), place, Math::min);
                }
              }
            });
    return new Outlook(seen.now(), earliest);
  }

  private static List<Lane> nextOf(Lane from) {
    return Stream.of(Lane.values())
        .filter(
            to ->
                to.isFinished()
                    ? to != Lane.CANCELLED
                    : to.isDelivery() == from.isDelivery()
                        && (to == from || to.isLeased() || from.isLeased()))
        .toList();
  }
}
