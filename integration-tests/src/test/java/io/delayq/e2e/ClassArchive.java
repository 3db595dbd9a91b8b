package io.delayq.e2e;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The classes that a server loads, in an archive for the JVM's class-data sharing. The tests start
 * hundreds of JVMs, which would otherwise spend most of their time reading and checking the same
 * classes.
 */
final class ClassArchive {
  /** The jars come first, since the JVM archives nothing from behind a folder. */
  static final String CLASS_PATH =
      Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
          .sorted(Comparator.comparing(entry -> !entry.endsWith(".jar")))
          .collect(Collectors.joining(File.pathSeparator));

  private static Path archive;

  private ClassArchive() {}

  /**
   * The JVM's option to use it. It is made at the first call, by a server that starts and stops.
   */
  static synchronized String option() throws IOException {
    if (archive == null) {
      Path folder = Files.createTempDirectory(Path.of("target").toAbsolutePath(), "classes-");
      archive = folder.resolve("server.jsa");
      ServerProcess server =
          new ServerProcess(
              folder,
              command ->
                  command.set(command.indexOf(using()), "-XX:ArchiveClassesAtExit=" + archive),
              Map.of(),
              List.of("--port", "0"));
      try {
        server.api();
      } finally {
        server.sigterm();
        server.awaitExit();
      }
    }
    return using();
  }

  private static String using() {
    return "-XX:SharedArchiveFile=" + archive;
  }
}
