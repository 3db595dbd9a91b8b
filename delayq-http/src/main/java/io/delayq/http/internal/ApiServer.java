package io.delayq.http.internal;

import static java.time.Duration.ofSeconds;
import static java.util.Objects.requireNonNullElse;

import io.delayq.DelayQ;
import io.delayq.api.internal.Api;
import io.delayq.api.internal.ApiOptions;
import io.delayq.internal.text.Texts;
import io.netty.util.NetUtil;
import io.vertx.core.Context;
import io.vertx.core.Deployable;
import io.vertx.core.DeploymentOptions;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpServer;
import io.vertx.core.http.HttpServerOptions;
import io.vertx.core.net.SocketAddress;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Serves the HTTP API of one engine. Start and close it from a thread that may block. */
public final class ApiServer implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(ApiServer.class);
  static final int EVENT_LOOPS = Math.min(4, Runtime.getRuntime().availableProcessors());

  /** Left to itself the kernel takes megabytes, and then hides for long that the client reads. */
  private static final int SEND_BUFFER_BYTES = 128 * 1024;

  /**
   * Short, since Vert.x shows a connection to {@link ConnectionTracker} only after its handshake.
   */
  private static final Duration HANDSHAKE_LIMIT = ofSeconds(5);

  private static final Duration GRACE = ofSeconds(5);
  private static final Duration LONGEST_WAIT = ofSeconds(30);

  /** Vert.x gives one free port to all the listeners that ask with the same key. */
  private static final AtomicInteger FREE_PORT_KEYS = new AtomicInteger();

  private final Vertx vertx;
  private final String deployment;
  private final List<HttpServer> listeners = new CopyOnWriteArrayList<>();
  private final CompletableFuture<Api> api = new CompletableFuture<>();
  private final long maxBytes;
  private final int port;
  private final String url;
  private final AtomicBoolean closed = new AtomicBoolean();

  private ApiServer(Vertx vertx, ServerOptions options) throws IOException {
    SocketAddress address = address(options);
    Supplier<Deployable> listener =
        () -> context -> listener(context, options, api).listen(address).onSuccess(listeners::add);
    this.vertx = vertx;
    this.maxBytes = options.capacity().bytes();
    this.deployment =
        await(vertx.deployVerticle(listener, new DeploymentOptions().setInstances(EVENT_LOOPS)));
    this.port = listeners.get(0).actualPort();
    this.url =
        (options.certificate() == null ? "http://" : "https://")
            + NetUtil.toSocketAddressString(options.host(), port);
  }

  /**
   * Takes the port, so that a node can be sure of it before it runs a job. Requests wait for {@link
   * #serve}. The server never closes {@code vertx}.
   *
   * @throws UncheckedIOException if the port is taken or the host cannot be used
   */
  public static ApiServer listen(Vertx vertx, ServerOptions options) {
    try {
      return new ApiServer(vertx, options);
    } catch (IOException e) {
      String line =
          "Cannot listen on " + options.host() + ":" + options.port() + ": " + e.getMessage();
      throw new UncheckedIOException(Texts.oneLine(line), e);
    }
  }

  /** Listens, and serves an engine that is already running. */
  public static ApiServer start(
      Vertx vertx, DelayQ delayq, ServerOptions options, ApiOptions served) {
    return listen(vertx, options).serve(delayq, served);
  }

  /** Begins to answer requests. Call it once. The server never closes {@code delayq}. */
  public ApiServer serve(DelayQ delayq, ApiOptions served) {
    api.complete(new Api(delayq, served, maxBytes));
    return this;
  }

  /** The port that the server listens on. */
  public int port() {
    return port;
  }

  /** The URL that the server listens on, without a path. */
  public String url() {
    return url;
  }

  /**
   * Stops accepting, answers the calls that wait for a job, and gives other requests 5 seconds to
   * finish.
   */
  @Override
  public void close() {
    if (closed.getAndSet(true)) {
      return;
    }
    Optional<Api> served = Optional.ofNullable(api.getNow(null));
    try {
      Future<?> drained =
          Future.join(listeners.stream().map(listener -> listener.shutdown(GRACE)).toList());
      served.ifPresent(Api::endWaits);
      await(drained.eventually(() -> vertx.undeploy(deployment)));
    } catch (IOException e) {
      LOG.warn("The API did not stop cleanly: {}", e.getMessage());
    } finally {
      served.ifPresent(Api::close);
    }
  }

  private static HttpServer listener(
      Context context, ServerOptions options, CompletionStage<Api> whenServed) {
    Vertx vertx = context.owner();
    Capacity capacity = options.capacity();
    Future<Api> api = Future.fromCompletionStage(whenServed, context);
    var connections =
        new ConnectionTracker(
            vertx, capacity.connections() / EVENT_LOOPS, capacity, api.mapEmpty());
    RequestHandler requests = new RequestHandler(context, connections, api);
    return vertx
        .createHttpServer(httpOptions(options.certificate()))
        .connectionHandler(connections::opened)
        .requestHandler(requests::handle)
        .invalidRequestHandler(requests::refuseUnreadable)
        // The message may quote what was read, and a token with it.
        .exceptionHandler(
            broken -> LOG.debug("A client's connection broke: {}", broken.getClass().getName()));
  }

  private static SocketAddress address(ServerOptions options) throws IOException {
    String host = InetAddress.getByName(options.host()).getHostAddress();
    return options.port() == 0
        ? SocketAddress.sharedRandomPort(FREE_PORT_KEYS.incrementAndGet(), host)
        : SocketAddress.inetSocketAddress(options.port(), host);
  }

  private static HttpServerOptions httpOptions(@Nullable ServerCertificate certificate) {
    HttpServerOptions options =
        new HttpServerOptions()
            .setHttp2ClearTextEnabled(false)
            .setMaxInitialLineLength(RequestHandler.MAX_LINE_BYTES)
            .setMaxHeaderSize(RequestHandler.MAX_HEADER_BYTES)
            .setSendBufferSize(SEND_BUFFER_BYTES);
    return certificate == null
        ? options
        : options
            .setSsl(true)
            .setSslHandshakeTimeout(HANDSHAKE_LIMIT.toSeconds())
            .setKeyCertOptions(certificate.pem);
  }

  private static <T> T await(Future<T> future) throws IOException {
    try {
      return future
          .toCompletionStage()
          .toCompletableFuture()
          .orTimeout(LONGEST_WAIT.toMillis(), TimeUnit.MILLISECONDS)
          .join();
    } catch (CompletionException e) {
      Throwable cause = requireNonNullElse(e.getCause(), e);
      throw new IOException(requireNonNullElse(cause.getMessage(), cause.toString()), cause);
    }
  }
}
