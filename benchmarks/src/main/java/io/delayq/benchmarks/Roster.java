package io.delayq.benchmarks;

import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The systems' processes, which are kept from one scenario to the next so that they stay warm. */
final class Roster implements AutoCloseable {
  private final Map<List<String>, Entrant> byCommand = new HashMap<>();

  Entrant enter(Competitor system, String... javaOptions) throws IOException {
    List<String> command = system.command(javaOptions);
    Entrant entrant = byCommand.get(command);
    if (entrant == null) {
      entrant = new Entrant(system, javaOptions);
      byCommand.put(command, entrant);
    }
    return entrant;
  }

  /** Ends them all. Whoever enters afterwards gets a new process. */
  void dismiss() {
    byCommand.values().forEach(Entrant::close);
    byCommand.clear();
  }

  @Override
  public void close() {
    dismiss();
  }
}
