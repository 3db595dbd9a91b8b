package io.delayq.benchmarks;

import io.delayq.benchmarks.entrant.Contender;
import io.delayq.servers.Relay;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** One variant of a scenario on one server, in which the systems take turns round after round. */
final class Heat {
  private static final int WARM_UP = -1;

  final Arena arena;
  final Variant variant;
  final Sizes sizes;
  private final Card card;
  private final Roster roster;
  private final Results results;
  private int round;

  /** What is to be run. */
  record Card(Scenario scenario, Variant variant, List<Competitor> systems, Sizes sizes) {}

  /** What one runner does in a round. */
  @FunctionalInterface
  interface Trial<T> {
    void run(T runner) throws Exception;
  }

  Heat(Card card, Arena arena, Roster roster, Results results) {
    this.card = card;
    this.variant = card.variant;
    this.sizes = card.sizes;
    this.arena = arena;
    this.roster = roster;
    this.results = results;
  }

  List<Competitor> systems() {
    return card.systems;
  }

  boolean isWarmingUp() {
    return round == WARM_UP;
  }

  boolean isFirstRound() {
    return round == 0;
  }

  Entrant enter(Competitor system, String... javaOptions) throws IOException {
    return roster.enter(system, javaOptions);
  }

  /** Runs the trial for each system, each time in an empty database that it has opened. */
  void race(Contender.Mode mode, Attempt attempt) throws Exception {
    Trial<Entrant> trial =
        entrant -> {
          if (entrant.system.runsIn(round)) {
            inEmptyDatabase(entrant, mode, attempt);
          }
        };
    List<Entrant> field = new ArrayList<>();
    for (Competitor system : systems()) {
      field.add(enter(system));
    }
    for (Entrant entrant : field) {
      warmUpIfNew(entrant, trial);
    }
    takeTurns(field, trial);
  }

  /** A new process warms up in full, and one that is only new to the scenario with one trial. */
  void warmUpIfNew(Entrant entrant, Trial<Entrant> trial) throws Exception {
    if (entrant.rehearsed.isEmpty()) {
      warmUp(entrant, trial);
    } else if (!entrant.rehearsed.contains(card.scenario)) {
      rehearse(entrant, trial);
    }
    entrant.rehearsed.add(card.scenario);
  }

  /** A trial in the database at this URL. */
  @FunctionalInterface
  interface Attempt {
    void run(Entrant entrant, String url) throws Exception;
  }

  void inEmptyDatabase(Entrant entrant, Contender.Mode mode, Attempt attempt) throws Exception {
    String url = arena.create();
    try (Relay relay = variant.distance().isZero() ? null : new Relay(url)) {
      if (relay != null) {
        relay.latency(variant.distance());
      }
      entrant.open(relay == null ? url : relay.url(), mode, variant);
      attempt.run(entrant, url);
      entrant.order("close");
    }
    arena.drop(url);
  }

  /** Runs the trial on a new stage in each round, with no warm-up. */
  void stage(Trial<Stage> trial) throws Exception {
    for (round = 0; round < sizes.rounds(); round++) {
      try (Stage stage = new Stage(this)) {
        trial.run(stage);
      }
    }
  }

  <T> void interleave(List<T> runners, Trial<T> trial) throws Exception {
    for (T runner : runners) {
      warmUp(runner, trial);
    }
    takeTurns(runners, trial);
  }

  <T> void takeTurns(List<T> runners, Trial<T> trial) throws Exception {
    for (round = 0; round < sizes.rounds(); round++) {
      for (T runner : runners) {
        trial.run(runner);
      }
    }
  }

  /** Repeats the trial, and keeps none of its figures. */
  <T> void warmUp(T runner, Trial<T> trial) throws Exception {
    long began = System.nanoTime();
    do {
      rehearse(runner, trial);
    } while (System.nanoTime() - began < sizes.warmUp().toNanos());
  }

  /** Runs the trial once, and keeps none of its figures. */
  <T> void rehearse(T runner, Trial<T> trial) throws Exception {
    round = WARM_UP;
    trial.run(runner);
    round = 0;
  }

  /** Keeps a figure, unless it is from the warm-up. */
  void record(String scenario, Competitor system, double figure) {
    Results.Key key = keyOf(variant.qualify(scenario), system);
    System.err.printf(
        "  %-28s %-9s %-16s %10s%s%n",
        key.scenario(),
        key.store(),
        system,
        Results.rounded(figure),
        isWarmingUp() ? "  (warm-up)" : "");
    if (!isWarmingUp()) {
      results.add(key, figure);
    }
  }

  /** Keeps a figure of DelayQ's that is judged by a target. */
  void record(String name, double figure, Target target) {
    Results.Key key = keyOf(name, Competitor.DELAYQ);
    System.err.printf(
        "  %-44s %-9s %10s  %-16s %s%n",
        name,
        key.store(),
        Results.rounded(figure),
        target.text(),
        isWarmingUp() ? "(warm-up)" : target.verdict(figure));
    if (!isWarmingUp()) {
      results.add(key, figure);
      results.aim(key, target);
    }
  }

  private Results.Key keyOf(String name, Competitor system) {
    return new Results.Key(name, Results.label(arena.server.kind()), system.toString());
  }
}
