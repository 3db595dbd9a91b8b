package io.delayq.benchmarks;

import static java.util.Objects.requireNonNullElse;

import io.delayq.servers.TestStore;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;

/** The command line of {@code bin/bench}. */
@Command(
    name = "bin/bench",
    sortOptions = false,
    description = "Measures DelayQ beside its peers, and prints a table. Progress goes to stderr.")
public final class Bench implements Callable<Integer> {
  @Option(
      names = "--only",
      split = ",",
      paramLabel = "SCENARIO",
      description = "${COMPLETION-CANDIDATES}")
  private Set<Scenario> scenarios = EnumSet.noneOf(Scenario.class);

  @Option(
      names = "--variant",
      split = ",",
      paramLabel = "VARIANT",
      description = {
        "${COMPLETION-CANDIDATES}.",
        "Unless named, all run on PostgreSQL and Redis, and only plain elsewhere or if quick."
      })
  private Set<Variant> variants = EnumSet.noneOf(Variant.class);

  @Option(
      names = "--targets",
      description =
          "The scenarios that have targets instead of peers: slow-host and those after it.")
  private boolean targets;

  @Option(
      names = "--store",
      split = ",",
      paramLabel = "STORE",
      description = "postgres, mysql, redis, sqlite")
  private Set<TestStore> stores = EnumSet.noneOf(TestStore.class);

  @Option(
      names = "--system",
      split = ",",
      paramLabel = "SYSTEM",
      description = "${COMPLETION-CANDIDATES}")
  private Set<Competitor> systems = EnumSet.noneOf(Competitor.class);

  @Option(
      names = "--quick",
      description =
          "Smaller trials of the comparisons and start, without JobRunr and pg-boss, unless named.")
  private boolean quick;

  @Option(
      names = "--rounds",
      paramLabel = "N",
      description = "3, or 5 for a goal's ratio; 2 if quick; 1 for targets.")
  private @Nullable Integer rounds;

  @Option(names = "--json", paramLabel = "FILE", description = "Also writes the medians there.")
  private @Nullable Path json;

  @Option(
      names = "--chart",
      paramLabel = "FILE",
      description = "Also draws the comparisons there, in SVG.")
  private @Nullable Path chart;

  @Option(names = "--help", usageHelp = true, description = "Shows this.")
  boolean help;

  private boolean failed;

  private Bench() {}

  public static void main(String[] arguments) {
    System.exit(
        new CommandLine(new Bench()).setCaseInsensitiveEnumValuesAllowed(true).execute(arguments));
  }

  @Override
  public Integer call() throws Exception {
    List<TestStore> used =
        Scenario.STORES.stream().filter(store -> !cardsOn(store).isEmpty()).toList();
    require(
        !used.isEmpty(),
        "no scenario has one of those systems and variants on one of those stores");
    require(
        rounds == null || (rounds >= 1 && rounds <= 100), "--rounds takes a number from 1 to 100");
    Results results = new Results();
    // Once now, so that a file which cannot be written does not cost an hour's figures.
    write(results);
    for (TestStore store : used) {
      try (Arena arena = Arena.start(store);
          Roster roster = new Roster()) {
        System.err.println(arena.server.version());
        for (Heat.Card card : cardsOn(store)) {
          measure(card, arena, roster, results);
          write(results);
        }
      }
    }
    System.out.print(results.table() + Goals.table(results));
    return failed ? 1 : 0;
  }

  private void measure(Heat.Card card, Arena arena, Roster roster, Results results) {
    String title =
        card.variant().qualify(card.scenario().toString())
            + " on "
            + Results.label(arena.server.kind());
    if (card.scenario().hasTargets()) {
      // Some count the CPU time of all other processes as the database's.
      roster.dismiss();
    }
    long began = System.nanoTime();
    try {
      card.scenario().run(new Heat(card, arena, roster, results));
    } catch (Exception e) {
      // The other scenarios' figures are still worth having.
      failed = true;
      roster.dismiss();
      System.out.println(title + " FAILED: " + e);
      e.printStackTrace(System.err);
    }
    System.err.printf("%s took %.0f s%n", title, (double) (System.nanoTime() - began) / 1e9);
  }

  private List<Heat.Card> cardsOn(TestStore store) {
    List<Heat.Card> cards = new ArrayList<>();
    for (Scenario scenario : Scenario.values()) {
      for (Variant variant : scenario.variants()) {
        List<Competitor> field =
            scenario.systemsOn(store, variant).stream().filter(this::wants).toList();
        if (wants(scenario, store) && wants(variant, store) && !field.isEmpty()) {
          cards.add(new Heat.Card(scenario, variant, field, sizesOf(scenario, variant, store)));
        }
      }
    }
    return cards;
  }

  private boolean wants(Scenario scenario, TestStore store) {
    return (scenarios.isEmpty()
            ? scenario.hasTargets() == targets && (!quick || scenario.isQuickOn(store))
            : scenarios.contains(scenario))
        && (stores.isEmpty() || stores.contains(store));
  }

  private boolean wants(Variant variant, TestStore store) {
    return variants.isEmpty()
        ? variant == Variant.PLAIN
            || (!quick && (store == TestStore.POSTGRES || store == TestStore.REDIS))
        : variants.contains(variant);
  }

  private boolean wants(Competitor system) {
    return systems.isEmpty() ? !quick || system.isQuick() : systems.contains(system);
  }

  private Sizes sizesOf(Scenario scenario, Variant variant, TestStore store) {
    boolean plain = variant == Variant.PLAIN;
    int inFull = plain && Goals.compare(scenario, store) ? 5 : 3;
    int usual = quick ? 2 : inFull;
    return Sizes.of(
        quick,
        !plain || scenario == Scenario.WORKERS,
        requireNonNullElse(rounds, scenario.hasTargets() ? 1 : usual));
  }

  private void write(Results results) throws IOException {
    if (json != null) {
      results.writeJson(json);
    }
    if (chart != null) {
      Files.writeString(chart, Chart.of(results));
    }
  }

  private void require(boolean condition, String complaint) {
    if (!condition) {
      throw new ParameterException(new CommandLine(this), complaint);
    }
  }
}
