package io.delayq.access;

import static java.util.Objects.requireNonNull;

import io.delayq.input.InvalidInputException;
import io.delayq.internal.text.Names;
import io.delayq.internal.text.Times;
import java.time.Instant;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What a stored token lets its bearer do. Immutable. */
public final class Token {
  private final String name;
  private final Role role;
  private final Scope scope;
  private final @Nullable Instant expiresAt;

  private Token(String name, Role role, Scope scope, @Nullable Instant expiresAt) {
    this.name = name;
    this.role = role;
    this.scope = scope;
    this.expiresAt = expiresAt;
  }

  /** A token with no scope that never expires. Its name is written like a topic's. */
  public static Token of(String name, Role role) {
    return new Token(
        Names.requireName("name", name), requireNonNull(role), Scope.everything(), null);
  }

  /** The name under which its changes are recorded. */
  public String name() {
    return name;
  }

  /** Which calls it may make. */
  public Role role() {
    return role;
  }

  /** Confines it to this scope. A worker claims from whole topics, and needs the bodies. */
  public Token scope(Scope scope) {
    if (role == Role.WORKER && scope.groups().isPresent()) {
      throw new InvalidInputException(
          "groups", "cannot go with the role worker, since a claim takes any group's jobs");
    }
    if (role == Role.WORKER && !scope.showsBodies()) {
      throw new InvalidInputException(
          "bodies", "cannot be false with the role worker, which needs them to run jobs");
    }
    return new Token(name, role, scope, expiresAt);
  }

  /** What those calls may touch. */
  public Scope scope() {
    return scope;
  }

  /** Has it refused from this instant on. */
  public Token expiresAt(Instant expiry) {
    return new Token(name, role, scope, Times.requireInstant("expiresAt", expiry));
  }

  /** When it expires, if it does. */
  public Optional<Instant> expiresAt() {
    return Optional.ofNullable(expiresAt);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Token that
        && name.equals(that.name)
        && role == that.role
        && scope.equals(that.scope)
        && Objects.equals(expiresAt, that.expiresAt);
  }

  @Override
  public int hashCode() {
    return Objects.hash(name, role, scope, expiresAt);
  }

  @Override
  public String toString() {
    return "Token[" + name + ", " + role + "]";
  }
}
