package io.delayq.cli.internal.client;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.delayq.access.Role;
import io.delayq.cli.internal.shell.Json;
import io.delayq.cli.internal.shell.Table;
import io.delayq.internal.text.Names;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "create-token",
    description = "Stores a token, and prints its secret, which is shown only this once.",
    footer = {
      "  delayq create-token billing --role producer --topic 'billing.*' > billing.secret",
      "  delayq create-token support --role viewer --no-bodies --expires-at 2030-01-31T09:00:00Z"
    })
final class CreateTokenCommand extends CallCommand {
  @Parameters(paramLabel = "NAME", description = "How the audit names it.")
  String name = "";

  @Option(
      names = "--role",
      paramLabel = "ROLE",
      required = true,
      description = "admin, producer, worker or viewer.")
  String role = "";

  @Option(
      names = "--topic",
      paramLabel = "NAME",
      description = "Only this topic. Repeatable, and may end in *.")
  List<String> topics = new ArrayList<>();

  @Option(names = "--group", paramLabel = "NAME", description = "Only this group's jobs. Likewise.")
  List<String> groups = new ArrayList<>();

  @Option(names = "--key", paramLabel = "NAME", description = "A key to sign with. Likewise.")
  List<String> keys = new ArrayList<>();

  @Option(names = "--no-bodies", description = "Hide bodies, headers, results and URLs' queries.")
  boolean noBodies;

  @Option(names = "--expires-at", paramLabel = "TIME", description = "Refuse it from then on.")
  @Nullable String expiresAt;

  @Mixin ZoneFlag zone = new ZoneFlag();

  @Override
  Request request() {
    ObjectNode token =
        Json.object()
            .put("name", Names.requireName("token", name))
            .put("role", Arguments.word("--role", role, Role.class))
            .put("bodies", !noBodies)
            .put("expiresAt", zone.instant("--expires-at", expiresAt));
    topics.forEach(topic -> token.withArrayProperty("topics").add(topic));
    groups.forEach(
        group -> token.withArrayProperty("groups").add(Arguments.requireDecoded("--group", group)));
    keys.forEach(key -> token.withArrayProperty("keys").add(key));
    return Request.post("/v1/tokens", token, "secret");
  }

  @Override
  void print(JsonNode token) {
    output.line(Table.cell(token, "secret"));
  }
}
