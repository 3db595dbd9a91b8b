package io.delayq.benchmarks;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** Every figure of a run, by what was measured. */
final class Results {
  /** The scenario is a name from docs/benchmarking.md. */
  record Key(String scenario, String store, String system) {}

  private final Map<Key, List<Double>> figures = new LinkedHashMap<>();
  private final Map<Key, Target> targets = new HashMap<>();

  static String label(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  void add(Key key, double figure) {
    figures.computeIfAbsent(key, unused -> new ArrayList<>()).add(figure);
  }

  /** The key's figures are to be judged by this, and not beside a peer's. */
  void aim(Key key, Target target) {
    targets.put(key, target);
  }

  Set<Key> keys() {
    return figures.keySet();
  }

  double median(Key key) {
    List<Double> sorted = sorted(key);
    return (sorted.get((sorted.size() - 1) / 2) + sorted.get(sorted.size() / 2)) / 2;
  }

  /** In the order in which they were run. */
  List<Double> rounds(Key key) {
    return List.copyOf(requireNonNull(figures.get(key)));
  }

  private List<Double> sorted(Key key) {
    return rounds(key).stream().sorted().toList();
  }

  /** In Markdown: a table of the comparisons, and one of the figures that have targets. */
  String table() {
    Map<String, StringBuilder> tables = new LinkedHashMap<>();
    for (Key key : inGroups()) {
      Target target = targets.get(key);
      tables
          .computeIfAbsent(
              target == null
                  ? "| Scenario | Store | System | Median | Range | DelayQ's ratio |"
                  : "| Figure | Store | Target | Median | Range | Verdict |",
              heading -> new StringBuilder(heading + "\n|---|---|---|---|---|---|\n"))
          .append(
              target == null
                  ? row(key, key.system, ratio(key))
                  : row(key, target.text(), target.verdict(median(key))));
    }
    return String.join("\n", tables.values());
  }

  private String row(Key key, String third, String last) {
    List<Double> sorted = sorted(key);
    return "| %s | %s | %s | %s | %s to %s | %s |\n"
        .formatted(
            key.scenario,
            key.store,
            third,
            rounded(median(key)),
            rounded(sorted.get(0)),
            rounded(sorted.get(sorted.size() - 1)),
            last);
  }

  /** DelayQ's median over this peer's. */
  private String ratio(Key key) {
    Key ours = new Key(key.scenario, key.store, label(Competitor.DELAYQ));
    boolean compares = !key.equals(ours) && figures.containsKey(ours) && median(key) > 0;
    return compares ? rounded(median(ours) / median(key)) : "";
  }

  /** Scenarios in the order in which they first came. */
  List<Key> inGroups() {
    List<String> scenarios = keys().stream().map(Key::scenario).distinct().toList();
    return keys().stream()
        .sorted(Comparator.comparing(key -> scenarios.indexOf(key.scenario)))
        .toList();
  }

  /** Three digits are more than a run repeats. */
  static String rounded(double figure) {
    BigDecimal digits = BigDecimal.valueOf(figure).round(new MathContext(3));
    return String.format(Locale.ROOT, "%,." + Math.max(0, digits.scale()) + "f", digits);
  }

  void writeJson(Path file) throws IOException {
    record Row(String scenario, String store, String system, double value) {}
    new ObjectMapper()
        .writerWithDefaultPrettyPrinter()
        .writeValue(
            file.toFile(),
            inGroups().stream()
                .map(key -> new Row(key.scenario, key.store, key.system, median(key)))
                .toList());
  }
}
