package io.delayq.servers;

import java.io.IOException;
import java.nio.file.Path;

/** The second browser, found as {@link Chromium} is. */
public final class Firefox {
  private Firefox() {}

  public static Path program() throws IOException {
    return Programs.require("firefox");
  }
}
