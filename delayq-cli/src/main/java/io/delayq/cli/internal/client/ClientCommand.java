package io.delayq.cli.internal.client;

import io.delayq.cli.internal.settings.ClientSettings;
import io.delayq.cli.internal.settings.Settings;
import io.delayq.cli.internal.settings.SettingsCommand;
import io.delayq.cli.internal.shell.CommandFailure;
import io.delayq.cli.internal.shell.Json;
import io.delayq.cli.internal.shell.Output;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;

/** A command that calls a server. */
@Command(footerHeading = "%nExamples:%n")
public abstract class ClientCommand extends SettingsCommand {
  /** For a call that goes through all of a topic's jobs. */
  static final Duration BULK_TIMEOUT = Duration.ofMinutes(30);

  @Mixin final Output output = new Output();

  ClientCommand() {
    super(ClientSettings.ALL);
  }

  /** All of them and {@code completion}, in the order in which the help lists them. */
  public static Stream<CommandSpec> all(Map<String, String> environment) {
    return Stream.concat(
        clients().map(command -> command.specIn(environment)),
        Stream.of(CommandSpec.forAnnotatedObject(new CompletionCommand())));
  }

  /** The command that calls a server under this name, if there is one. */
  public static Optional<CommandSpec> named(String name, Map<String, String> environment) {
    return clients()
        .filter(command -> command.getClass().getAnnotation(Command.class).name().equals(name))
        .findFirst()
        .map(command -> command.specIn(environment));
  }

  /** Does the work. It fails by throwing, or by {@link Output#error}. */
  abstract void run(ApiClient api);

  Duration defaultTimeout() {
    return Duration.ofSeconds(30);
  }

  @Override
  public final Integer call() {
    Settings settings = readSettings(ClientSettings.ALL, ClientSettings::resembles, output::warn);
    Duration timeout = settings.find(ClientSettings.REQUEST_TIMEOUT).orElse(defaultTimeout());
    try {
      run(new ApiClient(settings, timeout));
    } catch (FailedCall failed) {
      output.fail(failed.problem(), failed.line());
    } catch (CommandFailure failure) {
      String line = String.valueOf(failure.getMessage());
      output.fail(Json.problem("failed", line), line);
    }
    return output.finish() ? ExitCode.OK : ExitCode.SOFTWARE;
  }

  private static Stream<ClientCommand> clients() {
    return Stream.of(
        new AddCommand(),
        new GetCommand(),
        new ReportCommand.Find(),
        new WaitCommand(),
        new ListCommand(),
        new EditCommand.Cancel(),
        new EditCommand.Retry(),
        new EditCommand.Move(),
        new EditCommand.Delete(),
        new RedriveCommand(),
        new EraseCommand.Purge(),
        new ApplyCommand(),
        new TopicsCommand(),
        new PauseCommand.Pause(),
        new PauseCommand.Resume(),
        new SetTopicCommand(),
        new TopicSettingCommand.Hours(),
        new TopicSettingCommand.OnDead(),
        new EraseCommand.OfTopic(),
        new GroupsCommand(),
        new GroupRulesCommand(),
        new GroupChangeCommand.Pause(),
        new GroupChangeCommand.Resume(),
        new GroupChangeCommand.Limit(),
        new EraseCommand.OfGroup(),
        new SchedulesCommand(),
        new ScheduleCommand.Save(),
        new ScheduleCommand.Change(),
        new ScheduleCommand.Pause(),
        new ScheduleCommand.Resume(),
        new ScheduleCommand.RunNow(),
        new RemoveCommand.OfSchedule(),
        new ClaimCommand(),
        new LeaseCommand.Extend(),
        new LeaseCommand.Complete(),
        new LeaseCommand.Fail(),
        new LeaseCommand.Release(),
        new SettleCommand(),
        new SaveKeyCommand(),
        new RemoveCommand.OfKey(),
        new ReportCommand.StoredTokens(),
        new CreateTokenCommand(),
        new RemoveCommand.OfToken(),
        new ServerCommand.WhoAmI(),
        new AuditCommand(),
        new ReadingCommand.Overview(),
        new ReadingCommand.Forecast(),
        new HostsCommand(),
        new ReportCommand.Nodes(),
        new ServerCommand.Status(),
        new ServerCommand.Health(),
        new ServerCommand.Metrics(),
        new ServerCommand.OpenApi(),
        new ClockCommand());
  }
}
