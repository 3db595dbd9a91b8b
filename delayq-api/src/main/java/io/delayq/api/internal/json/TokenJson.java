package io.delayq.api.internal.json;

import io.delayq.access.Role;
import io.delayq.access.Scope;
import io.delayq.access.Token;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** A stored token in a request and in a reply. */
public final class TokenJson {
  private static final Fields<TokenJson> FIELDS =
      new Fields<TokenJson>()
          .with("name", (draft, json) -> draft.name = json.string())
          .with("role", (draft, json) -> draft.role = json.choice(Role.values()))
          .with(
              "topics",
              (draft, json) -> draft.scope = draft.scope.topics(json.list(JsonInput::string)))
          .with(
              "groups",
              (draft, json) ->
                  draft.scope = draft.scope.groups(json.list(JsonInput::stringOrInteger)))
          .with(
              "keys", (draft, json) -> draft.scope = draft.scope.keys(json.list(JsonInput::string)))
          .with("bodies", (draft, json) -> draft.scope = draft.scope.bodies(json.flag()))
          .with("expiresAt", (draft, json) -> draft.expiresAt = json.instant());

  private @Nullable String name;
  private @Nullable Role role;
  private Scope scope = Scope.everything();
  private @Nullable Instant expiresAt;

  private TokenJson() {}

  public static Token read(JsonInput json) {
    return FIELDS.read(json, new TokenJson(), TokenJson::finish);
  }

  private Token finish() {
    Token token =
        Token.of(Fields.required("name", name), Fields.required("role", role)).scope(scope);
    return expiresAt == null ? token : token.expiresAt(expiresAt);
  }

  public static JsonOutput.Content write(Token token) {
    Scope scope = token.scope();
    return json -> {
      json.text("name", token.name());
      json.word("role", token.role());
      scope.topics().ifPresent(names -> json.texts("topics", names));
      scope.groups().ifPresent(names -> json.texts("groups", names));
      scope.keys().ifPresent(names -> json.texts("keys", names));
      json.flag("bodies", scope.showsBodies());
      token.expiresAt().ifPresent(at -> json.instant("expiresAt", at));
    };
  }
}
