package io.delayq.http.internal.api;

import static java.util.stream.Collectors.joining;

import io.delayq.http.internal.api.Problem.Code;
import io.delayq.http.internal.json.Words;
import io.delayq.internal.text.Texts;
import io.netty.util.NetUtil;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.net.HostAndPort;
import java.net.InetAddress;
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
final class Gate {
  private static final Pattern BEARER = Pattern.compile("(?i)bearer +(\\S+)");

  private final List<Token> tokens;
  private final Predicate<String> isOwnName;

  Gate(List<Token> tokens, Predicate<String> isOwnName) {
    this.tokens = tokens;
    this.isOwnName = isOwnName;
  }

  /** Returns the caller's roles: all where there are no tokens, and none without a known one. */
  Set<Role> admit(HttpServerRequest request, Access access) {
    Set<Role> roles = rolesOf(request);
    if (tokens.isEmpty()) {
      requireOwnHost(request);
      requireOwnOrigin(request);
    } else if (access.needsToken()) {
      requireAdmitted(request, roles, access);
    } else if (access == Access.TOKENLESS && request.headers().contains(HttpHeaders.ORIGIN)) {
      throw new Problem(Code.FOREIGN_ORIGIN, "a web page may not call this route");
    }
    return roles;
  }

  private Set<Role> rolesOf(HttpServerRequest request) {
    return tokens.isEmpty()
        ? EnumSet.allOf(Role.class)
        : secretOf(request).map(secret -> Token.rolesOf(secret, tokens)).orElse(Set.of());
  }

  private static Optional<String> secretOf(HttpServerRequest request) {
    return Optional.ofNullable(request.getHeader(HttpHeaders.AUTHORIZATION))
        .map(BEARER::matcher)
        .filter(Matcher::matches)
        .map(bearer -> bearer.group(1));
  }

  private static void requireAdmitted(HttpServerRequest request, Set<Role> roles, Access access) {
    if (roles.isEmpty()) {
      throw new Problem(
          Code.UNAUTHORIZED,
          secretOf(request).isEmpty()
              ? "send a token, as Authorization: Bearer SECRET"
              : "the token is not known; send its secret alone, without the role");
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
  }

  /** A page can point its own name at this machine, and would then count as the same origin. */
  private void requireOwnHost(HttpServerRequest request) {
    HostAndPort authority = request.authority();
    String host = authority == null ? "localhost" : authority.host().toLowerCase(Locale.ROOT);
    if (!isLoopback(host) && !isOwnName.test(host)) {
      throw new Problem(
          Code.FOREIGN_ORIGIN,
          "Host "
              + Texts.quote(host)
              + " is foreign; call this server as localhost, or set a token");
    }
  }

  private static void requireOwnOrigin(HttpServerRequest request) {
    String origin = request.getHeader(HttpHeaders.ORIGIN);
    String host = request.getHeader(HttpHeaders.HOST);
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
    InetAddress literal = NetUtil.createInetAddressFromIpAddressString(host);
    return literal != null
        ? literal.isLoopbackAddress()
        : host.equals("localhost") || host.endsWith(".localhost");
  }
}
