package io.delayq.embedding;

import static org.assertj.core.api.Assertions.assertThat;

import io.delayq.servers.TestStore;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** DelayQ as a guest in another program's JVM, with only what the PostgreSQL store brings. */
class HostTest {
  private static final Pattern OF_THE_HOST =
      Pattern.compile(
          "[/\\\\](test-classes$|delayq-(domain|jooq|store-sql|store-postgres)[/\\\\]"
              + "|(r2dbc-spi|reactive-streams|HikariCP|slf4j-api|postgresql)-\\d)");

  @ParameterizedTest
  @EnumSource
  void closingLeavesNothingBehindAndNothingIsPrinted(Host.Pool pool, @TempDir Path folder)
      throws Exception {
    Path stdout = folder.resolve("stdout");
    Path stderr = folder.resolve("stderr");
    Process host =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                // With no collector, no cleaner can close a connection that was only dropped.
                "-XX:+UnlockExperimentalVMOptions",
                "-XX:+UseEpsilonGC",
                "-Xlog:disable",
                "-Xmx512m",
                "-cp",
                classPath(),
                Host.class.getName(),
                TestStore.POSTGRES.url(),
                TestStore.newNamespace(),
                pool.name())
            .redirectOutput(stdout.toFile())
            .redirectError(stderr.toFile())
            .start();
    try {
      boolean exited = host.waitFor(2, TimeUnit.MINUTES);

      // SLF4J says that it has no back end, and the JVM may name the options that it picked up.
      assertThat(Files.readAllLines(stderr))
          .filteredOn(line -> !line.startsWith("SLF4J(W): ") && !line.contains("Picked up "))
          .isEmpty();
      assertThat(stdout).isEmptyFile();
      assertThat(exited).as("the JVM exits by itself").isTrue();
      assertThat(host.exitValue()).isZero();
    } finally {
      host.destroyForcibly();
    }
  }

  private static String classPath() {
    return Pattern.compile(File.pathSeparator)
        .splitAsStream(System.getProperty("java.class.path"))
        .filter(OF_THE_HOST.asPredicate())
        .collect(Collectors.joining(File.pathSeparator));
  }
}
