package io.delayq.http.internal.api;

import io.delayq.http.internal.json.JsonOutput;
import io.vertx.core.Future;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerResponse;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.IntConsumer;

/** An answer that is ready to send. */
record Reply(int status, Map<String, String> headers, Buffer body) {
  private static final int SLICE_BYTES = 64 * 1024;

  static Reply noContent() {
    return new Reply(204, Map.of(), Buffer.buffer());
  }

  /** A JSON object with these fields. */
  static Reply json(int status, JsonOutput.Content fields) {
    return new Reply(status, Map.of("Content-Type", "application/json"), JsonOutput.render(fields));
  }

  static Reply text(String contentType, String text) {
    return new Reply(200, Map.of("Content-Type", contentType), Buffer.buffer(text));
  }

  Reply withHeader(String name, String value) {
    Map<String, String> more = new LinkedHashMap<>(headers);
    more.put(name, value);
    return new Reply(status, more, body);
  }

  /** Sends a large body in slices, and tells {@code progress} of each that has been taken. */
  Future<Void> sendTo(HttpServerResponse response, IntConsumer progress) {
    headers.forEach(response::putHeader);
    if (body.length() > SLICE_BYTES) {
      response.putHeader(HttpHeaders.CONTENT_LENGTH, String.valueOf(body.length()));
    }
    return sendFrom(0, response.setStatusCode(status), progress);
  }

  private Future<Void> sendFrom(int start, HttpServerResponse response, IntConsumer progress) {
    int end = start + SLICE_BYTES;
    if (end >= body.length()) {
      return response.end(body.slice(start, body.length()));
    }
    return response
        .write(body.slice(start, end))
        .compose(
            written -> {
              progress.accept(SLICE_BYTES);
              return sendFrom(end, response, progress);
            });
  }
}
