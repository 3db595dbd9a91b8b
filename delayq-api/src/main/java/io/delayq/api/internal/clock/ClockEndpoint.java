package io.delayq.api.internal.clock;

import io.delayq.api.internal.http.Reply;
import io.delayq.api.internal.json.Fields;
import io.delayq.api.internal.routing.Call;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** Moves the test clock. It waits until the node knows the new time. */
public record ClockEndpoint(TestClock clock) {
  private static final Fields<Draft> MOVE =
      new Fields<Draft>().with("advance", (draft, json) -> draft.advance = json.duration());

  private static final class Draft {
    @Nullable Duration advance;
  }

  public Reply advance(Call call) {
    Instant now =
        clock.advance(
            call.json(
                json ->
                    MOVE.read(
                        json, new Draft(), draft -> Fields.required("advance", draft.advance))));
    // The node's own look may come after the reply. A wait, for any job, reads the store's time
    // now.
    call.delayq().await("clock", "clock", Duration.ZERO);
    return call.reply(200, json -> json.instant("now", now));
  }
}
