package io.delayq.access;

import java.util.List;
import java.util.Optional;

/** The tokens that all nodes share. DelayQ implements this; it may gain methods. */
public interface Tokens {
  /**
   * Stores a token and returns its secret, of which only a hash is kept. Empty if the name is
   * taken.
   */
  Optional<String> create(Token token);

  /** Every token by name, expired ones included. */
  List<Token> list();

  /**
   * Erases a token, which all nodes refuse within a poll interval, and says whether there was one.
   */
  boolean revoke(String name);

  /** The token with this secret, unless it has expired. It asks no store, and does not block. */
  Optional<Token> authenticate(String secret);
}
