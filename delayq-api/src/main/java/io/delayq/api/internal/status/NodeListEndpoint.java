package io.delayq.api.internal.status;

import io.delayq.api.internal.http.Reply;
import io.delayq.api.internal.json.JsonOutput;
import io.delayq.api.internal.routing.Call;
import io.delayq.engine.NodeInfo;
import java.util.List;

/** Lists the nodes on the store. It waits for the store. */
public final class NodeListEndpoint {
  private NodeListEndpoint() {}

  public static Reply list(Call call) {
    List<NodeInfo> nodes = call.delayq().nodes();
    return Reply.json(200, json -> json.objects("nodes", nodes, NodeListEndpoint::write));
  }

  private static JsonOutput.Content write(NodeInfo node) {
    return json -> {
      json.text("name", node.name());
      json.text("version", node.version());
      json.instant("startedAt", node.startedAt());
      json.instant("seenAt", node.seenAt());
      json.texts("topics", node.topics());
      json.flag("delivers", node.delivers());
    };
  }
}
