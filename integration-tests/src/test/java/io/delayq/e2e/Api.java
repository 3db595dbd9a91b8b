package io.delayq.e2e;

import static io.delayq.e2e.Patience.await;
import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A client of one server's API. Unless it is told another, it works in one topic. */
public record Api(URI base, Optional<String> token) {
  /** Whatever the server answered. */
  public record Reply(int status, String text) {
    public JsonNode json() throws IOException {
      return JSON.readTree(text);
    }
  }

  static final String TOPIC = "orders";
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final HttpClient HTTP =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

  public Api(URI base) {
    this(base, Optional.empty());
  }

  Api withToken(String secret) {
    return new Api(base, Optional.of(secret));
  }

  JsonNode enqueue(Map<String, Object> job) throws Exception {
    return post(in(TOPIC, "jobs"), job, 201);
  }

  void enqueueAll(List<Map<String, Object>> jobs) throws Exception {
    post(in(TOPIC, "batch"), Map.of("jobs", jobs), 200);
  }

  /** Sends JSON that is written with single quotes, and expects any success. */
  JsonNode call(String method, String path, String json) throws Exception {
    Reply reply = attempt(method, path, JSON.readTree(json.replace('\'', '"')), Patience.LIMIT);
    assertThat(reply.status()).as("%s: %s", path, reply.text()).isBetween(200, 299);
    return reply.json();
  }

  void add(String topic, String job) throws Exception {
    call("POST", in(topic, "jobs"), job);
  }

  void configure(String topic, String settings) throws Exception {
    call("PATCH", "/v1/topics/" + topic, settings);
  }

  void advance(String duration) throws Exception {
    post("/v1/clock", Map.of("advance", duration), 200);
  }

  Instant now() throws Exception {
    return Instant.parse(get("/v1/node").path("now").asText());
  }

  int count(String state) throws Exception {
    return get("/v1/topics/" + TOPIC).path("counts").path(state).asInt();
  }

  /** Adds a job that is then dead. No other may be ready. */
  void addDead(String id, String error) throws Exception {
    enqueue(Map.of("id", id));
    failForGood(error);
  }

  /** Claims the first ready job, and fails it. */
  void failForGood(String error) throws Exception {
    settleNext(TOPIC, "fail", Map.of("error", error, "permanent", true));
  }

  /** Claims the first ready job, and ends its lease by this route. */
  void settleNext(String topic, String route, Map<String, Object> fields) throws Exception {
    JsonNode job = post(in(topic, "claim"), Map.of("wait", "30s"), 200).at("/jobs/0");
    Map<String, Object> body = new HashMap<>(fields);
    body.put("leaseToken", job.path("leaseToken"));
    post(in(topic, "jobs/" + job.path("id").asText() + "/" + route), body, 204);
  }

  JsonNode job(String id) throws Exception {
    return get(in(TOPIC, "jobs/" + id));
  }

  JsonNode awaitDone(String id) {
    return awaitState(id, "done");
  }

  JsonNode awaitState(String id, String state) {
    return await(id + " to be " + state)
        .until(() -> job(id), job -> job.path("state").asText().equals(state));
  }

  JsonNode awaitDone(int count) {
    return awaitDone(TOPIC, count);
  }

  /** The topic's done jobs, once there are that many. */
  JsonNode awaitDone(String topic, int count) {
    String list = in(topic, "jobs?state=done&limit=1000");
    return await(count + " jobs to be done")
        .pollInterval(ofMillis(250))
        .until(() -> get(list).path("jobs"), jobs -> jobs.size() >= count);
  }

  public JsonNode get(String path) throws Exception {
    return send(HttpRequest.newBuilder(base.resolve(path)), 200);
  }

  String text(String path) throws Exception {
    return exchange(HttpRequest.newBuilder(base.resolve(path)), 200);
  }

  JsonNode post(String path, Object body, int expectedStatus) throws Exception {
    return send("POST", path, body, expectedStatus);
  }

  public JsonNode send(String method, String path, Object body, int expectedStatus)
      throws Exception {
    return send(request(method, path, body), expectedStatus);
  }

  /** A call that may well fail. A GET has no body, whatever is given. */
  public Reply attempt(String method, String path, Object body, Duration limit)
      throws IOException, InterruptedException {
    return exchange(
        method.equals("GET")
            ? HttpRequest.newBuilder(base.resolve(path))
            : request(method, path, body),
        limit);
  }

  boolean answers() throws Exception {
    try {
      get("/healthz");
      return true;
    } catch (IOException refused) {
      return false;
    }
  }

  public static String in(String topic, String rest) {
    return "/v1/topics/" + topic + "/" + rest;
  }

  private HttpRequest.Builder request(String method, String path, Object body) throws IOException {
    return HttpRequest.newBuilder(base.resolve(path))
        .method(method, BodyPublishers.ofByteArray(JSON.writeValueAsBytes(body)));
  }

  private JsonNode send(HttpRequest.Builder request, int expectedStatus) throws Exception {
    return JSON.readTree(exchange(request, expectedStatus));
  }

  private String exchange(HttpRequest.Builder request, int expectedStatus) throws Exception {
    Reply reply = exchange(request, Patience.LIMIT);
    assertThat(reply.status())
        .as("%s: %s", request.build().uri(), reply.text())
        .isEqualTo(expectedStatus);
    return reply.text();
  }

  private Reply exchange(HttpRequest.Builder request, Duration limit)
      throws IOException, InterruptedException {
    token.ifPresent(secret -> request.header("Authorization", "Bearer " + secret));
    HttpResponse<String> reply = HTTP.send(request.timeout(limit).build(), BodyHandlers.ofString());
    return new Reply(reply.statusCode(), reply.body());
  }
}
