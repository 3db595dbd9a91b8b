package io.delayq.api.internal.routing;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.stream.Collectors.joining;

import io.delayq.api.internal.auth.Access;
import io.delayq.api.internal.auth.Authenticator;
import io.delayq.api.internal.auth.Caller;
import io.delayq.api.internal.http.Problem;
import io.delayq.api.internal.http.Problem.Code;
import io.delayq.api.internal.http.Reply;
import io.delayq.api.internal.http.ServerExchange;
import io.delayq.internal.loop.RateLimitedLog;
import io.delayq.internal.text.Texts;
import io.delayq.store.Bytes;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;

/**
 * The one way to an endpoint: finds the route, checks access, reads, and answers whatever comes.
 */
public final class Dispatcher {
  private final Router router;
  private final Authenticator authenticator;
  private final MemoryBudget budget;
  private final boolean strict;
  private final RateLimitedLog log = new RateLimitedLog(Warnings.class, System::nanoTime);

  public Dispatcher(
      List<Route> routes, Authenticator authenticator, long maxBytes, boolean strict) {
    this.router = new Router(routes);
    this.authenticator = authenticator;
    this.budget = new MemoryBudget(maxBytes);
    this.strict = strict;
  }

  public void dispatch(ServerExchange exchange) {
    Router.Match match;
    try {
      match = router.match(exchange.path());
    } catch (Problem noRoute) {
      exchange.send(noRoute.toReply());
      return;
    }
    for (Route route : match.routes()) {
      if (route.serves(exchange.method())) {
        serve(exchange, route, match.variables());
        return;
      }
    }
    exchange.send(wrongMethod(exchange.method(), match.routes()));
  }

  private void serve(ServerExchange exchange, Route route, Map<String, String> variables) {
    MemoryBudget.Share memory = budget.newShare();
    CompletableFuture<Boolean> answered = new CompletableFuture<>();
    exchange.onHangUp(() -> answered.complete(false));
    var unused =
        completedFuture(exchange)
            .thenCompose(head -> read(head, route, variables, memory, answered))
            .thenCompose(route.endpoint()::answer)
            .thenApply(reply -> charged(reply, route, memory))
            .exceptionally(
                failure -> {
                  answered.complete(false);
                  return route.refusal().apply(Problem.of(failure));
                })
            .thenComposeAsync(exchange::send, exchange.executor())
            .whenComplete(
                (sent, failure) -> {
                  memory.hold(0);
                  answered.complete(failure == null);
                });
  }

  /** Refuses all that it can before it reads the body. */
  private CompletionStage<Call> read(
      ServerExchange exchange,
      Route route,
      Map<String, String> variables,
      MemoryBudget.Share memory,
      CompletionStage<Boolean> answered) {
    if (exchange.isServerFull() && !route.vital()) {
      throw new Problem(Code.UNAVAILABLE, "this node is full of connections");
    }
    Caller caller = authenticator.admit(exchange, route.access());
    Query query =
        Query.parse(route.access() == Access.PAGE ? null : exchange.query(), route.parameters());
    TraceContext trace = TraceContext.of(exchange);
    Warnings warnings =
        new Warnings(
            strict,
            warning ->
                log.warn(
                    () -> route.method() + " " + Texts.quote(exchange.path()) + ": " + warning));
    String declared = exchange.header("Content-Length");
    memory.expectRequest(declared == null ? 0 : Long.parseLong(declared));
    return exchange
        .readBody(memory::holdRequest)
        .thenApply(Bytes::wrap)
        .thenApply(
            body ->
                new Call(
                    variables,
                    query,
                    body,
                    caller,
                    trace,
                    warnings,
                    memory,
                    exchange.executor(),
                    answered));
  }

  private static Reply charged(Reply reply, Route route, MemoryBudget.Share memory) {
    // After a 503 a client sends again, which must not repeat a change.
    if (route.method() == Route.Method.GET && !route.vital()) {
      memory.require(reply.body().size());
    } else {
      memory.hold(reply.body().size());
    }
    return reply;
  }

  private static Reply wrongMethod(String method, List<Route> atPath) {
    String allowed = atPath.stream().map(route -> route.method().name()).collect(joining(", "));
    String detail = "method " + Texts.quote(method) + " is not allowed here; use " + allowed;
    Problem problem = new Problem(Code.METHOD_NOT_ALLOWED, detail);
    return atPath.get(0).refusal().apply(problem).withHeader("Allow", allowed);
  }
}
