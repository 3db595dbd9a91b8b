package io.delayq.app;

import java.util.Map;
import picocli.CommandLine;

/** Gives the whole command line to tests in other packages. */
public final class Commands {
  private Commands() {}

  public static CommandLine in(Map<String, String> environment) {
    return Main.commandLine(environment);
  }
}
