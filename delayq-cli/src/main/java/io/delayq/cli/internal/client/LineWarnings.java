package io.delayq.cli.internal.client;

import com.fasterxml.jackson.databind.JsonNode;
import io.delayq.cli.internal.shell.Output;

/** Shows the server's warnings about a file's first lines. A mistake is usually on every line. */
final class LineWarnings {
  private static final int MOST_SHOWN = 20;
  static final String TAKEN = "a job outside the token's groups has the id";

  private final Output output;
  private long lines;
  private long outOfScope;

  LineWarnings(Output output) {
    this.output = output;
  }

  void passOn(JobLine line, JsonNode receipt) {
    if (receipt.path("outOfScope").asBoolean() && ++outOfScope <= MOST_SHOWN) {
      output.error("line " + line.number() + " was not stored: " + TAKEN);
    }
    if (receipt.has("warnings") && ++lines <= MOST_SHOWN) {
      output.warnings("line " + line.number() + ": ", receipt);
    }
  }

  /** How many lines were not stored, though their batch was. */
  long outOfScope() {
    return outOfScope;
  }

  void sumUp() {
    if (outOfScope > MOST_SHOWN) {
      output.error("in all, " + Output.counted(outOfScope, "line") + " were not stored: " + TAKEN);
    }
    if (lines > MOST_SHOWN) {
      output.warn("warning: in all, " + Output.counted(lines, "line") + " got warnings");
    }
  }
}
