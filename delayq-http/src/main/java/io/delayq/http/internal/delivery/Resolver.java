package io.delayq.http.internal.delivery;

import inet.ipaddr.IPAddress;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.internal.VertxInternal;
import io.vertx.core.internal.resolver.NameResolver;
import java.net.UnknownHostException;
import java.util.List;

/** Turns a URL's host into the addresses that the target rules let it be called at. */
final class Resolver {
  /**
   * Vert.x takes only a name's first address from the hosts file, and a receiver may be on either.
   */
  private static final List<IPAddress> LOCALHOST = Addresses.known("127.0.0.1", "::1");

  private final NameResolver names;
  private final TargetRules rules;

  Resolver(Vertx vertx, TargetRules rules) {
    this.names = ((VertxInternal) vertx).nameResolver();
    this.rules = rules;
  }

  /** At least one address, or a failure. */
  Future<List<IPAddress>> addressesOf(String host) {
    try {
      rules.checkName(host);
    } catch (TargetRules.RefusedException refused) {
      return Future.failedFuture(refused);
    }
    return lookUp(host)
        .compose(
            found ->
                found.isEmpty()
                    ? Future.failedFuture(new UnknownHostException(host))
                    : Future.succeededFuture(rules.permitted(host, found)));
  }

  private Future<List<IPAddress>> lookUp(String host) {
    if (Addresses.isLiteral(host)) {
      return Future.succeededFuture(Addresses.inUrl(host).stream().toList());
    }
    if (host.equals("localhost")) {
      return Future.succeededFuture(LOCALHOST);
    }
    return names
        .resolveAll(host)
        .map(all -> all.stream().map(each -> Addresses.of(each.getAddress())).toList());
  }
}
