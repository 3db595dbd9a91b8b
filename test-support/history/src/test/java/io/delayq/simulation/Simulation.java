package io.delayq.simulation;

import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;

import io.delayq.history.Checker;
import io.delayq.history.Fate;
import io.delayq.history.History;
import io.delayq.history.Verdict;
import io.delayq.job.Job;
import io.delayq.store.JobKey;
import io.delayq.store.Store;
import io.delayq.testing.InMemoryStore;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Several production engines on one store, under load and faults that a seed decides. */
final class Simulation {
  /**
   * An ordered group of slow jobs may take minutes. And a fault that waited for a write may strike
   * after the leap, and leave an intent that has to wait out its time.
   */
  private static final Duration TIME_TO_FINISH = ofMinutes(15);

  /** Longer than an intent waits for a late write, and than a finished job lingers. */
  private static final Duration LEAP = ofMinutes(11);

  private final World world;
  private final Scenario scenario;
  private final Database database;
  private final Hosts hosts;
  private final Attempts attempts;
  private final Fleet fleet;
  private final Grouping grouping;
  private final Chains chains;
  private final Drafts drafts;
  private final Callers callers;
  private final Operator operator;

  /** What came of a seed. The leftovers are the engine's own rows that it should have erased. */
  record Result(Scenario scenario, History history, Verdict verdict, List<JobKey> leftovers) {}

  private Simulation(long seed, Function<InstantSource, Store> store) {
    this.world = new World(new Dice(seed));
    this.scenario = Scenario.of(world.dice);
    this.database = new Database(world, scenario, store);
    this.hosts = new Hosts(world, scenario);
    this.attempts = new Attempts(world, database, hosts);
    this.fleet = new Fleet(world, scenario, database, attempts, hosts);
    this.grouping = new Grouping(world, scenario, fleet);
    this.chains = new Chains(world, scenario, grouping);
    this.drafts = new Drafts(world, scenario, database, chains);
    this.callers = new Callers(database, fleet, drafts, chains, attempts);
    this.operator = new Operator(world, scenario, fleet, hosts);
  }

  static Result run(long seed) {
    return run(seed, InMemoryStore::new);
  }

  static Result run(long seed, Function<InstantSource, Store> store) {
    Simulation simulation = new Simulation(seed, store);
    simulation.start();
    simulation.runOut();
    History history = simulation.world.history;
    return new Result(
        simulation.scenario,
        history,
        Checker.check(history, simulation.scenario.conditions()),
        simulation.database.leftovers());
  }

  private void start() {
    fleet.add(
        true,
        () -> {
          operator.setUp(fleet.any().orElseThrow().delayq());
          grouping.setUp(fleet.any().orElseThrow().delayq());
          chains.setUp(fleet.any().orElseThrow().delayq());
          new Windows(world, scenario).setUp(fleet.any().orElseThrow().delayq());
          IntStream.range(1, scenario.nodes())
              .forEach(other -> fleet.add(world.dice.percent(70), () -> {}));
        });
    world.await(null, fleet::isComplete, ofSeconds(1));
    attempts.onStart = callers::rival;
    callers.plan();
    hosts.plan();
    new Sweeps(world, scenario, fleet).plan();
    new Mischief(world, scenario, database, fleet, callers, drafts).plan();
    scenario.topics().stream()
        .filter(Topic::isPulled)
        .forEach(topic -> new PullWorker(world, scenario, fleet, attempts, topic).claim());
  }

  private void runOut() {
    world.await(null, () -> false, Scenario.LENGTH);
    runUntil(this::isOver, TIME_TO_FINISH);
    // A job that is still unfinished counts as lost, and a leap must not come to its rescue.
    if (isOver()) {
      leap();
    }
  }

  /** Shows whatever is made again once its first copy is erased, or only when its intent ends. */
  private void leap() {
    database.step(LEAP);
    world.await(null, () -> false, scenario.pollInterval().multipliedBy(2));
    runUntil(() -> isOver() && database.leftovers().isEmpty(), TIME_TO_FINISH);
  }

  private void runUntil(BooleanSupplier done, Duration limit) {
    long deadline = world.nanos() + limit.toNanos();
    while (!done.getAsBoolean() && world.nanos() < deadline) {
      world.await(null, () -> false, ofSeconds(1));
    }
    if (world.isSpinning()) {
      throw new AssertionError("a loop spins");
    }
    readTheStore();
  }

  private boolean isOver() {
    return !database.hasWork(scenario.topics())
        && database.instant().isAfter(Database.START.plus(Scenario.LENGTH).plusSeconds(2))
        && world.history.calmFor(scenario.pollInterval().plusSeconds(1));
  }

  private void readTheStore() {
    for (Job job : database.jobsOf(scenario.topics())) {
      attempts.noteOutcomesOf(job);
      world.history.found(attempts.tagOf(job), fateOf(job));
    }
  }

  private static Fate fateOf(Job job) {
    return switch (job.state()) {
      case DONE -> Fate.DONE;
      case CANCELLED -> Fate.CANCELLED;
      case DEAD -> wasBuried(job) ? Fate.BURIED : Fate.DEAD;
      case DELAYED, READY, RUNNING -> Fate.UNFINISHED;
    };
  }

  private static boolean wasBuried(Job job) {
    return job.lastError().orElseThrow().matches("poison.*|.*no word from its worker")
        || job.expiresAt().filter(job.finishedAt().orElseThrow()::isAfter).isPresent();
  }
}
