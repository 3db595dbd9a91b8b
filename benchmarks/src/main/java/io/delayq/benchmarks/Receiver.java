package io.delayq.benchmarks;

import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpServer;
import io.vertx.core.http.HttpServerRequest;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiConsumer;

/** A host on loopback that jobs are delivered to. It can be slow, or down. */
final class Receiver implements AutoCloseable {
  private final Vertx vertx = Vertx.vertx();
  private final AtomicInteger refused = new AtomicInteger();
  private final BiConsumer<HttpServerRequest, Buffer> onAccepted;
  private final HttpServer server;
  private volatile Duration delay = Duration.ZERO;
  private volatile boolean down;

  Receiver(BiConsumer<HttpServerRequest, Buffer> onAccepted) {
    this.onAccepted = onAccepted;
    this.server =
        vertx
            .createHttpServer()
            .requestHandler(request -> request.body().onSuccess(body -> answer(request, body)))
            .listen(0, "127.0.0.1")
            .await();
  }

  String url() {
    return "http://127.0.0.1:" + server.actualPort() + "/hook";
  }

  void answerAfter(Duration delay) {
    this.delay = delay;
  }

  /** Whether to answer 503. */
  void down(boolean down) {
    this.down = down;
  }

  /** How many calls came while it was down. */
  int refused() {
    return refused.get();
  }

  private void answer(HttpServerRequest request, Buffer body) {
    if (down) {
      refused.incrementAndGet();
      request.response().setStatusCode(503).end();
      return;
    }
    onAccepted.accept(request, body);
    request.response().setStatusCode(204);
    if (delay.isZero()) {
      request.response().end();
    } else {
      vertx.setTimer(delay.toMillis(), timer -> request.response().end());
    }
  }

  @Override
  public void close() {
    vertx.close().await();
  }
}
