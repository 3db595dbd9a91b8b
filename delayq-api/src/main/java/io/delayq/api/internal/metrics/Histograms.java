package io.delayq.api.internal.metrics;

import java.time.Duration;
import java.util.function.Consumer;
import java.util.function.Function;

/** Makes histograms of durations, each with one label. */
interface Histograms {
  /**
   * The histogram for each value of the label.
   *
   * @param name in Micrometer's form, without the unit
   * @param bounds in seconds
   */
  Function<String, Consumer<Duration>> family(
      String name, String label, String help, double... bounds);

  static double seconds(Duration duration) {
    return (double) duration.getSeconds() + duration.getNano() / 1e9;
  }
}
