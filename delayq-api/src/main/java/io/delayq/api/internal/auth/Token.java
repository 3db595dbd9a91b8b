package io.delayq.api.internal.auth;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.delayq.access.Role;
import io.delayq.input.InvalidInputException;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A token of the configuration, and its role. It keeps only a digest of the secret, and so cannot
 * show it.
 */
public final class Token {
  private static final Pattern FORM = Pattern.compile("(?s)(\\p{Alpha}+):(.*)");

  /** A comma would split the list in a variable. */
  private static final Pattern SECRET = Pattern.compile("[!-~&&[^,]]{1,1024}");

  final Role role;
  private final byte[] digest;

  private Token(Role role, String secret) {
    this.role = role;
    this.digest = digestOf(secret);
  }

  /** Reads {@code ROLE:SECRET}. A refusal shows no part of the text, which may all be secret. */
  public static Token parse(String text) {
    Matcher parts = FORM.matcher(text.strip());
    String name = parts.matches() ? parts.group(1) : "";
    Role role =
        Stream.of(Role.values())
            .filter(known -> known.name().equalsIgnoreCase(name))
            .findFirst()
            .orElseThrow(
                () ->
                    new InvalidInputException(
                        "token",
                        "must be ROLE:SECRET, where ROLE is admin, producer, worker or viewer"));
    if (!SECRET.matcher(parts.group(2)).matches()) {
      throw new InvalidInputException(
          "token", "must have a secret of 1-1024 ASCII characters, with no space or comma");
    }
    return new Token(role, parts.group(2));
  }

  /** The roles that a secret has. The time taken does not depend on how much of it is right. */
  static Set<Role> rolesOf(String secret, List<Token> tokens) {
    byte[] given = digestOf(secret);
    Set<Role> roles = EnumSet.noneOf(Role.class);
    for (Token token : tokens) {
      if (MessageDigest.isEqual(token.digest, given)) {
        roles.add(token.role);
      }
    }
    return roles;
  }

  private static byte[] digestOf(String secret) {
    try {
      return MessageDigest.getInstance("SHA-256").digest(secret.getBytes(UTF_8));
    } catch (NoSuchAlgorithmException impossible) {
      throw new IllegalStateException(impossible);
    }
  }
}
