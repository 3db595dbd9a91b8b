package io.delayq.cli.internal.client;

import io.delayq.internal.text.ZoneNames;
import java.time.ZoneId;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flag by which times without an offset are read. */
final class ZoneFlag {
  @Option(
      names = "--zone",
      paramLabel = "ZONE",
      description = "The zone of times that have no offset, such as Europe/Berlin.")
  @Nullable String name;

  @Nullable ZoneId id() {
    return name == null ? null : ZoneNames.parse("--zone", name);
  }

  @Nullable String instant(String flag, @Nullable String text) {
    ZoneId zone = id();
    return text == null ? null : Arguments.instant(flag, text, zone);
  }
}
