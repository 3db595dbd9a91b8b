package io.delayq.api.internal.routing;

import io.delayq.api.internal.json.JsonOutput;
import io.delayq.input.InvalidInputException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** What one call's values probably do not mean. One thread at a time may use it. */
public final class Warnings {
  /** A list of a hundred doubtful waits is one mistake. */
  private static final int MOST_IN_A_LIST = 10;

  private final boolean strict;
  private final Consumer<String> log;
  private final List<String> untold = new ArrayList<>();

  Warnings(boolean strict, Consumer<String> log) {
    this.strict = strict;
    this.log = log;
  }

  /**
   * Takes a sentence that starts with the name of a field. Call it before anything is stored.
   *
   * @throws InvalidInputException if the server is strict
   */
  public void add(String warning) {
    if (strict) {
      String[] fieldAndDoubt = warning.split(" ", 2);
      throw new InvalidInputException(
          fieldAndDoubt[0], fieldAndDoubt[1] + " (refused, since this server is strict)");
    }
    if (untold.size() < MOST_IN_A_LIST && !untold.contains(warning)) {
      untold.add(warning);
      log.accept(warning);
    }
  }

  /** Those added since the last call, as the field {@code warnings}, or nothing if none were. */
  public JsonOutput.Content take() {
    List<String> taken = List.copyOf(untold);
    untold.clear();
    return json -> {
      if (!taken.isEmpty()) {
        json.texts("warnings", taken);
      }
    };
  }
}
