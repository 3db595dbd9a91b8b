package io.delayq.spring.internal.web;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.delayq.api.internal.auth.Access;
import io.delayq.api.internal.auth.Caller;
import io.delayq.api.internal.auth.Origins;
import io.delayq.api.internal.http.Problem;
import io.delayq.api.internal.http.Problem.Code;
import io.delayq.api.internal.http.Reply;
import io.delayq.api.internal.http.ServerExchange;
import jakarta.servlet.AsyncContext;
import jakarta.servlet.AsyncEvent;
import jakarta.servlet.AsyncListener;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Executor;
import java.util.concurrent.ForkJoinPool;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;
import org.springframework.security.web.csrf.CsrfToken;

/** A servlet request as the API sees it. */
final class ServletExchange implements ServerExchange, AsyncListener {
  /** Tells the dashboard's script the header, and its value, that Spring Security asks for. */
  private static final String CSRF = "DelayQ-CSRF";

  private static final Set<String> SAFE_METHODS = Set.of("GET", "HEAD");
  private static final Duration LONGEST_REQUEST = Duration.ofHours(1);
  private static final int CHUNK_BYTES = 16 * 1024;

  private final HttpServletRequest request;
  private final Caller caller;
  private final AsyncContext async;
  private final CompletableFuture<Void> written = new CompletableFuture<>();
  private volatile @Nullable Reply reply;

  ServletExchange(HttpServletRequest request, HttpServletResponse response, Caller caller) {
    this.request = request;
    this.caller = caller;
    if (path().equals("/v1/session")
        && request.getAttribute(CsrfToken.class.getName()) instanceof CsrfToken token) {
      response.setHeader(CSRF, token.getHeaderName() + " " + token.getToken());
    }
    this.async = request.startAsync(request, response);
    async.setTimeout(LONGEST_REQUEST.toMillis());
    async.addListener(this);
  }

  /** Other sites' pages are kept out also where the application has turned its CSRF check off. */
  Caller admit(Access access) {
    if (!SAFE_METHODS.contains(method())) {
      Origins.requireOwn(this, "pass on the Host header");
      if (requireNonNullElse(request.getContentType(), "")
          .matches("(?i).*(urlencoded|form-data).*")) {
        // A filter may have read it as a form already, and left nothing.
        throw new Problem(
            Code.MALFORMED_REQUEST, "send the body as Content-Type: application/json");
      }
    }
    return caller.admittedTo(access);
  }

  @Override
  public String method() {
    return request.getMethod();
  }

  /** The container's own path is decoded, in which an id's slash would be lost. */
  @Override
  public String path() {
    String root = request.getContextPath() + request.getServletPath();
    String whole = request.getRequestURI();
    return whole.startsWith(root) ? whole.substring(root.length()) : "";
  }

  @Override
  public @Nullable String query() {
    return request.getQueryString();
  }

  @Override
  public String host() {
    return request.getServerName();
  }

  @Override
  public List<String> headers(String name) {
    return Collections.list(request.getHeaders(name));
  }

  @Override
  public boolean isServerFull() {
    return false;
  }

  @Override
  public Executor executor() {
    return ForkJoinPool.commonPool();
  }

  /** It is asked on the container's thread, whose own time-outs bound the read. */
  @Override
  public CompletionStage<byte[]> readBody(IntConsumer allow) {
    ByteArrayOutputStream body = new ByteArrayOutputStream();
    try {
      InputStream in = request.getInputStream();
      for (byte[] chunk = in.readNBytes(CHUNK_BYTES);
          chunk.length > 0;
          chunk = in.readNBytes(CHUNK_BYTES)) {
        allow.accept(body.size() + chunk.length);
        body.writeBytes(chunk);
      }
    } catch (IOException e) {
      throw new Problem(Code.MALFORMED_REQUEST, "the request's body was cut short or garbled");
    }
    return CompletableFuture.completedStage(body.toByteArray());
  }

  @Override
  public void onHangUp(Runnable action) {
    var unused =
        written.exceptionally(
            failure -> {
              action.run();
              return null;
            });
  }

  @Override
  public CompletionStage<Void> send(Reply ready) {
    reply = ready;
    try {
      async.dispatch();
    } catch (IllegalStateException over) {
      giveUp();
    }
    return written;
  }

  void writeTo(HttpServletResponse response) throws IOException {
    Reply ready = requireNonNull(reply);
    response.setStatus(ready.status());
    ready.headers().forEach(response::setHeader);
    response.setContentLength(ready.body().size());
    response.getOutputStream().write(ready.body().array());
    response.flushBuffer();
    written.complete(null);
  }

  @Override
  public void onComplete(AsyncEvent event) {
    giveUp();
  }

  @Override
  public void onTimeout(AsyncEvent event) {
    giveUp();
  }

  @Override
  public void onError(AsyncEvent event) {
    giveUp();
  }

  @Override
  public void onStartAsync(AsyncEvent event) {}

  private void giveUp() {
    written.completeExceptionally(Problem.hungUp());
  }
}
