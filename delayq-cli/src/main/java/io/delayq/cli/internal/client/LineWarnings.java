package io.delayq.cli.internal.client;

import com.fasterxml.jackson.databind.JsonNode;
import io.delayq.cli.internal.shell.Output;

/** Shows the server's warnings about a file's first lines. A mistake is usually on every line. */
final class LineWarnings {
  private static final int MOST_SHOWN = 20;

  private final Output output;
  private long lines;

  LineWarnings(Output output) {
    this.output = output;
  }

  void passOn(JobLine line, JsonNode receipt) {
    if (receipt.has("warnings") && ++lines <= MOST_SHOWN) {
      output.warnings("line " + line.number() + ": ", receipt);
    }
  }

  void sumUp() {
    if (lines > MOST_SHOWN) {
      output.warn("warning: in all, " + Output.counted(lines, "line") + " got warnings");
    }
  }
}
