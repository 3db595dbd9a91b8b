package io.delayq.cli.internal.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntUnaryOperator;
import java.util.function.UnaryOperator;

/** Serves a real server under {@code /queue}, and can spoil replies after the work is done. */
final class FrontProxy implements AutoCloseable {
  final AtomicInteger calls = new AtomicInteger();

  /** The method and the path of each call that succeeded. */
  final Set<String> served = ConcurrentHashMap.newKeySet();

  /** From a call's number to the status that replaces its reply, or 0. */
  volatile IntUnaryOperator spoiler = call -> 0;

  volatile UnaryOperator<String> rewriter = target -> target;

  private final HttpClient client = HttpClient.newHttpClient();
  private final HttpServer front =
      HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);

  FrontProxy(String behind) throws IOException {
    front.createContext("/queue/", exchange -> pass(exchange, behind));
    front.start();
  }

  String address() {
    return "127.0.0.1:" + front.getAddress().getPort() + "/queue/";
  }

  @Override
  public void close() {
    front.stop(0);
  }

  private void pass(HttpExchange exchange, String behind) throws IOException {
    try (exchange) {
      String target =
          rewriter.apply(exchange.getRequestURI().toString().substring("/queue".length()));
      HttpResponse<byte[]> reply =
          client
              .sendAsync(
                  HttpRequest.newBuilder(URI.create(behind + target))
                      .method(
                          exchange.getRequestMethod(),
                          BodyPublishers.ofByteArray(exchange.getRequestBody().readAllBytes()))
                      .build(),
                  BodyHandlers.ofByteArray())
              .join();
      if (reply.statusCode() / 100 == 2) {
        served.add(exchange.getRequestMethod() + " " + reply.uri().getRawPath());
      }
      reply
          .headers()
          .firstValue("Content-Type")
          .ifPresent(type -> exchange.getResponseHeaders().add("Content-Type", type));
      int spoiled = spoiler.applyAsInt(calls.incrementAndGet());
      byte[] body = spoiled == 0 ? reply.body() : "<html>".getBytes(UTF_8);
      exchange.getResponseHeaders().add("Retry-After", "0");
      exchange.sendResponseHeaders(
          spoiled == 0 ? reply.statusCode() : spoiled, body.length == 0 ? -1 : body.length);
      exchange.getResponseBody().write(body);
    }
  }
}
