package io.delayq.api.internal.admin;

import io.delayq.access.Audit;
import io.delayq.access.AuditEntry;
import io.delayq.access.AuditPage;
import io.delayq.api.internal.http.Reply;
import io.delayq.api.internal.json.JsonOutput;
import io.delayq.api.internal.routing.Call;

/** Reads the audit. It waits for the store. */
public final class AuditEndpoint {
  private static final int USUAL_LIMIT = 100;

  private AuditEndpoint() {}

  public static Reply list(Call call) {
    Audit audit = call.delayq().audit();
    int limit = call.query().wholeNumber("limit").orElse(USUAL_LIMIT);
    AuditPage page =
        call.query()
            .optional("after")
            .map(after -> audit.list(limit, after))
            .orElseGet(() -> audit.list(limit));
    return Reply.json(
        200,
        json -> {
          json.objects("entries", page.entries(), AuditEndpoint::write);
          json.text("next", page.next().orElse(null));
        });
  }

  private static JsonOutput.Content write(AuditEntry entry) {
    return json -> {
      json.instant("at", entry.at());
      entry.by().ifPresent(name -> json.text("by", name));
      json.word("action", entry.action());
      entry.topic().ifPresent(topic -> json.text("topic", topic));
      entry.target().ifPresent(target -> json.text("target", target));
      entry.count().ifPresent(jobs -> json.number("count", jobs));
    };
  }
}
