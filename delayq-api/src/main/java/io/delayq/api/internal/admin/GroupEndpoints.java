package io.delayq.api.internal.admin;

import io.delayq.api.internal.http.Reply;
import io.delayq.api.internal.json.Fields;
import io.delayq.api.internal.json.GroupJson;
import io.delayq.api.internal.routing.Call;
import io.delayq.api.internal.routing.Query;
import io.delayq.group.Group;
import io.delayq.group.GroupPage;
import io.delayq.group.GroupQuery;

/** Groups' own settings and counts. Each waits for the store. */
public final class GroupEndpoints {
  private GroupEndpoints() {}

  public static Reply list(Call call) {
    GroupPage page = call.delayq().groups().list(queryOf(call));
    return Reply.json(
        200,
        json -> {
          json.objects("groups", page.groups(), GroupJson::write);
          json.text("next", page.next().orElse(null));
        });
  }

  public static Reply get(Call call) {
    return Reply.json(200, GroupJson.write(call.delayq().groups().get(call.topic(), call.group())));
  }

  public static Reply configure(Call call) {
    Group group =
        call.delayq()
            .groups()
            .configure(call.topic(), call.group(), call.json(GroupJson::readChange));
    return call.reply(200, GroupJson.write(group));
  }

  public static Reply delete(Call call) {
    // A filter that was put in the body must not be passed over.
    call.json(Fields::readNone);
    long count = call.delayq().groups().delete(call.topic(), call.group());
    return call.reply(200, json -> json.number("count", count));
  }

  private static GroupQuery queryOf(Call call) {
    Query given = call.query();
    GroupQuery query = GroupQuery.on(call.topic());
    query = given.wholeNumber("limit").map(query::limit).orElse(query);
    query = given.optional("prefix").map(query::prefix).orElse(query);
    return given.optional("after").map(query::after).orElse(query);
  }
}
