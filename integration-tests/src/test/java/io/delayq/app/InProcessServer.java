package io.delayq.app;

import io.delayq.api.internal.ApiOptions;
import io.delayq.api.internal.clock.TestClock;
import io.delayq.app.internal.settings.ApiSettings;
import io.delayq.app.internal.settings.ServerSettings;
import io.delayq.cli.internal.settings.Settings;
import io.delayq.cli.internal.settings.SettingsCommand;
import java.net.URI;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import picocli.CommandLine;

/** The parts of {@code delayq serve} in this JVM, which spares a test the start of another. */
@CommandLine.Command
public final class InProcessServer extends SettingsCommand implements AutoCloseable {
  private final Shutdown shutdown = new Shutdown();
  private URI url;

  private InProcessServer() {
    super(ServerSettings.ALL);
  }

  /** It has its jobs in memory, and a test clock. */
  public static InProcessServer start(String... flags) {
    InProcessServer server = new InProcessServer();
    Map<String, String> variables =
        Map.of(
            "DELAYQ_STORE",
            "memory:",
            "DELAYQ_TEST_CLOCK",
            "true",
            "DELAYQ_PORT",
            "0",
            "DELAYQ_SHUTDOWN_GRACE",
            "0s");
    new CommandLine(server.specIn(variables)).parseArgs(flags);
    server.call();
    return server;
  }

  @Override
  public Integer call() {
    Settings settings = readSettings(ServerSettings.ALL, variable -> true, warning -> {});
    Optional<TestClock> clock = ServerSettings.testClock(settings);
    ApiOptions options = ApiSettings.options(settings).testClock(clock.orElseThrow());
    Server server =
        DaggerServer.factory()
            .create(
                settings,
                options,
                ApiSettings.serverOptions(settings),
                clock,
                CompletableFuture.completedFuture(false),
                shutdown);
    url = URI.create(server.api().url());
    return 0;
  }

  public URI url() {
    return url;
  }

  @Override
  public void close() {
    shutdown.close();
  }
}
