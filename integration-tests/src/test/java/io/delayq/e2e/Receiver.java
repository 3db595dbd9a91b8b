package io.delayq.e2e;

import static io.delayq.e2e.Patience.await;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** Unless it is given an answer, it records the deliveries that it gets and answers with 204. */
public final class Receiver implements AutoCloseable {
  public record Call(
      Instant at, String jobId, int attempt, Map<String, List<String>> headers, ByteBuffer body) {}

  /** Deals with a delivery, and gives the status to answer with. */
  public interface Answer {
    int to(Call call) throws InterruptedException;
  }

  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final Queue<Call> calls = new ConcurrentLinkedQueue<>();
  private final HttpServer server;
  private volatile byte[] reply = new byte[0];
  private volatile CompletableFuture<Void> mayAnswer = CompletableFuture.completedFuture(null);

  Receiver() {
    this("127.0.0.1");
  }

  Receiver(String loopbackAddress) {
    this(loopbackAddress, Optional.empty());
  }

  public Receiver(Answer answer) {
    this("127.0.0.1", Optional.of(answer));
  }

  private Receiver(String loopbackAddress, Optional<Answer> answer) {
    try {
      server = HttpServer.create(new InetSocketAddress(loopbackAddress, 0), 1_000);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    server.createContext("/", exchange -> receive(exchange, answer.orElse(this::keep)));
    server.setExecutor(threads);
    server.start();
  }

  int port() {
    return server.getAddress().getPort();
  }

  public String url() {
    return "http://" + server.getAddress().getHostString() + ":" + port() + "/hook";
  }

  /** Keeps deliveries waiting for their answers, until {@link #answer}. */
  void hold() {
    mayAnswer = new CompletableFuture<>();
  }

  void answer() {
    mayAnswer.complete(null);
  }

  /** Answers with 200 and this text from now on. */
  void replyWith(String text) {
    reply = text.getBytes(UTF_8);
  }

  List<Call> calls() {
    return List.copyOf(calls);
  }

  List<Call> awaitCalls(int atLeast) {
    return await(atLeast + " deliveries").until(this::calls, seen -> seen.size() >= atLeast);
  }

  @Override
  public void close() {
    answer();
    server.stop(0);
    threads.shutdownNow();
  }

  private int keep(Call call) {
    calls.add(call);
    mayAnswer.join();
    return reply.length == 0 ? 204 : 200;
  }

  private void receive(HttpExchange exchange, Answer answer) throws IOException {
    try (exchange) {
      Call call =
          new Call(
              Instant.now(),
              exchange.getRequestHeaders().getFirst("DelayQ-Job-Id"),
              Integer.parseInt(exchange.getRequestHeaders().getFirst("DelayQ-Attempt")),
              exchange.getRequestHeaders(),
              ByteBuffer.wrap(exchange.getRequestBody().readAllBytes()));
      int status = answer.to(call);
      byte[] body = reply;
      exchange.sendResponseHeaders(status, body.length == 0 ? -1 : body.length);
      if (body.length > 0) {
        exchange.getResponseBody().write(body);
      }
    } catch (InterruptedException closing) {
      Thread.currentThread().interrupt();
    }
  }
}
