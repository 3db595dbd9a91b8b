package io.delayq.api.internal.json;

import io.delayq.internal.text.HeaderMask;
import io.delayq.job.Body;
import java.util.Map;

/** How much is written of a job that is yet to be made: a schedule's, or a follower. */
public enum Disclosure {
  /** For a list: no credentials and no bodies. */
  OUTLINE,
  /** For a reply about one thing: no credentials. */
  MASKED,
  /** For an export: everything. */
  EXACT;

  Map<String, String> of(Map<String, String> headers) {
    return this == EXACT ? headers : HeaderMask.masked(headers);
  }

  Body of(Body body) {
    return this == OUTLINE ? Body.none() : body;
  }
}
