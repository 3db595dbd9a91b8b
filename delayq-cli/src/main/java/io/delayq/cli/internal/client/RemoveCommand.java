package io.delayq.cli.internal.client;

import io.delayq.cli.internal.shell.Table;
import io.delayq.internal.text.Names;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** A command that removes named things one by one. The server does not say if there was one. */
abstract class RemoveCommand extends ClientCommand {
  @Parameters(arity = "1..*", paramLabel = "NAME", description = "Those to remove.")
  List<String> names = new ArrayList<>();

  private final String kind;

  RemoveCommand(String kind) {
    this.kind = kind;
  }

  @Override
  final void run(ApiClient api) {
    String list = kind + "s";
    new BulkChange(
            list,
            names,
            name ->
                Request.delete(
                    "/v1/" + list + "/" + Names.requireName(kind, name), Request.NO_CONTENT))
        .make(api, output, gone -> "There is now no " + kind + " " + Table.cell(gone, "name"));
  }

  @Command(
      name = "delete-schedule",
      description = "Removes schedules, but not the jobs that they have made.",
      footer = {"  delayq delete-schedule nightly-report"})
  static final class OfSchedule extends RemoveCommand {
    OfSchedule() {
      super("schedule");
    }
  }

  @Command(
      name = "delete-key",
      description = "Removes signing keys. Attempts of jobs that name one then fail.",
      footer = {"  delayq delete-key shop"})
  static final class OfKey extends RemoveCommand {
    OfKey() {
      super("key");
    }
  }

  @Command(
      name = "revoke-token",
      description = "Revokes stored tokens, on all nodes within a poll interval.",
      footer = {"  delayq revoke-token billing"})
  static final class OfToken extends RemoveCommand {
    OfToken() {
      super("token");
    }
  }
}
