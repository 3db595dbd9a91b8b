package io.delayq.http.internal.api;

import io.delayq.http.internal.api.Problem.Code;
import io.delayq.http.internal.json.JsonInput;
import io.delayq.input.InvalidInputException;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.http.HttpVersion;

/**
 * Collects a request's bytes, up to the limit. Vert.x's own body handler will not do: it parses
 * whatever claims to be a form, as all of curl's {@code -d} requests do.
 */
final class RequestBody {
  static final int MAX_BYTES = 16 * 1024 * 1024;

  private final Clients.Client client;
  private final MemoryBudget.Share memory;
  private final Promise<byte[]> whole = Promise.promise();
  private Buffer bytes = Buffer.buffer();

  private RequestBody(Clients.Client client, MemoryBudget.Share memory) {
    this.client = client;
    this.memory = memory;
  }

  /** Memory is taken as bytes arrive, so a client that only announces them holds none. */
  static Future<byte[]> read(
      HttpServerRequest request, Clients.Client client, MemoryBudget.Share memory) {
    long declared = declaredLength(request);
    if (declared > MAX_BYTES) {
      throw InvalidInputException.tooLarge(JsonInput.REQUEST, declared, MAX_BYTES, "bytes");
    }
    if (!memory.hasRoomFor(declared)) {
      throw Problem.outOfMemory();
    }
    if (request.version() != HttpVersion.HTTP_1_0
        && request.headers().contains(HttpHeaders.EXPECT, HttpHeaders.CONTINUE, true)) {
      request.response().writeContinue();
    }
    RequestBody body = new RequestBody(client, memory);
    client.awaitBody(
        () -> body.refuse(new Problem(Code.REQUEST_TIMEOUT, "the request's body came too slowly")));
    request.handler(body::append).endHandler(end -> body.finish()).exceptionHandler(body::broke);
    return body.whole.future();
  }

  /**
   * Prepares to answer before the body has arrived. Closing at once would reset the connection
   * under a client that is still writing, and it would never read why it was refused.
   *
   * @return whether there was a body, at whose end the connection is then closed
   */
  static boolean discardUnread(HttpServerRequest request, Clients.Client client) {
    boolean hasBody =
        declaredLength(request) > 0 || request.headers().contains(HttpHeaders.TRANSFER_ENCODING);
    if (!hasBody || request.isEnded()) {
      return false;
    }
    request.response().putHeader(HttpHeaders.CONNECTION, HttpHeaders.CLOSE);
    client.linger();
    request.handler(unwanted -> {}).endHandler(end -> request.connection().close());
    return true;
  }

  private static long declaredLength(HttpServerRequest request) {
    String length = request.getHeader(HttpHeaders.CONTENT_LENGTH);
    return length == null ? 0 : Long.parseLong(length);
  }

  private void append(Buffer chunk) {
    int size = bytes.length() + chunk.length();
    if (size > MAX_BYTES) {
      refuse(Problem.over(Code.TOO_LARGE, "the request", MAX_BYTES));
    } else if (memory.tryHold(size)) {
      bytes.appendBuffer(chunk);
      client.moved(chunk.length());
    } else {
      refuse(Problem.outOfMemory());
    }
  }

  private void finish() {
    client.stopAwaiting();
    whole.tryComplete(take().getBytes());
  }

  private void broke(Throwable cause) {
    refuse(new Problem(Code.MALFORMED_REQUEST, "the request's body was cut short or garbled"));
  }

  private void refuse(Problem problem) {
    take();
    whole.tryFail(problem);
  }

  /** The request keeps its handlers, and through them this, for as long as its connection. */
  private Buffer take() {
    Buffer taken = bytes;
    bytes = Buffer.buffer(0);
    return taken;
  }
}
