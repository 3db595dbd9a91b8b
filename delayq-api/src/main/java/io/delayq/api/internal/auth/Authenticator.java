package io.delayq.api.internal.auth;

import static java.util.stream.Collectors.joining;

import io.delayq.DelayQ;
import io.delayq.access.Role;
import io.delayq.api.internal.http.Problem;
import io.delayq.api.internal.http.Problem.Code;
import io.delayq.api.internal.http.ServerExchange;
import io.delayq.api.internal.json.Words;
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
import java.util.stream.Stream;

/** Lets a request through to its route, or refuses it, before its body is read. */
public record Authenticator(DelayQ delayq, List<Token> tokens, Predicate<String> isOwnName) {
  private static final Pattern BEARER = Pattern.compile("(?i)bearer +(\\S+)");
  private static final Pattern LOOPBACK =
      Pattern.compile("(.*\\.)?localhost|127(\\.(25[0-5]|2[0-4]\\d|[01]?\\d?\\d)){3}");

  /** Tells who is calling. It asks no store. */
  public Caller admit(ServerExchange request, Access access) {
    Caller caller = callerOf(request);
    if (tokens.isEmpty()) {
      requireOwnHost(request);
      requireOwnOrigin(request);
    } else if (access.needsToken()) {
      requireAdmitted(request, caller, access);
    } else if (access == Access.TOKENLESS && request.header("Origin") != null) {
      throw new Problem(Code.FOREIGN_ORIGIN, "a web page may not call this route");
    }
    return caller;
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

  private static void requireAdmitted(ServerExchange request, Caller caller, Access access) {
    Set<Role> roles = caller.roles();
    if (roles.isEmpty()) {
      throw new Problem(
          Code.UNAUTHORIZED,
          secretOf(request).isEmpty()
              ? "send a token, as Authorization: Bearer SECRET"
              : "the token is not known, or has expired or been revoked; send its secret alone, without the role");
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
    if (access == Access.ADMINISTER_ALL && !caller.delayq().scope().isEverything()) {
      throw new Problem(
          Code.FORBIDDEN,
          "this needs an admin whose token has no topics, groups or keys, and has bodies");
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

  private static void requireOwnOrigin(ServerExchange request) {
    String origin = request.header("Origin");
    String host = request.header("Host");
    // Either scheme will do, as a proxy may end the TLS.
    if (origin != null
        && !origin.equalsIgnoreCase("http://" + host)
        && !origin.equalsIgnoreCase("https://" + host)) {
      throw new Problem(
          Code.FOREIGN_ORIGIN,
          "Origin "
              + Texts.quote(origin)
              + " is foreign; other sites' pages may not call this server");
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
