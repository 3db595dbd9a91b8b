package io.delayq.app;

import static java.util.Objects.requireNonNullElse;

import io.delayq.app.internal.client.ClientCommands;
import java.lang.System.Logger.Level;
import java.util.Map;
import org.slf4j.bridge.SLF4JBridgeHandler;
import org.slf4j.helpers.NOP_FallbackServiceProvider;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ScopeType;

/** The {@code delayq} program. */
@Command(
    name = "delayq",
    description = "Runs jobs at a chosen time, and keeps them in the database you already run.",
    synopsisSubcommandLabel = "COMMAND",
    scope = ScopeType.INHERIT,
    mixinStandardHelpOptions = true,
    versionProvider = Main.Version.class,
    abbreviateSynopsis = true,
    sortOptions = false,
    usageHelpWidth = 100)
public final class Main {
  private Main() {}

  /** Runs a command, and exits with 0 if it is done, 1 if it failed and 2 for wrong usage. */
  public static void main(String[] args) {
    String first = args.length == 0 ? "" : args[0];
    System.exit(
        ClientCommands.named(first, System.getenv())
            .map(Main::alone)
            .orElseGet(Main::withLog)
            .execute(args));
  }

  /** A client starts sooner without the other commands, and the log that it has no use for. */
  private static CommandLine alone(CommandSpec client) {
    System.setProperty("slf4j.provider", NOP_FallbackServiceProvider.class.getName());
    System.setProperty("slf4j.internal.verbosity", "WARN");
    return configured(new CommandLine(new Main()).addSubcommand(client));
  }

  private static CommandLine withLog() {
    SLF4JBridgeHandler.removeHandlersForRootLogger();
    SLF4JBridgeHandler.install();
    Thread.setDefaultUncaughtExceptionHandler(Main::logUncaught);
    return commandLine(System.getenv());
  }

  /** The JVM would print it past the log's layout. */
  private static void logUncaught(Thread thread, Throwable failure) {
    try {
      System.getLogger(Main.class.getName())
          .log(Level.ERROR, "The thread " + thread.getName() + " failed", failure);
    } catch (LinkageError brokenInstallation) {
      // Otherwise the JVM would name neither error.
      System.err.println("delayq: " + failure + "; and the log failed with " + brokenInstallation);
    }
  }

  /** Every command, with these variables for its environment. */
  static CommandLine commandLine(Map<String, String> environment) {
    CommandLine delayq = new CommandLine(new Main()).addSubcommand(ServeCommand.spec(environment));
    ClientCommands.addTo(delayq, environment)
        .addSubcommand(new MigrateCommand(environment).spec())
        .addSubcommand(new ExportCommand(environment).spec())
        .addSubcommand(new ImportCommand(environment).spec())
        .addSubcommand(new CopyCommand(environment).spec())
        .addSubcommand(new ImportLegacyCommand(environment).spec());
    return configured(delayq);
  }

  private static CommandLine configured(CommandLine delayq) {
    return delayq
        // A password may start with an @, which would otherwise name a file of arguments.
        .setExpandAtFiles(false)
        .setUsageHelpLongOptionsMaxWidth(30)
        .setParameterExceptionHandler(Refusals::wrongUsage)
        .setExecutionExceptionHandler(Refusals::failed);
  }

  /** Reads the version from the jar's manifest. */
  static final class Version implements IVersionProvider {
    static String number() {
      return requireNonNullElse(Main.class.getPackage().getImplementationVersion(), "(unpackaged)");
    }

    @Override
    public String[] getVersion() {
      return new String[] {"DelayQ " + number()};
    }
  }
}
