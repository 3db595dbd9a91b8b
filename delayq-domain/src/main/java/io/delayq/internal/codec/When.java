package io.delayq.internal.codec;

import io.delayq.job.Debounce;
import io.delayq.job.NewJob;
import io.delayq.job.Window;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * What an {@link Envelope} says about a job's time.
 *
 * @param firstCallAt for a debounced job, when the first call came that it has absorbed; or else 0
 * @param replacesACall whether a replace stored the job while a debounced call waited for its id
 */
public record When(
    @Nullable Debounce debounce,
    long firstCallAt,
    boolean replacesACall,
    @Nullable Duration spread,
    @Nullable Window window) {
  static final When NONE = new When(null, 0, false, null, null);

  private static final int FIRST_CALL_AT = 1;
  private static final int MAX_WAIT = 2;
  private static final int SPREAD = 3;
  private static final int WINDOW = 4;
  private static final int REPLACES_A_CALL = 5;

  static When of(NewJob job) {
    return new When(
        job.debounce().orElse(null),
        0,
        false,
        job.spread().orElse(null),
        job.window().orElse(null));
  }

  When firstCalledAt(long time) {
    return new When(debounce, time, replacesACall, spread, window);
  }

  When replacingACall() {
    return new When(debounce, firstCallAt, true, spread, window);
  }

  /** Whether its job was stored in the place of the debounced calls before it. */
  public boolean outdatesCalls() {
    return debounce != null || replacesACall;
  }

  /** Whether the due time says it all, so that any release runs the job rightly. */
  boolean isInTheDueTime() {
    return debounce == null && window == null;
  }

  @Nullable FieldWriter encode() {
    if (equals(NONE)) {
      return null;
    }
    FieldWriter fields = new FieldWriter();
    if (debounce != null) {
      fields.number(FIRST_CALL_AT, firstCallAt).duration(MAX_WAIT, debounce.maxWait().orElse(null));
    }
    return fields
        .numberUnlessZero(REPLACES_A_CALL, replacesACall ? 1 : 0)
        .duration(SPREAD, spread)
        .nested(WINDOW, WindowCodec.encode(window));
  }

  static When decode(Fields fields) {
    Debounce debounce =
        fields
            .find(MAX_WAIT)
            .map(longest -> Debounce.maxWait(longest.asDuration()))
            .orElse(Debounce.untilQuiet());
    return new When(
        fields.find(FIRST_CALL_AT).isPresent() ? debounce : null,
        fields.number(FIRST_CALL_AT),
        fields.number(REPLACES_A_CALL) != 0,
        fields.duration(SPREAD),
        fields.find(WINDOW).map(WindowCodec::decode).orElse(null));
  }
}
