package io.delayq.benchmarks;

import io.delayq.benchmarks.entrant.Contender.Mode;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.stream.DoubleStream;

/** Producers and workers at once, with the database's size read as they go. One run each. */
final class Sustained {
  private static final int SECONDS_A_SAMPLE = 20;
  private static final int SHORT_SECONDS = 60;
  private static final int LONG_SECONDS = 300;

  private final Heat heat;
  private final Entrant entrant;
  private final String url;
  private final List<Double> databaseMb = new ArrayList<>();
  private final List<Double> rowsMb = new ArrayList<>();

  private Sustained(Heat heat, Entrant entrant, String url) {
    this.heat = heat;
    this.entrant = entrant;
    this.url = url;
  }

  static void compare(Heat heat) throws Exception {
    for (Competitor system : heat.systems()) {
      Entrant entrant = heat.enter(system);
      if (entrant.rehearsed.isEmpty()) {
        heat.inEmptyDatabase(
            entrant, Mode.PURGING, (unused, url) -> new Sustained(heat, entrant, url).warmUp());
      }
      heat.inEmptyDatabase(
          entrant, Mode.PURGING, (unused, url) -> new Sustained(heat, entrant, url).run());
    }
  }

  private void warmUp() throws IOException {
    entrant.order("consume");
    produceFor(heat.sizes.warmUp().toSeconds());
  }

  private double produceFor(long seconds) throws IOException {
    return entrant.order("sustain", seconds, heat.variant.producers())[0];
  }

  private void run() throws Exception {
    entrant.order("consume");
    if (heat.arena instanceof PostgresArena postgres
        && entrant.system == Competitor.DELAYQ
        && !heat.sizes.quick()) {
      // Only several visits of autovacuum show whether the size levels off.
      sustain(LONG_SECONDS);
      recordLevel(postgres);
    } else {
      sustain(SHORT_SECONDS);
    }
  }

  private void sustain(int seconds) throws Exception {
    FutureTask<Double> rate = new FutureTask<>(() -> produceFor(seconds));
    long began = System.nanoTime();
    new Thread(rate).start();
    for (int at = SECONDS_A_SAMPLE; at <= seconds; at += SECONDS_A_SAMPLE) {
      TimeUnit.NANOSECONDS.sleep(began + TimeUnit.SECONDS.toNanos(at) - System.nanoTime());
      sample(at);
    }
    record("sustained", rate.get());
    record("sustained-mb", databaseMb.get(databaseMb.size() - 1));
  }

  private void sample(int second) throws Exception {
    databaseMb.add(record("sustained-mb-at-" + second, (double) heat.arena.bytes(url) / 1e6));
    if (heat.arena instanceof PostgresArena postgres) {
      rowsMb.add(record("sustained-rows-mb-at-" + second, (double) postgres.rowBytes(url) / 1e6));
    }
  }

  /** Sets the last third of the run against its live rows, and against the third before. */
  private void recordLevel(PostgresArena postgres) throws Exception {
    entrant.order("close");
    double rows = third(rowsMb, 2).average().orElseThrow();
    double live = record("sustained-live-mb", rows * postgres.packedBytesARowByte(url));
    double peak = third(databaseMb, 2).max().orElseThrow();
    record("sustained-size-over-live", peak / live);
    record("sustained-size-over-rows", peak / rows);
    record("sustained-growth", peak / third(databaseMb, 1).max().orElseThrow());
  }

  private static DoubleStream third(List<Double> samples, int index) {
    return samples.subList(samples.size() * index / 3, samples.size() * (index + 1) / 3).stream()
        .mapToDouble(Double::doubleValue);
  }

  private double record(String name, double figure) {
    heat.record(name, entrant.system, figure);
    return figure;
  }
}
