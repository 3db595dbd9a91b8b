package io.delayq.http.internal.api;

import static java.util.Objects.requireNonNull;

import io.delayq.http.internal.json.JsonInput;
import io.delayq.internal.text.Names;
import io.delayq.job.NewJob;
import io.vertx.core.Context;
import io.vertx.core.Future;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletionStage;
import java.util.function.Function;

/** A request that has been read whole. Any thread may use it. */
final class Call {
  /** What a request's headers say of who sent it. */
  record Caller(Set<Role> roles, TraceContext trace) {}

  private final Map<String, String> path;
  private final Query query;
  private final byte[] body;
  private final Caller caller;
  private final MemoryBudget.Share memory;
  private final Context context;
  private final Future<Void> answered;

  /** {@code answered} fails if the client hangs up, or its reply cannot be written. */
  Call(
      Map<String, String> path,
      Query query,
      byte[] body,
      Caller caller,
      MemoryBudget.Share memory,
      Context context,
      Future<Void> answered) {
    this.path = path;
    this.query = query;
    this.body = body;
    this.caller = caller;
    this.memory = memory;
    this.context = context;
    this.answered = answered;
  }

  String topic() {
    return Names.requireName("topic", requireNonNull(path.get("topic")));
  }

  String id() {
    return Names.requireId(requireNonNull(path.get("id")));
  }

  String name() {
    return Names.requireName("name", requireNonNull(path.get("name")));
  }

  Query query() {
    return query;
  }

  byte[] body() {
    return body;
  }

  Set<Role> roles() {
    return caller.roles;
  }

  MemoryBudget.Share memory() {
    return memory;
  }

  /** The job, carrying the trace that this call belongs to. */
  NewJob traced(NewJob job) {
    return caller.trace.carriedBy(job);
  }

  /** Reads the body as JSON, whatever its Content-Type. */
  <T> T json(Function<JsonInput, T> reader) {
    return JsonInput.read(body, reader);
  }

  /** Acts, without blocking, once it is known that no reply will reach the client. */
  void ifUnanswered(Runnable action) {
    answered.onFailure(gone -> action.run());
  }

  /** The same result, handed over on the request's event loop rather than where it was made. */
  <T> Future<T> resume(CompletionStage<T> elsewhere) {
    return Future.fromCompletionStage(elsewhere, context);
  }
}
