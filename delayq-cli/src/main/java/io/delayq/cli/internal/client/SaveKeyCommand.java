package io.delayq.cli.internal.client;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.delayq.cli.internal.shell.Json;
import io.delayq.cli.internal.shell.TextLines;
import io.delayq.internal.text.Names;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "save-key",
    description = "Creates or replaces a signing key.",
    footer = {"  delayq save-key shop --secret-file shop.secret"})
final class SaveKeyCommand extends CallCommand {
  private static final int MOST_LINES = 100;

  @Parameters(paramLabel = "NAME", description = "What jobs give as their signing key.")
  String name = "";

  /** An argument would be seen by every user of the machine. */
  @Option(
      names = "--secret-file",
      paramLabel = "FILE",
      required = true,
      description = "Its secrets, whsec_..., one a line; - is standard input.")
  Path file = Path.of("");

  @Override
  Request request() {
    ObjectNode key = Json.object();
    TextLines.readAll(file.toString(), MOST_LINES).forEach(key.putArray("secrets")::add);
    return Request.put("/v1/keys/" + Names.requireName("key", name), key, Request.NO_CONTENT);
  }

  @Override
  void print(JsonNode none) {
    output.line("Saved key " + name);
  }
}
