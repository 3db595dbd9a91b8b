package io.delayq.app.internal.storecommands;

import io.delayq.app.internal.Stores;
import io.delayq.app.internal.settings.ServerSettings;
import io.delayq.app.internal.settings.StoreSettings;
import io.delayq.cli.internal.settings.ClientSettings;
import io.delayq.cli.internal.settings.Setting;
import io.delayq.cli.internal.settings.Settings;
import io.delayq.cli.internal.settings.SettingsCommand;
import io.delayq.cli.internal.shell.CommandFailure;
import io.delayq.cli.internal.shell.Output;
import io.delayq.input.InvalidInputException;
import io.delayq.store.Store;
import io.delayq.store.StoreOptions;
import io.delayq.store.redis.RedisOptions;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;

/** A command that works on a store itself. It reads the server's settings, and needs no server. */
@Command(footerHeading = "%nExamples:%n")
public abstract class StoreCommand extends SettingsCommand {
  /** All but {@code signals}: no running node needs waking for these commands' sake. */
  static final List<Setting<?>> STORE_FLAGS =
      Stream.concat(Stream.of(Settings.CONFIG), StoreSettings.ALL.stream())
          .filter(setting -> !setting.equals(StoreSettings.SIGNALS))
          .toList();

  @Mixin final Output output = new Output();

  private final List<Setting<?>> known;

  StoreCommand(List<Setting<?>> flags) {
    super(flags);
    known = Stream.concat(ServerSettings.ALL.stream(), flags.stream()).distinct().toList();
  }

  /** All of them, in the order in which the help lists them. */
  public static Stream<CommandSpec> all(Map<String, String> environment) {
    return Stream.of(
            new MigrateCommand(),
            new ExportCommand(),
            new ImportCommand(),
            new CopyCommand(),
            new RekeyCommand(),
            new ImportLegacyCommand())
        .map(command -> command.specIn(environment));
  }

  /** Does the work. It fails by throwing. */
  abstract void run(Settings settings);

  /** Opens the store that a command is to fill. */
  static Store openTarget(String url, StoreOptions options, RedisOptions redis) {
    if (url.startsWith("memory:")) {
      throw new InvalidInputException(
          "store", "is memory:, which would keep nothing once this command ends");
    }
    return Stores.open(url, options, redis);
  }

  static Store openTarget(Settings settings) {
    return StoreSettings.protect(
        openTarget(
            settings.get(StoreSettings.STORE),
            StoreSettings.options(settings),
            StoreSettings.redisOptions(settings)),
        settings);
  }

  @Override
  public final Integer call() {
    // These commands use no token, and the shell's may be a client's, which a server would refuse.
    run(readSettings(known, variable -> !ClientSettings.reads(variable), output::warn));
    if (output.isClosed()) {
      throw new CommandFailure("the output is not complete, as it cannot be written");
    }
    return ExitCode.OK;
  }
}
