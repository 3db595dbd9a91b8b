package io.delayq.app.internal.client;

import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;

/** The commands that call a server, and the one that teaches a shell all commands. */
public final class ClientCommands {
  private ClientCommands() {}

  /** Adds them in the order in which the help lists them. */
  public static CommandLine addTo(CommandLine delayq, Map<String, String> environment) {
    all().forEach(command -> delayq.addSubcommand(command.specIn(environment)));
    return delayq.addSubcommand(new CompletionCommand());
  }

  /** The command that calls a server under this name, if there is one. */
  public static Optional<CommandSpec> named(String name, Map<String, String> environment) {
    return all()
        .filter(command -> command.getClass().getAnnotation(Command.class).name().equals(name))
        .findFirst()
        .map(command -> command.specIn(environment));
  }

  private static Stream<ClientCommand> all() {
    return Stream.of(
        new AddCommand(),
        new GetCommand(),
        new ListCommand(),
        new EditCommand.Cancel(),
        new EditCommand.Retry(),
        new RedriveCommand(),
        new TopicsCommand(),
        new PauseCommand.Pause(),
        new PauseCommand.Resume(),
        new SchedulesCommand());
  }
}
