package io.delayq.http.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** With no token, only this check keeps a web page from driving the server. */
class ForeignOriginTest extends ApiFixture {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "localhost",
        "LOCALHOST:8080",
        "delayq.localhost",
        "127.0.0.1:16996",
        "127.0.0.2",
        "[::1]:16996"
      })
  void loopbackIsTheServersOwn(String host) throws IOException {
    assertThat(enqueue("Host: " + host)).startsWith("HTTP/1.1 201");
    assertThat(enqueue("Host: " + host, "Origin: http://" + host)).startsWith("HTTP/1.1 201");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "shop.example",
        "localhost.example",
        "127.0.0.1.example",
        "notlocalhost",
        "192.0.2.1"
      })
  void anotherHostIsRefusedEvenAsItsOwnOrigin(String host) throws IOException {
    assertThat(enqueue("Host: " + host)).contains(" 403 ", "foreign_origin", host);
    assertThat(enqueue("Host: " + host, "Origin: http://" + host)).contains(" 403 ");
    assertNothingStored();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "http://shop.example",
        "null",
        "http://localhost:3000",
        "http://localhost:16996.example",
        ""
      })
  void anotherOriginIsRefused(String origin) throws IOException {
    assertThat(enqueue("Host: localhost:16996", "Origin: " + origin))
        .contains(" 403 ", "foreign_origin");
    assertNothingStored();
  }

  @Test
  void theServerMayHaveOtherNamesButNoOtherOrigins() throws IOException {
    restart(options -> options.ownNames("queue"::equals));

    assertThat(enqueue("Host: Queue:80", "Origin: http://shop.example")).contains(" 403 ");
    assertThat(enqueue("Host: Queue:80")).startsWith("HTTP/1.1 201");
  }

  @Test
  void aPageThatAProxyMakesForeignGetsItsScriptsAndIsToldWhatToSet() throws IOException {
    try (Wire wire = new Wire(server.port())) {
      wire.write(
          "GET /dashboard/app.js HTTP/1.1\r\nHost: localhost\r\nOrigin: http://proxy\r\n\r\n");
      assertThat(wire.reply()).startsWith("HTTP/1.1 200");
    }
    assertThat(enqueue("Host: localhost", "Origin: http://proxy"))
        .contains(" 403 ", "HTTPS", "--token");
  }

  private String enqueue(String... headers) throws IOException {
    try (Wire wire = new Wire(server.port())) {
      return wire.write(
              "POST " + JOBS + " HTTP/1.1\r\n" + String.join("\r\n", headers) + "\r\n\r\n")
          .reply();
    }
  }
}
