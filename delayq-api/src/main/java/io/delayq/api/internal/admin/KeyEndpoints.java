package io.delayq.api.internal.admin;

import io.delayq.api.internal.http.Problem;
import io.delayq.api.internal.http.Reply;
import io.delayq.api.internal.json.Fields;
import io.delayq.api.internal.json.JsonInput;
import io.delayq.api.internal.json.UnreadableJsonException;
import io.delayq.api.internal.routing.Call;
import io.delayq.input.InvalidInputException;
import io.delayq.internal.text.Bounds;
import io.delayq.signing.SigningKey;
import java.util.List;

/** Saving and removing signing keys. Each of these waits for the store. */
public final class KeyEndpoints {
  private static final String FORM = "{\"secrets\":[\"whsec_...\"]}";

  private KeyEndpoints() {}

  public static Reply put(Call call) {
    call.delayq().keys().save(call.name(), SigningKey.parse(secrets(call).toArray(String[]::new)));
    return Reply.noContent();
  }

  public static Reply delete(Call call) {
    call.delayq().keys().delete(call.name());
    return Reply.noContent();
  }

  /** The usual refusals quote what they found, and any part of this request may be a secret. */
  private static List<String> secrets(Call call) {
    try {
      return call.json(json -> Fields.readList(json, "secrets", JsonInput::string));
    } catch (UnreadableJsonException malformed) {
      throw new Problem(Problem.Code.MALFORMED_JSON, "the request is not valid JSON; send " + FORM);
    } catch (InvalidInputException misshapen) {
      throw new InvalidInputException(
          "secrets",
          "must be the only field, and a list of 1 to %d strings: %s"
              .formatted(Bounds.MAX_SECRETS, FORM));
    }
  }
}
