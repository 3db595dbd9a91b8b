package io.delayq.cli.internal.client;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import io.delayq.cli.internal.settings.ClientSettings;
import io.delayq.cli.internal.settings.Settings;
import io.delayq.cli.internal.shell.Json;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpHeaders;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.apache.commons.lang3.ThreadUtils;

/** A server's HTTP API. */
final class ApiClient {
  private static final Duration CONNECT_TIMEOUT = Duration.ofSeconds(10);
  private static final int MAX_REPLY_BYTES = 64 << 20;
  private static final int MAX_TRIES = 10;
  private static final int UNAVAILABLE = 503;
  private static final String PROMETHEUS = "text/plain; version=0.0.4";

  record Reply(int status, HttpHeaders headers, JsonNode json) {
    boolean isCreated() {
      return status == 201;
    }
  }

  private final URI server;
  private final Optional<String> secret;
  private final Duration timeout;
  private final HttpClient http;
  private final CallFailures failures;

  ApiClient(Settings settings, Duration timeout) {
    this.server = settings.get(ClientSettings.SERVER);
    this.secret = settings.find(ClientSettings.TOKEN).map(Tokens::strongestSecret);
    this.timeout = timeout;
    this.failures = new CallFailures(server, secret.isPresent(), timeout);
    this.http =
        HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .connectTimeout(CONNECT_TIMEOUT)
            .sslContext(Tls.contextFor(server, settings.find(ClientSettings.CA_CERT)))
            .build();
  }

  /**
   * Calls once.
   *
   * @throws FailedCall unless DelayQ answers with a success
   */
  Reply send(Request request) {
    return accepted(request, exchange(request));
  }

  JsonNode call(Request request) {
    return send(request).json();
  }

  /** For a call that stores nothing, whatever its method. */
  JsonNode check(Request request) {
    try {
      return sendWithRetries(request).json();
    } catch (FailedCall failed) {
      throw failed.asHarmless();
    }
  }

  /** Calls again after a 503. Only for a request that does no harm if it takes effect twice. */
  Reply sendWithRetries(Request request) {
    Reply reply = exchange(request);
    if (reply.status() != UNAVAILABLE) {
      return accepted(request, reply);
    }
    try {
      for (int tries = 1; reply.status() == UNAVAILABLE && tries < MAX_TRIES; tries++) {
        String seconds = reply.headers().firstValue("Retry-After").orElse("");
        ThreadUtils.sleepQuietly(
            Duration.ofSeconds(seconds.matches("\\d") ? Integer.parseInt(seconds) : 3));
        reply = exchange(request);
      }
      return accepted(request, reply);
    } catch (FailedCall failed) {
      throw failed.asPossiblyApplied();
    }
  }

  private Reply accepted(Request request, Reply reply) {
    if (request.expects(reply.status(), reply.json())) {
      return reply;
    }
    throw failures.answered(request, reply.status(), reply.json());
  }

  /** The client's own time-out would end with the headers, so the wait is bounded here. */
  private Reply exchange(Request request) {
    HttpRequest.Builder message =
        HttpRequest.newBuilder(URI.create(server + request.target()))
            .header("Content-Type", "application/json")
            .method(request.method(), BodyPublishers.ofString(request.body()));
    secret.ifPresent(bearer -> message.header("Authorization", "Bearer " + bearer));
    Future<Reply> reply =
        http.sendAsync(message.build(), BodyHandlers.ofInputStream())
            .thenApplyAsync(ApiClient::read);
    try {
      return reply.get(timeout.toMillis(), TimeUnit.MILLISECONDS);
    } catch (ExecutionException e) {
      throw failures.unanswered(request, requireNonNullElse(e.getCause(), e));
    } catch (TimeoutException e) {
      reply.cancel(true);
      throw failures.unanswered(request, e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw failures.unanswered(request, e);
    }
  }

  private static Reply read(HttpResponse<InputStream> response) {
    try (InputStream body = response.body()) {
      byte[] bytes = body.readNBytes(MAX_REPLY_BYTES);
      boolean isMetrics =
          response.headers().firstValue("Content-Type").orElse("").startsWith(PROMETHEUS);
      return new Reply(
          response.statusCode(),
          response.headers(),
          isMetrics ? Json.object().put("metrics", new String(bytes, UTF_8)) : Json.read(bytes));
    } catch (IOException e) {
      throw new CompletionException(e);
    }
  }
}
