package io.delayq.http.internal;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import io.delayq.api.internal.ApiOptions;
import io.delayq.job.JobState;
import io.delayq.job.NewJob;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SlowClientTest extends ApiFixture {
  private static final Duration SHORT = ofMillis(300);
  private static final Duration LONG = ofMinutes(10);
  private static final int MIB = 1024 * 1024;

  private final List<AutoCloseable> opened = new ArrayList<>();

  @AfterEach
  void closeConnections() throws Exception {
    for (AutoCloseable each : opened) {
      each.close();
    }
  }

  @Test
  void aConnectionThatSaysNothingIsClosed() throws IOException {
    serve(new Capacity(100, MIB, SHORT, LONG));

    assertThat(wire().isHungUp()).isTrue();
  }

  @Test
  void aConnectionThatFallsIdleIsClosed() throws IOException {
    serve(new Capacity(100, MIB, ofSeconds(5), SHORT));
    Wire wire = wire().head("GET /healthz");

    assertThat(wire.reply()).startsWith("HTTP/1.1 200");
    assertThat(wire.isHungUp()).isTrue();
  }

  @ParameterizedTest
  @ValueSource(strings = {"A: ", "Content-Length: 1000000\r\n\r\n"})
  void drippingBytesDoesNotKeepAConnection(String start) throws IOException {
    serve(new Capacity(100, MIB, SHORT, LONG));
    Wire wire = wire().write("POST " + JOBS + " HTTP/1.1\r\nHost: localhost\r\n" + start);

    eventually().until(() -> !takesAByte(wire) || wire.hasReplied());
  }

  @Test
  void aBodyThatStallsIsAnswered408() throws IOException {
    serve(new Capacity(100, MIB, ofSeconds(1), LONG));

    assertThat(wire().head("POST " + JOBS, "Content-Length: 2").write("{").reply())
        .contains(" 408 ", "request_timeout");
    assertNothingStored();
  }

  @Test
  void theServersOwnSlownessIsNotHeldAgainstTheClient() throws IOException {
    serve(new Capacity(100, MIB, ofSeconds(1), SHORT));

    assertThat(wire().head("POST " + CLAIM, "Content-Length: 12").write("{\"wait\":1.5}").reply())
        .startsWith("HTTP/1.1 200");
  }

  @Test
  void stalledConnectionsMakeRoomForNewOnes() throws IOException {
    serve(new Capacity(2 * ApiServer.EVENT_LOOPS, MIB, LONG, LONG));
    Wire first = wire();
    for (int i = 0; i < 50; i++) {
      wire().write("POST " + JOBS);
    }

    assertThat(first.isHungUp()).isTrue();
    assertThat(post(JOBS, "{}").status()).isEqualTo(201);
  }

  @Test
  void whenEveryConnectionIsBusyTheNextIsRefusedButNotAProbe() throws IOException {
    serve(new Capacity(ApiServer.EVENT_LOOPS, MIB, LONG, LONG));
    link.stall("find", "orders");
    for (int i = 1; i <= ApiServer.EVENT_LOOPS; i++) {
      int busy = i;
      wire().head("GET " + JOBS + "/a");
      eventually().until(() -> link.stalled() == busy);
    }

    Wire refused = wire().head("GET " + JOBS);
    assertThat(refused.reply()).contains(" 503 ", "Retry-After: 1", "full of connections");
    assertThat(refused.isHungUp()).isTrue();
    assertThat(wire().head("GET /healthz").reply()).startsWith("HTTP/1.1 200");
    assertThat(wire().head("GET /metrics").reply()).startsWith("HTTP/1.1 200");
  }

  @Test
  void whileUploadsFillTheMemoryLargeCallsAreRefusedAndSmallOnesGoOn() throws IOException {
    serve(new Capacity(100, MIB, LONG, LONG));
    post(JOBS, "{'id':'large','body':'" + "a".repeat(MIB) + "'}").json(201);
    Wire hog = wire().head("POST " + JOBS, "Content-Length: " + 2 * MIB).write(" ".repeat(MIB));
    eventually().until(() -> get(JOBS + "/large").status() == 503);

    assertThat(wire().head("POST " + JOBS, "Content-Length: " + 2 * MIB).reply())
        .contains(" 503 ", "Retry-After: 1", "full of large requests");
    assertThat(
            wire()
                .head("POST " + JOBS, "Transfer-Encoding: chunked")
                .chunk(" ".repeat(MIB))
                .reply())
        .contains(" 503 ");
    assertThat(post(CLAIM, "").status()).isEqualTo(503);

    eventually().until(() -> stored("orders", "large").state() == JobState.READY);
    assertThat(stored("orders", "large").attempts()).isZero();
    assertThat(post(JOBS, "{'body':'small'}").status()).isEqualTo(201);
    assertThat(get("/metrics").response().body()).hasSize(MIB);
    assertThat(post(JOBS + "/large/cancel", "").json(200).get("state").asText())
        .isEqualTo("cancelled");

    hog.close();
    eventually().until(() -> get(JOBS + "/large").status() == 200);
  }

  @Test
  void aLengthThatIsOnlyAnnouncedHoldsNoMemory() throws IOException {
    serve(new Capacity(100, MIB, LONG, LONG));
    wire().head("POST " + JOBS, "Content-Length: " + 8 * MIB, "Expect: 100-continue").reply();

    assertThat(post(JOBS, "{'body':'" + "a".repeat(MIB) + "'}").status()).isEqualTo(201);
  }

  @Test
  void aClientThatReadsNoRepliesIsDroppedAndItsMemoryFreed() throws IOException {
    serve(new Capacity(100, MIB, ofSeconds(1), LONG));
    delayq.enqueue(NewJob.on("orders").id("large").body("a".repeat(MIB)));
    Wire deaf = wire();
    for (int i = 0; i < 100; i++) {
      deaf.head("GET " + JOBS + "/large");
    }
    deaf.head("PUT " + JOBS + "/last");

    eventually().until(() -> !takesAByte(deaf));

    assertThat(delayq.find("orders", "last")).isEmpty();
    eventually()
        .until(() -> wire().head("GET " + JOBS + "/large").reply().startsWith("HTTP/1.1 200"));
  }

  private void serve(Capacity capacity) {
    server.close();
    ServerOptions options = new ServerOptions("127.0.0.1", 0, null, capacity);
    server =
        ApiServer.start(
            vertx, delayq, options, new ApiOptions().metrics(caller -> "#".repeat(MIB)));
  }

  private Wire wire() throws IOException {
    Wire wire = new Wire(server.port());
    opened.add(wire);
    return wire;
  }

  private static boolean takesAByte(Wire wire) {
    try {
      wire.write("a");
      return true;
    } catch (IOException closed) {
      return false;
    }
  }
}
