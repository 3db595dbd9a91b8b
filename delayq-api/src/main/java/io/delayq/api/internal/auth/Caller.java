package io.delayq.api.internal.auth;

import io.delayq.DelayQ;
import io.delayq.access.Role;
import io.delayq.access.Token;
import java.util.Optional;
import java.util.Set;

/**
 * Who makes a request.
 *
 * @param roles all where there are no tokens, and none without a known one
 * @param token the stored token that it sent; those of the configuration have no name or scope
 * @param delayq the engine under that token's name and scope
 */
public record Caller(Set<Role> roles, Optional<Token> token, DelayQ delayq) {
  static Caller unnamed(Set<Role> roles, DelayQ whole) {
    return new Caller(roles, Optional.empty(), whole);
  }

  static Caller bearing(Token token, DelayQ whole) {
    return new Caller(
        Set.of(token.role()), Optional.of(token), whole.as(token.name(), token.scope()));
  }
}
