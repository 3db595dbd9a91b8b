package io.delayq.http.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofMinutes;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.delayq.DelayQ;
import io.delayq.DelayQBuilder;
import io.delayq.api.internal.ApiOptions;
import io.delayq.api.internal.job.PrintTask;
import io.delayq.job.Job;
import io.delayq.testing.InMemoryStore;
import io.vertx.core.Vertx;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Instant;
import java.time.InstantSource;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.function.UnaryOperator;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;

/** A real server on a free loopback port, over an in-memory store whose clock stands still. */
abstract class ApiFixture {
  static final Instant NOW = Instant.parse("2027-01-31T09:00:00Z");
  static final ServerOptions ANY_PORT = ServerOptions.on("127.0.0.1", 0);
  static final String TOPIC = "/v1/topics/orders";
  static final String JOBS = TOPIC + "/jobs";
  static final String BATCH = TOPIC + "/batch";
  static final String CLAIM = TOPIC + "/claim";
  static final String SETTLE = TOPIC + "/settle";

  /** Topics with a handler: its jobs succeed, fail, or run until they are aborted. */
  static final String SUCCEEDING = "/v1/topics/succeeding/jobs";

  static final String FAILING = "/v1/topics/failing/jobs";
  static final String HANGING = "/v1/topics/hanging/jobs";

  private static final HttpClient CLIENT = HttpClient.newHttpClient();

  static Vertx vertx;

  final StoreLink link = new StoreLink(new InMemoryStore(storeClock()));
  final CountDownLatch testEnded = new CountDownLatch(1);
  DelayQ delayq;
  ApiServer server;

  @BeforeAll
  static void startVertx() {
    vertx = Vertx.vertx();
  }

  @AfterAll
  static void stopVertx() {
    vertx.close().await();
  }

  @BeforeEach
  void startServer() {
    delayq =
        builder()
            .handle(PrintTask.TOPIC, 1, new PrintTask())
            .handle("succeeding", 1, job -> {})
            .handle("hanging", 1, job -> testEnded.await())
            .handle(
                "failing",
                1,
                job -> {
                  throw new IOException("out of stock");
                })
            .start();
    server = ApiServer.start(vertx, delayq, ANY_PORT, new ApiOptions());
  }

  @AfterEach
  void stopServer() {
    link.mend();
    testEnded.countDown();
    server.close();
    delayq.close();
  }

  DelayQBuilder builder() {
    return DelayQ.builder(link.store());
  }

  /** Groups need a clock that runs: their turns are timed by the node's estimate of it. */
  InstantSource storeClock() {
    return InstantSource.fixed(NOW);
  }

  /** Serves the same engine with other options. */
  void restart(UnaryOperator<ApiOptions> change) {
    server.close();
    server = ApiServer.start(vertx, delayq, ANY_PORT, change.apply(new ApiOptions()));
  }

  Answer get(String target) {
    return send("GET", target, "");
  }

  Answer post(String target, String body) {
    return send("POST", target, body);
  }

  /** Sends JSON that is written with single quotes, for the reader's sake. */
  Answer send(String method, String target, String body) {
    return sendAsync(method, target, body).join();
  }

  /** The same, with a token. */
  Answer sendAs(String secret, String method, String target, String body) {
    byte[] json = body.replace('\'', '"').getBytes(UTF_8);
    return send(
            request(target)
                .header("Authorization", "Bearer " + secret)
                .method(method, BodyPublishers.ofByteArray(json)),
            json)
        .join();
  }

  CompletableFuture<Answer> sendAsync(String method, String target, String body) {
    return sendBytes(method, target, body.replace('\'', '"').getBytes(UTF_8));
  }

  CompletableFuture<Answer> sendBytes(String method, String target, byte[] body) {
    return send(request(target).method(method, BodyPublishers.ofByteArray(body)), body);
  }

  /** With the Content-Type that curl gives to {@code -d}. */
  HttpRequest.Builder request(String target) {
    return HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + server.port() + target))
        .header("Content-Type", "application/x-www-form-urlencoded")
        .timeout(ofMinutes(1));
  }

  CompletableFuture<Answer> send(HttpRequest.Builder request) {
    return send(request, null);
  }

  /** Holds the reply against the OpenAPI document, and the request too if its body is known. */
  private CompletableFuture<Answer> send(HttpRequest.Builder request, byte[] body) {
    return CLIENT
        .sendAsync(request.build(), BodyHandlers.ofString())
        .thenApply(
            response -> {
              Conformance.check(response, body);
              return new Answer(response);
            });
  }

  /** Enqueues a job, claims it, and returns its token. */
  String lease(String id) {
    post(JOBS, "{'id':'" + id + "'}").json(201);
    return post(CLAIM, "").json(200).at("/jobs/0/leaseToken").asText();
  }

  /** A worker's call about a job. {@code fields} follow the token, each after a comma. */
  Answer tell(String id, String verb, String token, String fields) {
    return post(JOBS + "/" + id + "/" + verb, "{'leaseToken':'" + token + "'" + fields + "}");
  }

  Job stored(String topic, String id) {
    return delayq.find(topic, id).orElseThrow();
  }

  JsonNode awaitState(String job, String state) {
    return eventually()
        .until(() -> get(job).json(200), json -> json.path("state").asText().equals(state));
  }

  void assertNothingStored() {
    assertThat(link.store().look().earliest()).isEmpty();
  }

  static ConditionFactory eventually() {
    return Awaitility.await().pollInterval(ofMillis(10)).atMost(ofMinutes(1));
  }
}
