package io.delayq.internal.guard;

import io.delayq.access.AuditEntry;
import io.delayq.access.Token;
import io.delayq.access.Tokens;
import java.util.List;
import java.util.Optional;

/** Tokens, for a caller with no scope alone: any other could make itself a wider one. */
public record GuardedTokens(Guard guard, Tokens tokens) implements Tokens {
  public GuardedTokens {
    guard.requireEverything("managing tokens");
  }

  @Override
  public Optional<String> create(Token token) {
    Optional<String> secret = tokens.create(token);
    secret.ifPresent(
        made ->
            guard
                .audit()
                .record(guard.deed(AuditEntry.Action.CREATE_TOKEN, null, null, token.name())));
    return secret;
  }

  @Override
  public List<Token> list() {
    return tokens.list();
  }

  @Override
  public boolean revoke(String name) {
    boolean revoked = tokens.revoke(name);
    if (revoked) {
      guard.audit().record(guard.deed(AuditEntry.Action.REVOKE_TOKEN, null, null, name));
    }
    return revoked;
  }

  @Override
  public Optional<Token> authenticate(String secret) {
    return tokens.authenticate(secret);
  }
}
