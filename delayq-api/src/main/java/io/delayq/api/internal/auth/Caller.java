package io.delayq.api.internal.auth;

import static java.util.stream.Collectors.joining;

import io.delayq.DelayQ;
import io.delayq.access.Role;
import io.delayq.access.Token;
import io.delayq.api.internal.http.Problem;
import io.delayq.api.internal.http.Problem.Code;
import io.delayq.api.internal.json.Words;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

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

  /** This caller, if it may use a route with that access. */
  public Caller admittedTo(Access access) {
    if (!access.needsToken()) {
      return this;
    }
    if (roles.stream().noneMatch(access::admits)) {
      throw new Problem(
          Code.FORBIDDEN,
          "this needs the role "
              + Stream.of(Role.values())
                  .filter(access::admits)
                  .map(Words::of)
                  .collect(joining(" or "))
              + "; the token has "
              + roles.stream().map(Words::of).collect(joining(" and ")));
    }
    if (access == Access.ADMINISTER_ALL && !delayq.scope().isEverything()) {
      throw new Problem(
          Code.FORBIDDEN,
          "this needs an admin whose token has no topics, groups or keys, and has bodies");
    }
    return this;
  }
}
