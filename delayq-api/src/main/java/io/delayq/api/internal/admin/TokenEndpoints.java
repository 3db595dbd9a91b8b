package io.delayq.api.internal.admin;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.delayq.access.Token;
import io.delayq.api.internal.http.Problem;
import io.delayq.api.internal.http.Reply;
import io.delayq.api.internal.json.TokenJson;
import io.delayq.api.internal.json.Words;
import io.delayq.api.internal.routing.Call;
import io.delayq.internal.text.Texts;
import java.util.List;
import java.util.concurrent.CompletionStage;

/**
 * Making, listing and revoking stored tokens, each of which waits for the store; and telling a
 * caller of its own.
 *
 * @param required whether this server asks for tokens
 */
public record TokenEndpoints(boolean required) {
  public Reply create(Call call) {
    Token token = call.json(TokenJson::read);
    if (!required) {
      call.warnings()
          .add("token counts only on a server with a configured token, and this one has none");
    }
    String secret = call.delayq().tokens().create(token).orElseThrow(() -> taken(token));
    return call.reply(201, TokenJson.write(token).and(json -> json.text("secret", secret)))
        .withHeader("Cache-Control", "no-store");
  }

  public Reply list(Call call) {
    List<Token> tokens = call.delayq().tokens().list();
    return Reply.json(200, json -> json.objects("tokens", tokens, TokenJson::write));
  }

  public Reply revoke(Call call) {
    call.delayq().tokens().revoke(call.name());
    return Reply.noContent();
  }

  public CompletionStage<Reply> session(Call call) {
    return completedFuture(
        Reply.json(
            200,
            json -> {
              json.flag("tokensRequired", required);
              json.texts("roles", call.caller().roles().stream().map(Words::of).toList());
              call.caller()
                  .token()
                  .ifPresent(token -> json.object("token", TokenJson.write(token)));
            }));
  }

  private static Problem taken(Token token) {
    return new Problem(
        Problem.Code.NAME_TAKEN,
        "there is a token "
            + Texts.quote(token.name())
            + " already; revoke it, or choose another name");
  }
}
