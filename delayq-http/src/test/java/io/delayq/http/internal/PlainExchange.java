package io.delayq.http.internal;

import io.delayq.api.internal.http.Reply;
import io.delayq.api.internal.http.ServerExchange;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Executor;
import java.util.function.IntConsumer;

/** A request with no server behind it. The test decides whether its reply can be written. */
final class PlainExchange implements ServerExchange {
  final CompletableFuture<Reply> reply = new CompletableFuture<>();
  final CompletableFuture<Void> written = new CompletableFuture<>();
  final CompletableFuture<Void> hangUp = new CompletableFuture<>();
  private final String method;
  private final String path;
  private final String query;

  PlainExchange(String method, String path) {
    this(method, path, null);
  }

  PlainExchange(String method, String path, String query) {
    this.query = query;
    this.method = method;
    this.path = path;
  }

  @Override
  public String method() {
    return method;
  }

  @Override
  public String path() {
    return path;
  }

  @Override
  public String query() {
    return query;
  }

  @Override
  public String host() {
    return "localhost";
  }

  @Override
  public List<String> headers(String name) {
    return List.of();
  }

  @Override
  public boolean isServerFull() {
    return false;
  }

  @Override
  public Executor executor() {
    return Runnable::run;
  }

  @Override
  public CompletionStage<byte[]> readBody(IntConsumer allow) {
    return CompletableFuture.completedFuture(new byte[0]);
  }

  @Override
  public void onHangUp(Runnable action) {
    var unused = hangUp.thenRun(action);
  }

  @Override
  public CompletionStage<Void> send(Reply sent) {
    reply.complete(sent);
    return written;
  }
}
