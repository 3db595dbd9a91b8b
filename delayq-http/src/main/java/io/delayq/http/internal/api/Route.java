package io.delayq.http.internal.api;

import io.vertx.core.Future;
import io.vertx.core.http.HttpMethod;
import java.util.List;
import java.util.function.Function;

/**
 * One thing that the API does.
 *
 * @param path a template as OpenAPI writes them, such as {@code /v1/topics/{topic}}
 * @param parameters the query parameters that it takes; any other is refused
 * @param vital whether it is served even when the node is full, since it tells of that
 * @param refusal how it words a problem
 */
record Route(
    HttpMethod method,
    String path,
    Access access,
    List<String> parameters,
    boolean vital,
    Endpoint endpoint,
    Function<Problem, Reply> refusal) {

  /** Answers a call on the event loop, so it must not block. It refuses by throwing or failing. */
  @FunctionalInterface
  interface Endpoint {
    Future<Reply> answer(Call call);
  }

  static Route of(HttpMethod method, String path, Access access, Endpoint endpoint) {
    return new Route(method, path, access, List.of(), false, endpoint, Problem::toReply);
  }

  Route taking(String... queryParameters) {
    return new Route(method, path, access, List.of(queryParameters), vital, endpoint, refusal);
  }

  Route evenWhenFull() {
    return new Route(method, path, access, parameters, true, endpoint, refusal);
  }

  Route refusingWith(Function<Problem, Reply> wording) {
    return new Route(method, path, access, parameters, vital, endpoint, wording);
  }

  boolean serves(HttpMethod asked) {
    return method.equals(asked.equals(HttpMethod.HEAD) ? HttpMethod.GET : asked);
  }
}
