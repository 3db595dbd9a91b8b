package io.delayq.api.internal;

import io.delayq.DelayQ;
import io.delayq.api.internal.auth.Authenticator;
import io.delayq.api.internal.http.ServerExchange;
import io.delayq.api.internal.routing.Dispatcher;
import io.delayq.api.internal.routing.OpenWaits;
import io.delayq.api.internal.routing.Route;
import io.delayq.api.internal.routing.ThreadPools;
import io.delayq.api.internal.status.SharedReadings;
import java.util.List;

/** The API of one engine. A server hands it every request. Thread-safe. */
public final class Api implements AutoCloseable {
  private final ThreadPools pools = new ThreadPools();
  private final OpenWaits waits = new OpenWaits();
  private final List<Route> routes;
  private final Dispatcher dispatcher;

  /** {@code maxBytes} bounds the requests and replies that are in memory at once. */
  public Api(DelayQ delayq, ApiOptions options, long maxBytes) {

    this.routes = Routes.all(new SharedReadings(delayq), pools, waits, options);
    this.dispatcher =
        new Dispatcher(
            routes,
            new Authenticator(delayq, options.tokens, options.isOwnName),
            maxBytes,
            options.strict);
  }

  /** Answers the request, now or later. It never blocks. */
  public void serve(ServerExchange exchange) {
    dispatcher.dispatch(exchange);
  }

  public List<Route> routes() {
    return routes;
  }

  /**
   * Ends all waits, and any that still arrive: a claim gets no jobs, and a read the job as it is.
   */
  public void endWaits() {
    waits.endAll();
  }

  @Override
  public void close() {
    pools.close();
  }
}
