package io.delayq.app;

import io.delayq.app.internal.log.Logging;
import io.delayq.app.internal.storecommands.StoreCommand;
import io.delayq.cli.internal.RootCommand;
import io.delayq.cli.internal.client.ClientCommand;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;

/** The {@code delayq} program. */
public final class Main {
  private Main() {}

  /** Runs a command, and exits with 0 if it is done, 1 if it failed and 2 for wrong usage. */
  public static void main(String[] args) {
    // A command starts sooner without the others, and a client without a log.
    String name = args.length == 0 ? "" : args[0];
    if (name.equals(ServeCommand.NAME)) {
      Logging.start();
      System.exit(
          RootCommand.of(Stream.of(new ServeCommand().specIn(System.getenv()))).execute(args));
    }
    Optional<CommandSpec> client = ClientCommand.named(name, System.getenv());
    if (client.isPresent()) {
      Logging.turnOff();
      int status = RootCommand.of(client.stream()).execute(args);
      // The JVM would wait 300 ms for the HTTP client's thread, which Java 17 has no call to end.
      Thread.currentThread().getThreadGroup().interrupt();
      System.exit(status);
    } else {
      Logging.start();
      System.exit(commandLine(System.getenv()).execute(args));
    }
  }

  /** Every command, with these variables for its environment. */
  static CommandLine commandLine(Map<String, String> environment) {
    return RootCommand.of(
        Stream.of(
                Stream.of(new ServeCommand().specIn(environment)),
                ClientCommand.all(environment),
                StoreCommand.all(environment))
            .flatMap(commands -> commands));
  }
}
