package io.delayq.api.internal.json;

import io.delayq.job.Debounce;

/** A job's debounce in JSON. What is written can be read again. */
final class DebounceJson {
  private static final Fields<DebounceJson> FIELDS =
      new Fields<DebounceJson>()
          .with("maxWait", (draft, json) -> draft.debounce = Debounce.maxWait(json.duration()));

  private Debounce debounce = Debounce.untilQuiet();

  private DebounceJson() {}

  static Debounce read(JsonInput json) {
    return FIELDS.read(json, new DebounceJson(), draft -> draft.debounce);
  }

  static JsonOutput.Content write(Debounce debounce) {
    return json -> debounce.maxWait().ifPresent(longest -> json.duration("maxWait", longest));
  }
}
