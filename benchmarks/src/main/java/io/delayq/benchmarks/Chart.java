package io.delayq.benchmarks;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Draws the comparisons as groups of bars, each group to its own scale. */
final class Chart {
  private static final int WIDTH = 420;
  private static final int LABELS = 125;
  private static final int LONGEST_BAR = 220;
  private static final int ROW = 20;

  private Chart() {}

  static String of(Results results) {
    Map<String, List<Results.Key>> groups = new LinkedHashMap<>();
    for (Results.Key key : results.inGroups()) {
      if (Stream.of(Scenario.values())
          .anyMatch(each -> each.isComparison() && each.toString().equals(key.scenario()))) {
        groups.computeIfAbsent(titleOf(key), title -> new ArrayList<>()).add(key);
      }
    }
    groups.values().removeIf(keys -> keys.size() == 1);

    StringBuilder shapes = new StringBuilder();
    int[] bottoms = {0, 0};
    groups.forEach(
        (title, keys) -> {
          int column = bottoms[0] <= bottoms[1] ? 0 : 1;
          shapes.append(
              "<g transform='translate(%s %s)'>\n%s</g>\n"
                  .formatted(
                      column * WIDTH + 12, bottoms[column] + 24, group(title, keys, results)));
          bottoms[column] += (keys.size() + 2) * ROW;
        });
    return """
        <svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 %s %s' font-family='sans-serif' font-size='13' fill='#1f2328'>
        <title>DelayQ beside other queues</title>
        <rect width='100%%' height='100%%' fill='white'/>
        %s</svg>
        """
        .formatted(2 * WIDTH, Math.max(bottoms[0], bottoms[1]), shapes);
  }

  private static String titleOf(Results.Key key) {
    String unit =
        key.scenario().equals(Scenario.LATENESS.toString())
            ? "p99 in ms, less is better"
            : "jobs a second";
    return key.scenario() + " on " + key.store() + " (" + unit + ")";
  }

  private static String group(String title, List<Results.Key> keys, Results results) {
    double most = keys.stream().mapToDouble(results::median).max().orElseThrow();
    StringBuilder shapes = new StringBuilder("<text font-weight='bold'>" + title + "</text>\n");
    int y = 0;
    for (Results.Key key : keys) {
      y += ROW;
      long length = Math.max(1, Math.round(LONGEST_BAR * results.median(key) / most));
      String colour = key.system().equals(Competitor.DELAYQ.toString()) ? "#2563eb" : "#a8b0ba";
      shapes.append(
          "<text y='%s'>%s</text><rect x='%s' y='%s' width='%s' height='14' fill='%s'/><text x='%s' y='%s'>%s</text>\n"
              .formatted(
                  y,
                  key.system(),
                  LABELS,
                  y - 12,
                  length,
                  colour,
                  LABELS + length + 6,
                  y,
                  Results.rounded(results.median(key))));
    }
    return shapes.toString();
  }
}
