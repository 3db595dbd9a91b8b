package io.delayq.api.internal.auth;

import io.delayq.api.internal.http.ServerExchange;

/** Lets a request through to its route, or refuses it, before its body is read. */
@FunctionalInterface
public interface Authenticator {
  /** Tells who is calling. It asks no store. */
  Caller admit(ServerExchange request, Access access);
}
