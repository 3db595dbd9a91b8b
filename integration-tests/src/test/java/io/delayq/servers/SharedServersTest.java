package io.delayq.servers;

import static io.delayq.servers.TestStore.MEMORY;
import static io.delayq.servers.TestStore.POSTGRES;
import static io.delayq.servers.TestStore.SQLITE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.opentest4j.TestAbortedException;

class SharedServersTest {
  private final ByteArrayOutputStream console = new ByteArrayOutputStream();
  @TempDir Path directory;

  @Test
  void aMissingServerAbortsItsTestsAndIsMentionedOnce() throws IOException {
    try (SharedServers servers = servers(SharedServersTest::notInstalled, false)) {
      assertThatThrownBy(() -> servers.use(POSTGRES)).isInstanceOf(TestAbortedException.class);
      assertThatThrownBy(() -> servers.use(POSTGRES)).hasMessageContaining("not installed");
    }

    assertThat(console.toString(UTF_8)).containsOnlyOnce("POSTGRES are left out: not installed");
    assertThat(report()).containsPattern("POSTGRES +left out .*not installed");
  }

  @Test
  void aMissingServerFailsItsTestsWhenStoresAreRequired() throws IOException {
    try (SharedServers servers = servers(SharedServersTest::notInstalled, true)) {
      assertThatThrownBy(() -> servers.use(POSTGRES)).isInstanceOf(IllegalStateException.class);
    }

    assertThat(report()).containsPattern("POSTGRES +NO .*not installed");
  }

  @Test
  void oracleIsNotRequiredWithoutDocker() throws IOException {
    try (SharedServers servers = servers(new Sources(Map.of(), () -> false)::provide, true)) {
      assertThatThrownBy(() -> servers.use(TestStore.ORACLE))
          .isInstanceOf(TestAbortedException.class);
    }

    assertThat(report()).containsPattern("ORACLE +left out .*needs Docker or TEST_ORACLE_URL");
  }

  @Test
  void aBadUrlInTheEnvironmentFailsAndShowsNoPassword() throws IOException {
    Sources sources =
        new Sources(Map.of("TEST_POSTGRES_URL", "postgres://u:se cret@"), () -> false);

    try (SharedServers servers = servers(sources::provide, false)) {
      assertThatThrownBy(() -> servers.use(POSTGRES))
          .isInstanceOf(IllegalStateException.class)
          .hasMessageContaining("must look like")
          .satisfies(e -> assertThat(e.getCause()).hasNoCause().hasMessageNotContaining("cret"));
    }

    assertThat(report()).containsPattern("POSTGRES +NO ").doesNotContain("cret");
  }

  @Test
  void onlyAStoreThatATestUsedCountsAsRun() throws IOException {
    try (SharedServers servers = servers(new Sources(Map.of(), () -> false)::provide, true)) {
      servers.use(SQLITE);
      servers.get(MEMORY);
    }

    assertThat(report())
        .containsPattern("SQLITE +yes +temporary file +SQLite 3\\.")
        .containsPattern("MEMORY +NO ")
        .containsPattern("POSTGRES +NO ");
  }

  @Test
  void theReportHoldsWhatEachTestJvmRan() throws IOException {
    SharedServers.Provider provider = new Sources(Map.of(), () -> false)::provide;
    try (SharedServers one = servers(provider, true);
        SharedServers other = servers(provider, true)) {
      one.use(SQLITE);
      other.get(SQLITE);
      other.use(MEMORY);
    }

    assertThat(report()).containsPattern("SQLITE +yes ").containsPattern("MEMORY +yes ");
  }

  private static Server notInstalled(TestStore store) {
    throw new UnavailableException("not installed: " + store);
  }

  private SharedServers servers(SharedServers.Provider provider, boolean required) {
    Report report = new Report(directory.resolve("stores.txt"));
    return new SharedServers(provider, required, report, new PrintStream(console, true, UTF_8));
  }

  private String report() throws IOException {
    return Files.readString(directory.resolve("stores.txt"));
  }
}
