package io.delayq.servers;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** The table that {@code bin/test} ends with. It fails the run over any row marked NO. */
final class Report {
  private final Path file;
  private final Map<TestStore, String> rows = new EnumMap<>(TestStore.class);

  Report(Path file) {
    this.file = file;
  }

  void ran(TestStore store, Server server) {
    set(store, row(store, "yes", server.source(), server.version()));
  }

  void unused(TestStore store, Server server) {
    set(store, row(store, "NO", server.source(), server.version() + " (no test used it)"));
  }

  void leftOut(TestStore store, String reason) {
    set(store, row(store, "left out", "-", reason));
  }

  void failed(TestStore store, String reason) {
    set(store, row(store, "NO", "-", reason.lines().findFirst().orElse("")));
  }

  private void set(TestStore store, String row) {
    if (!row.equals(rows.put(store, row))) {
      write();
    }
  }

  private void write() {
    List<String> lines = new ArrayList<>();
    lines.add(row("Store", "Ran", "Provided by", "Version, or why not"));
    for (TestStore store : TestStore.values()) {
      lines.add(rows.getOrDefault(store, row(store, "NO", "-", "no test asked for it")));
    }
    try {
      Files.createDirectories(file.getParent());
      Files.write(file, lines);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static String row(Object store, String ran, String source, String detail) {
    return String.format("%-15s %-9s %-24s %s", store, ran, source, detail);
  }
}
