package io.delayq.api.internal.auth;

import io.delayq.DelayQ;
import io.delayq.access.Role;
import io.delayq.api.internal.http.Problem;
import io.delayq.api.internal.http.Problem.Code;
import io.delayq.api.internal.http.ServerExchange;
import io.delayq.internal.text.Texts;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Knows callers by their tokens. With none configured, it lets in all but other sites' pages. */
public record TokenAuthenticator(DelayQ delayq, List<Token> tokens, Predicate<String> isOwnName)
    implements Authenticator {
  private static final Pattern BEARER = Pattern.compile("(?i)bearer +(\\S+)");
  private static final Pattern LOOPBACK =
      Pattern.compile("(.*\\.)?localhost|127(\\.(25[0-5]|2[0-4]\\d|[01]?\\d?\\d)){3}");

  @Override
  public Caller admit(ServerExchange request, Access access) {
    Caller caller = callerOf(request);
    if (tokens.isEmpty()) {
      requireOwnHost(request);
      // The dashboard's files hold no data, and once they have loaded it can tell what is wrong.
      if (access != Access.PAGE) {
        Origins.requireOwn(request, "start the server with a token, as in --token admin:SECRET");
      }
    } else if (access.needsToken()) {
      requireKnown(request, caller);
    } else if (access == Access.TOKENLESS && request.header("Origin") != null) {
      throw new Problem(Code.FOREIGN_ORIGIN, "a web page may not call this route");
    }
    return caller.admittedTo(access);
  }

  /** Stored tokens count only beside configured ones, so that an open server cannot shut itself. */
  private Caller callerOf(ServerExchange request) {
    if (tokens.isEmpty()) {
      return Caller.unnamed(EnumSet.allOf(Role.class), delayq);
    }
    return secretOf(request)
        .flatMap(this::bearerOf)
        .orElseGet(() -> Caller.unnamed(Set.of(), delayq));
  }

  private Optional<Caller> bearerOf(String secret) {
    Set<Role> configured = Token.rolesOf(secret, tokens);
    return configured.isEmpty()
        ? delayq.tokens().authenticate(secret).map(token -> Caller.bearing(token, delayq))
        : Optional.of(Caller.unnamed(configured, delayq));
  }

  private static Optional<String> secretOf(ServerExchange request) {
    return Optional.ofNullable(request.header("Authorization"))
        .map(BEARER::matcher)
        .filter(Matcher::matches)
        .map(bearer -> bearer.group(1));
  }

  private static void requireKnown(ServerExchange request, Caller caller) {
    if (caller.roles().isEmpty()) {
      throw new Problem(
          Code.UNAUTHORIZED,
          secretOf(request).isEmpty()
              ? "send a token, as Authorization: Bearer SECRET"
              : "the token is not known, or has expired or been revoked; send its secret alone, without the role");
    }
  }

  /** A page can point its own name at this machine, and would then count as the same origin. */
  private void requireOwnHost(ServerExchange request) {
    String host = request.host().toLowerCase(Locale.ROOT);
    if (!isLoopback(host) && !isOwnName.test(host)) {
      throw new Problem(
          Code.FOREIGN_ORIGIN,
          "Host "
              + Texts.quote(host)
              + " is foreign; call this server as localhost, or set a token");
    }
  }

  private static boolean isLoopback(String host) {
    try {
      // What is in brackets is read as an address, and never looked up.
      return host.startsWith("[")
          ? InetAddress.getByName(host).isLoopbackAddress()
          : LOOPBACK.matcher(host).matches();
    } catch (UnknownHostException notAnAddress) {
      return false;
    }
  }
}
