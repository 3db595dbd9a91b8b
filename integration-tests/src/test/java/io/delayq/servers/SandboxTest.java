package io.delayq.servers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class SandboxTest {
  @Test
  void closingEndsItsServersAndRemovesTheirFiles() throws IOException {
    Path pidFile;
    ProcessHandle server;
    try (Sandbox sandbox = Sandbox.create()) {
      pidFile = sandbox.resolve("pid");
      sandbox.start(
          Ports.free(),
          List.of("sh", "-c", "echo $$ > new && mv new pid && exec sleep 120"),
          "KILL",
          () -> Files.size(pidFile));
      server = ProcessHandle.of(Long.parseLong(Files.readString(pidFile).strip())).orElseThrow();
    }

    assertThat(server.isAlive()).isFalse();
    assertThat(pidFile.getParent()).doesNotExist();
  }

  @Test
  void aServerThatEndsAtOnceIsReportedWithItsOutput() throws IOException {
    try (Sandbox sandbox = Sandbox.create()) {
      List<String> command = List.of("sh", "-c", "printf 'bad %s' setting; exit 3");

      assertThatThrownBy(
              () ->
                  sandbox.start(
                      Ports.free(), command, "KILL", () -> Files.size(sandbox.resolve("never"))))
          .hasMessageContaining("status 3")
          .hasMessageContaining("bad setting");
    }
  }
}
