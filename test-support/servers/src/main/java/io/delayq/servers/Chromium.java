package io.delayq.servers;

import java.io.IOException;
import java.nio.file.Path;

/** The installed browser. Without one a test is aborted, or under {@code bin/test} it fails. */
public final class Chromium {
  private Chromium() {}

  public static Path program() throws IOException {
    return Programs.require("chromium");
  }
}
