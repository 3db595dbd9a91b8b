package io.delayq.cli.internal.client;

import com.fasterxml.jackson.databind.JsonNode;
import io.delayq.cli.internal.shell.Json;

/** A command that is one call. With {@code --json} it prints the API's reply, or {@code {}}. */
abstract class CallCommand extends ClientCommand {
  abstract Request request();

  /** Shows the reply to people. */
  abstract void print(JsonNode reply);

  JsonNode call(ApiClient api) {
    return api.call(request());
  }

  @Override
  final void run(ApiClient api) {
    JsonNode reply = call(api);
    output.document(reply.isObject() ? reply : Json.object());
    print(reply);
    output.warnings("", reply);
  }
}
