package io.delayq.http.internal.api;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import io.delayq.http.internal.api.Problem.Code;
import io.delayq.internal.text.Texts;
import io.netty.handler.codec.http.TooLongHttpHeaderException;
import io.netty.handler.codec.http.TooLongHttpLineException;
import io.vertx.core.Context;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Set;

/** Takes a request to its route, and sees that whatever happens there is answered. */
final class Dispatch {
  static final int MAX_LINE_BYTES = 8 * 1024;
  static final int MAX_HEADER_BYTES = 32 * 1024;

  private final Vertx vertx;
  private final Gate gate;
  private final MemoryBudget budget;
  private final Clients clients;
  private final Router router;

  /** Serves one event loop, whose {@code clients} these are. */
  Dispatch(Vertx vertx, List<Route> routes, Gate gate, MemoryBudget budget, Clients clients) {
    this.vertx = vertx;
    this.gate = gate;
    this.budget = budget;
    this.clients = clients;
    this.router = Router.router(vertx);
    routes.stream()
        .collect(groupingBy(Route::path, LinkedHashMap::new, toList()))
        .forEach(
            (path, atPath) ->
                router
                    .route(path.replaceAll("\\{(\\w+)}", ":$1"))
                    .handler(routing -> dispatch(routing, atPath)));
    router
        .errorHandler(400, routing -> send(routing, badTarget(routing.request()).toReply()))
        .errorHandler(404, routing -> send(routing, noSuchRoute(routing.request()).toReply()))
        .errorHandler(500, routing -> send(routing, Problem.of(routing.failure()).toReply()));
  }

  void handle(HttpServerRequest request) {
    clients.of(request).inTurn(request, () -> router.handle(request));
  }

  /** Answers what could not be read as HTTP. */
  void refuseUnreadable(HttpServerRequest request) {
    clients
        .of(request)
        .sendLast(unreadable(request.decoderResult().cause()).toReply(), request.response());
  }

  private void dispatch(RoutingContext routing, List<Route> atPath) {
    for (Route route : atPath) {
      if (route.serves(routing.request().method())) {
        serve(routing, route);
        return;
      }
    }
    send(routing, wrongMethod(routing.request(), atPath));
  }

  private void serve(RoutingContext routing, Route route) {
    Promise<Void> answered = Promise.promise();
    MemoryBudget.Share memory = budget.newShare();
    routing.response().closeHandler(closed -> answered.tryFail(Problem.hungUp()));
    read(routing, route, memory, answered.future())
        .compose(call -> answer(call, route).onFailure(answered::tryFail))
        .otherwise(failure -> route.refusal().apply(Problem.of(failure)))
        .compose(reply -> send(routing, reply))
        .andThen(over -> memory.hold(0))
        .onComplete(answered::tryComplete, answered::tryFail);
  }

  private Future<Call> read(
      RoutingContext routing, Route route, MemoryBudget.Share memory, Future<Void> answered) {
    HttpServerRequest request = routing.request();
    try {
      if (clients.areTooMany() && !route.vital()) {
        throw new Problem(Code.UNAVAILABLE, "this node is full of connections");
      }
      Set<Role> roles = gate.admit(request, route.access());
      Query query =
          Query.parse(route.access() == Access.PAGE ? null : request.query(), route.parameters());
      Call.Caller caller = new Call.Caller(roles, TraceContext.of(request.headers()));
      Context context = vertx.getOrCreateContext();
      return RequestBody.read(request, clients.of(request), memory)
          .map(
              body ->
                  new Call(routing.pathParams(), query, body, caller, memory, context, answered));
    } catch (RuntimeException refused) {
      return Future.failedFuture(refused);
    }
  }

  private static Future<Reply> answer(Call call, Route route) {
    // After a 503 a client sends again, which must not repeat a change.
    boolean mayRefuse = route.method().equals(HttpMethod.GET) && !route.vital();
    return route
        .endpoint()
        .answer(call)
        .map(
            reply -> {
              if (mayRefuse) {
                call.memory().require(reply.body().length());
              } else {
                call.memory().hold(reply.body().length());
              }
              return reply;
            });
  }

  private Future<Void> send(RoutingContext routing, Reply reply) {
    if (routing.response().closed() || routing.response().ended()) {
      return Future.failedFuture(Problem.hungUp());
    }
    Clients.Client client = clients.of(routing.request());
    boolean closesLater = RequestBody.discardUnread(routing.request(), client);
    return clients.areTooMany() && !closesLater
        ? client.sendLast(reply, routing.response())
        : client.send(reply, routing.response());
  }

  private static Reply wrongMethod(HttpServerRequest request, List<Route> atPath) {
    String allowed = atPath.stream().map(route -> route.method().name()).collect(joining(", "));
    String detail =
        "method " + Texts.quote(request.method().name()) + " is not allowed here; use " + allowed;
    return atPath
        .get(0)
        .refusal()
        .apply(new Problem(Code.METHOD_NOT_ALLOWED, detail))
        .withHeader("Allow", allowed);
  }

  private static Problem noSuchRoute(HttpServerRequest request) {
    return new Problem(
        Code.ROUTE_NOT_FOUND,
        "there is no route "
            + Texts.quote(request.uri())
            + "; jobs are under /v1/topics/{topic}/jobs");
  }

  private static Problem badTarget(HttpServerRequest request) {
    return new Problem(
        Code.MALFORMED_REQUEST,
        "the request for "
            + Texts.quote(request.uri())
            + " needs a valid Host header, and two hex digits after each %");
  }

  private static Problem unreadable(Throwable cause) {
    if (cause instanceof TooLongHttpLineException) {
      return Problem.over(Code.URI_TOO_LONG, "the request line", MAX_LINE_BYTES);
    }
    if (cause instanceof TooLongHttpHeaderException) {
      return Problem.over(Code.HEADERS_TOO_LARGE, "the request's header section", MAX_HEADER_BYTES);
    }
    return new Problem(Code.MALFORMED_REQUEST, "the request is not valid HTTP/1.1");
  }
}
