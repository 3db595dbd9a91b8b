package io.delayq.simulation;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;

import io.delayq.history.Fault;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Brings the faults about, and ends each of them. */
final class Mischief {
  enum Kind {
    CRASH,
    SHUTDOWN,
    FREEZE,
    PARTITION,
    OUTAGE,
    BAD_CONNECTION,
    CLOCK_STEP
  }

  private final World world;
  private final Scenario scenario;
  private final Database database;
  private final Fleet fleet;
  private final Callers callers;
  private final Drafts drafts;

  Mischief(
      World world,
      Scenario scenario,
      Database database,
      Fleet fleet,
      Callers callers,
      Drafts drafts) {
    this.world = world;
    this.scenario = scenario;
    this.database = database;
    this.fleet = fleet;
    this.callers = callers;
    this.drafts = drafts;
  }

  void plan() {
    for (int left = scenario.faults().isEmpty() ? 0 : world.dice.between(1, 12); left > 0; left--) {
      Kind kind = world.dice.oneOf(scenario.faults());
      world.after(
          world.dice.upTo(Scenario.LENGTH),
          () -> fleet.any().ifPresent(node -> strike(kind, node)));
    }
  }

  private void strike(Kind kind, Node node) {
    Wire wire = node.wire();
    switch (kind) {
      case CRASH -> atAnyPoint(node, () -> crash(node));
      case SHUTDOWN -> shutDown(node);
      case FREEZE -> atAnyPoint(node, () -> node.machine().freeze(during(kind, node, () -> {})));
      case PARTITION ->
          atAnyPoint(
              node,
              () -> {
                wire.cuts++;
                during(kind, node, () -> wire.cuts--);
              });
      case OUTAGE -> {
        fleet.changeOutages(1);
        during(kind, null, () -> fleet.changeOutages(-1));
      }
      case BAD_CONNECTION -> {
        List<Wire.Mishap> mishaps = world.dice.someOf(List.of(Wire.Mishap.values()));
        wire.mishaps.addAll(mishaps);
        during(kind, node, () -> mishaps.forEach(wire.mishaps::remove));
      }
      case CLOCK_STEP -> stepTheClock();
    }
  }

  /**
   * Half the faults are aimed at a write in a busy moment, since chance alone would mostly find the
   * node idle.
   */
  private void atAnyPoint(Node node, Runnable fault) {
    if (world.dice.percent(50)) {
      fault.run();
    } else {
      node.wire().trap(fault);
      callers.burst(() -> Optional.of(node));
    }
  }

  /** Records a fault that lasts a while, and returns that while. */
  private Duration during(Kind kind, Node node, Runnable mend) {
    Fault fault = world.history.fault(kind.name(), node == null ? null : node.machine().name);
    Duration time = world.dice.upTo(scenario.leases(world.dice.oneOf(List.of(0.3, 2.0, 4.0))));
    if (kind == Kind.BAD_CONNECTION) {
      IntStream.range(0, 3)
          .forEach(
              burst ->
                  world.after(world.dice.upTo(time), () -> callers.burst(() -> Optional.of(node))));
    }
    world.after(
        time,
        () -> {
          mend.run();
          fault.end();
        });
    return time;
  }

  private void crash(Node node) {
    node.machine().die();
    if (fleet.remove(node)) {
      replace(node, world.history.fault("CRASH", node.machine().name));
    }
  }

  private void shutDown(Node node) {
    fleet.remove(node);
    Fault fault = world.history.fault("SHUTDOWN", node.machine().name);
    node.machine()
        .callAlone(
            () -> {
              node.machine().shuttingDown = true;
              node.delayq().close();
              node.machine().die();
            });
    replace(node, fault);
  }

  private void replace(Node node, Fault gap) {
    world.after(
        world.dice.upTo(scenario.leases(2)),
        () -> fleet.add(node.works(), () -> world.after(scenario.lease(), gap::end)));
  }

  private void stepTheClock() {
    Duration size =
        world.dice.upTo(world.dice.oneOf(List.of(ofMillis(100), scenario.lease(), ofSeconds(10))));
    boolean forward = world.dice.percent(50);
    // To a lease, a step forward is as if its holder had been silent for that long.
    Fault fault = world.history.clockStep(world.nanos() - size.toNanos());
    world.after(forward ? Duration.ZERO : size, fault::end);
    database.step(forward ? size : size.negated());
    drafts.clockWasStepped();
  }
}
