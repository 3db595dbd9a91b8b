package io.delayq.api.internal.json;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.delayq.handler.Outcome;
import io.delayq.input.InvalidInputException;
import io.delayq.pull.Settlement;
import java.time.Duration;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads a pull worker's word on one job. */
public final class SettlementReader {
  private static final String NO_REASON = "the worker gave no reason";
  private static final Fields<SettlementReader> LISTED =
      new Fields<SettlementReader>()
          .with("id", (draft, json) -> draft.id = json.stringOrInteger())
          .with("leaseToken", (draft, json) -> draft.token = json.stringOrInteger())
          .with("outcome", (draft, json) -> draft.ending = json.choice(Ending.values()))
          .with("result", (draft, json) -> draft.result = result(json))
          .with("error", (draft, json) -> draft.error = json.string())
          .with("retryIn", (draft, json) -> draft.retryIn = json.duration())
          .with("permanent", (draft, json) -> draft.permanent = json.flag())
          .with("delay", (draft, json) -> draft.delay = json.duration());
  private static final Map<Ending, Fields<SettlementReader>> ALONE =
      Map.of(
          Ending.COMPLETE, LISTED.only("leaseToken", "result"),
          Ending.FAIL, LISTED.only("leaseToken", "error", "retryIn", "permanent"),
          Ending.RELEASE, LISTED.only("leaseToken", "delay"));

  /** The ways to end a lease. */
  public enum Ending {
    COMPLETE,
    FAIL,
    RELEASE
  }

  private @Nullable String id;
  private @Nullable String token;
  private @Nullable Ending ending;
  private @Nullable String result;
  private @Nullable String error;
  private @Nullable Duration retryIn;
  private boolean permanent;
  private @Nullable Duration delay;

  private SettlementReader() {}

  /** Reads a request whose path names the job and the ending. */
  public static Settlement read(JsonInput json, String id, Ending ending) {
    SettlementReader draft = new SettlementReader();
    draft.id = id;
    draft.ending = ending;
    return requireNonNull(ALONE.get(ending)).read(json, draft, SettlementReader::finish);
  }

  /** Reads an entry of a list, which names them itself. */
  public static Settlement readListed(JsonInput json) {
    return LISTED.read(json, new SettlementReader(), SettlementReader::finish);
  }

  private static String result(JsonInput json) {
    return json.isString() ? json.string() : new String(json.verbatim(), UTF_8);
  }

  private Settlement finish() {
    return Settlement.of(
        Fields.required("id", id), Fields.required("leaseToken", token), outcome());
  }

  private Outcome outcome() {
    Ending given = Fields.required("outcome", ending);
    onlyWith(Ending.COMPLETE, "result", result != null);
    onlyWith(Ending.FAIL, "error", error != null);
    onlyWith(Ending.FAIL, "retryIn", retryIn != null);
    onlyWith(Ending.FAIL, "permanent", permanent);
    onlyWith(Ending.RELEASE, "delay", delay != null);
    return switch (given) {
      case COMPLETE -> result == null ? Outcome.done() : Outcome.done(result);
      case FAIL -> failure(requireNonNullElse(error, NO_REASON));
      case RELEASE -> Outcome.snoozed(requireNonNullElse(delay, Duration.ZERO));
    };
  }

  private Outcome failure(String reason) {
    if (retryIn == null) {
      return permanent ? Outcome.failedForGood(reason) : Outcome.failed(reason);
    }
    if (permanent) {
      throw Words.both("retryIn", "permanent");
    }
    return Outcome.failed(reason).retryingIn(retryIn);
  }

  private void onlyWith(Ending needed, String field, boolean given) {
    if (given && ending != needed) {
      throw new InvalidInputException(field, "goes only with the outcome " + Words.of(needed));
    }
  }
}
