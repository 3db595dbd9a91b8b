package io.delayq.store.redis;

import io.delayq.store.Bytes;
import io.delayq.store.Claim;
import io.delayq.store.Claimed;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;

/**
 * Runs claims side by side. A round is two round trips for them all: it peeks at every bucket,
 * shares the first due jobs out, and leases the shares. One round is enough unless rivals interfere
 * or a claim is very large.
 */
record ClaimRounds(Pipeline pipeline, Keys keys, RedisClock clock) {
  /** Rivals have taken jobs in each such round, so only a crowd of them gets near this. */
  private static final int MOST_EMPTY_ROUNDS = 100;

  /** Covers the error of the clock's guess. Reading too little would cost another round. */
  private static final long LOOK_AHEAD_MILLIS = 5;

  /**
   * The times of one round.
   *
   * @param now the store's time in the first round, by which all judge, so that leases end together
   * @param latest its time in this one
   */
  record Round(long now, long latest, long peekMillis) {}

  List<Claimed> run(List<Claim> claims, Function<Claim, Bytes> stamps) {
    List<Claiming> all =
        claims.stream()
            .map(claim -> new Claiming(keys, clock, claim, stamps.apply(claim)))
            .toList();
    Round round = peek(all, OptionalLong.empty(), firstSizesFor(claims));
    List<Claiming> open = all;
    for (int emptyRounds = 0; ; ) {
      int jobs = lease(open, round, bytesOf(all));
      emptyRounds += jobs == 0 ? 1 : 0;
      open = unfinished(open, round, bytesOf(all));
      long now = round.now;
      if (open.isEmpty() || emptyRounds == MOST_EMPTY_ROUNDS) {
        return all.stream().map(claiming -> claiming.answer(now)).toList();
      }
      round = peek(open, OptionalLong.of(now), Peek.Sizes.ALL);
    }
  }

  /**
   * Sizes are guessed where the guess leaves room for every job. The script keeps to its share of
   * the bytes, so a guess that is too low costs only a second round.
   */
  private static Peek.Sizes firstSizesFor(List<Claim> claims) {
    long guess = claims.stream().mapToLong(Claim::maxJobs).sum() * Peek.USUAL_BOUND;
    return claims.stream().allMatch(claim -> guess <= claim.maxBytes())
        ? Peek.Sizes.IF_ANY_IS_LARGE
        : Peek.Sizes.ALL;
  }

  private Round peek(List<Claiming> open, OptionalLong now, Peek.Sizes sizes) {
    long asked = System.nanoTime();
    long upTo = now.orElseGet(() -> clock.guess() + LOOK_AHEAD_MILLIS);
    long latest =
        clock.nowBeside(
            open.stream().flatMap(claiming -> claiming.peekUpTo(upTo, sizes).stream()).toList());
    return new Round(
        now.orElse(latest), latest, TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - asked));
  }

  /** Returns how many jobs the round took. */
  private int lease(List<Claiming> open, Round round, long bytesTaken) {
    long bytes = bytesTaken;
    for (Claiming claiming : open) {
      bytes += claiming.choose(round, bytes);
    }
    List<Call> calls = new ArrayList<>();
    for (Claiming claiming : open) {
      calls.addAll(claiming.leaseChosen(round, bytes, open.size()));
    }
    pipeline.run(calls);
    return open.stream().mapToInt(Claiming::takeLeased).sum();
  }

  private static List<Claiming> unfinished(List<Claiming> open, Round round, long bytesTaken) {
    return open.stream().filter(claiming -> !claiming.isDone(round, bytesTaken)).toList();
  }

  private static long bytesOf(List<Claiming> all) {
    return all.stream().mapToLong(Claiming::bytes).sum();
  }
}
