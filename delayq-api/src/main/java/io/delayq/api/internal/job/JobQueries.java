package io.delayq.api.internal.job;

import io.delayq.api.internal.json.Words;
import io.delayq.api.internal.routing.Call;
import io.delayq.api.internal.routing.Query;
import io.delayq.job.JobQuery;
import io.delayq.job.JobState;

/** Reads which jobs a call is about. Its route decides which of the parameters it may give. */
public final class JobQueries {
  private JobQueries() {}

  public static JobQuery of(Call call) {
    JobQuery query = inAnyState(call);
    return call.query()
        .optional("state")
        .map(text -> Words.choice("state", text, JobState.values()))
        .map(query::state)
        .orElse(query);
  }

  /** The jobs of a purge, which must name a state or all. */
  public static JobQuery toPurge(Call call) {
    JobQuery query = inAnyState(call);
    return Words.choiceOrAll("state", call.query().required("state"), JobState.values())
        .map(query::state)
        .orElse(query);
  }

  private static JobQuery inAnyState(Call call) {
    Query given = call.query();
    JobQuery query = JobQuery.on(call.topic()).retrying(given.flag("retrying"));
    query = given.wholeNumber("limit").map(query::limit).orElse(query);
    query = given.optional("idPrefix").map(query::idPrefix).orElse(query);
    query = given.optional("host").map(query::host).orElse(query);
    query = given.optional("group").map(query::group).orElse(query);
    return given.optional("after").map(query::after).orElse(query);
  }
}
