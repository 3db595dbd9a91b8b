package io.delayq.servers;

import static java.time.Duration.ofMinutes;

import java.io.IOException;
import java.nio.file.Path;

/** Installed server programs. The script that installs them also knows where to look. */
public final class Programs {
  /** A module's tests run in its own folder, one below the root. */
  private static final Path SCRIPT =
      Path.of(System.getProperty("delayq.root", ".."), "test-support/servers/server-programs");

  private Programs() {}

  /**
   * The path of the server's main program.
   *
   * @throws UnavailableException if it is not installed
   */
  public static Path find(String server) throws IOException {
    Exit exit;
    try {
      exit = Exit.of(new ProcessBuilder("bash", SCRIPT.toString(), "find", server), ofMinutes(1));
    } catch (IOException e) {
      throw new UnavailableException("cannot look for its programs: " + e.getMessage());
    }
    if (!exit.succeeded()) {
      throw new UnavailableException(exit.output());
    }
    // The path is the last line. Before it bash may have warned, of a missing locale for one.
    return Path.of(exit.output().substring(exit.output().lastIndexOf('\n') + 1));
  }

  /** The same for a test, which is aborted without it, or under {@code bin/test} fails. */
  static Path require(String server) throws IOException {
    try {
      return find(server);
    } catch (UnavailableException missing) {
      throw SharedServers.OF_THIS_JVM.refusal(server, missing);
    }
  }
}
