package io.delayq.simulation;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.delayq.history.Rule;
import io.delayq.history.Verdict;
import io.delayq.testing.InMemoryStore;
import java.nio.file.Path;
import java.util.OptionalLong;
import java.util.concurrent.TimeUnit;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class SimulationTest {
  private static final long FIRST = Long.getLong("simulation.seed", 0);
  private static final long SEEDS = Long.getLong("simulation.seeds", 300);

  @AutoClose private final EngineLog log = new EngineLog();

  @Test
  @Timeout(value = 1, unit = TimeUnit.DAYS) // Each seed has its own bound.
  void noSeedBreaksAPromise() {
    long accepted = 0;
    long repeats = 0;
    long followers = 0;
    long debounced = 0;
    for (long seed = FIRST; seed < FIRST + SEEDS; seed++) {
      try {
        Verdict verdict = requireSound(Simulation.run(seed));
        accepted += verdict.accepted();
        repeats += verdict.repeats();
        followers += verdict.followers();
        debounced += verdict.debounced();
      } catch (RuntimeException | AssertionError e) {
        throw new AssertionError(
            "Seed %d failed. Replay it with: bin/simulate 1 %d%n%s"
                .formatted(seed, seed, e.getMessage()),
            e);
      }
    }
    System.out.printf(
        "%d seeds passed, with %d jobs (%d followers, %d debounced calls) and %d repeats%n",
        SEEDS, accepted, followers, debounced, repeats);
  }

  private Verdict requireSound(Simulation.Result result) {
    if (SEEDS == 1) {
      System.out.println(result.scenario() + "\n" + result.history());
    }
    assertThat(log.errors).isEmpty();
    assertThat(result.verdict().violations()).as("%s", result.scenario()).isEmpty();
    assertThat(result.leftovers()).as("rows left for good in %s", result.scenario()).isEmpty();
    return result.verdict();
  }

  @Test
  void aSeedReplaysExactlyInAnotherJvm() throws Exception {
    Process other =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                SimulationTest.class.getName())
            .redirectError(ProcessBuilder.Redirect.INHERIT)
            .start();
    try {

      String here = histories();

      assertThat(here).contains("CRASH", "FREEZE", "CLOCK_STEP", "late request");
      assertThat(new String(other.getInputStream().readAllBytes(), UTF_8)).isEqualTo(here);
    } finally {
      other.destroyForcibly();
    }
  }

  public static void main(String[] arguments) {
    try (EngineLog quiet = new EngineLog()) {
      System.out.print(histories());
      quiet.errors.forEach(System.out::println);
    }
  }

  private static String histories() {
    return LongStream.range(0, 25)
        .mapToObj(seed -> Simulation.run(seed).history().toString())
        .collect(joining());
  }

  @ParameterizedTest
  @EnumSource
  void aStoreThatIsBrokenOnPurposeIsCaught(Sabotage sabotage) {
    OptionalLong caught =
        LongStream.iterate(0, seed -> seed + 1)
            .filter(seed -> sabotage.showsIn(Scenario.of(new Dice(seed))))
            .limit(300)
            .filter(seed -> Simulation.run(seed, sabotage::open).verdict().count(sabotage.rule) > 0)
            .findFirst();

    assertThat(caught).as("a seed in which %s is broken", sabotage.rule).isPresent();
    assertThat(Simulation.run(caught.getAsLong()).verdict().violations())
        .as("that seed on a sound store")
        .isEmpty();
  }

  @Test
  void intentsThatAreNeverErasedAreFound() {
    long seed =
        LongStream.iterate(0, next -> next + 1)
            .filter(next -> Scenario.of(new Dice(next)).has(Scenario.Feature.FOLLOWERS))
            .findFirst()
            .orElseThrow();

    Simulation.Result result =
        Simulation.run(seed, clock -> Flaws.keepsIntents().around(new InMemoryStore(clock)));

    assertThat(result.leftovers()).isNotEmpty();
  }

  @Test
  void everyRuleHasAStoreToCatch() {
    assertThat(Stream.of(Sabotage.values()).map(sabotage -> sabotage.rule)).contains(Rule.values());
  }
}
