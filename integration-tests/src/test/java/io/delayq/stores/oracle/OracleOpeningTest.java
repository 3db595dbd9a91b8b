package io.delayq.stores.oracle;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.delayq.app.internal.Stores;
import io.delayq.input.InvalidInputException;
import io.delayq.store.StoreException;
import io.delayq.store.StoreOptions;
import io.delayq.store.oracle.OracleStore;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.sql.SQLException;
import java.util.concurrent.CompletableFuture;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Starts that fail, as far as the real driver gets without a server. */
class OracleOpeningTest {
  private static final String SECRET = "s3cr3t";

  private final StoreOptions options = StoreOptions.defaults();

  @ParameterizedTest
  @ValueSource(
      strings = {
        "app/s3cr3t@PLACE/jobs",
        "app/s3cr3t%40%2F@//PLACE/jobs",
        "app/\"s3cr3t@%\"@tcp://PLACE/jobs",
        "@PLACE/jobs?user=app&password=s3cr3t",
        "app/s3cr3t@PLACE:SID"
      })
  void anUnreachableServerIsNamedWithoutThePassword(String form) throws IOException {
    try (Socket deaf = deafSocket()) {
      String place = "127.0.0.1:" + deaf.getLocalPort();

      assertThat(refusal(() -> open(form.replace("PLACE", place))))
          .isInstanceOf(StoreException.class)
          .hasMessageContainingAll("cannot open jdbc:oracle:thin:@", place, "ORA-12541");
    }
  }

  @Test
  void aDescriptorIsNotShown() throws IOException {
    try (Socket deaf = deafSocket()) {
      String descriptor =
          "(DESCRIPTION=(ADDRESS=(PROTOCOL=TCP)(HOST=127.0.0.1)(PORT=%d))"
                  .formatted(deaf.getLocalPort())
              + "(CONNECT_DATA=(SERVICE_NAME=jobs))(SECURITY=(WALLET_PASSWORD=s3cr3t)))";

      assertThat(refusal(() -> open("app/s3cr3t@" + descriptor))).hasMessageContaining("ORA-12541");
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "app/s3cr3t",
        "app/s3cr3t@",
        "app/a@s3cr3t@127.0.0.1/x",
        "app/s3cr3t%@127.0.0.1/x"
      })
  void aMalformedUrlIsRefusedUnseen(String rest) {
    assertThat(refusal(() -> open(rest)))
        .isInstanceOf(InvalidInputException.class)
        .hasMessageContaining("user/password@host:port/service");
  }

  @Test
  void aServiceThatTheListenerDoesNotKnowIsNamed() throws Exception {
    try (ServerSocket listener = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      CompletableFuture<Void> refused = CompletableFuture.runAsync(() -> refuseOnce(listener));

      assertThat(refusal(() -> open("app/s3cr3t@127.0.0.1:" + listener.getLocalPort() + "/nosuch")))
          .hasMessageContainingAll("ORA-12514", "nosuch");
      refused.get();
    }
  }

  @Test
  void aServerBefore19cIsRefused() throws SQLException {
    try (H2AsOracle h2 = new H2AsOracle()) {
      assertThat(refusal(() -> OracleStore.open(h2.dataSource(18))))
          .hasMessageContainingAll("18c", "needs Oracle 19c or later");
    }
  }

  private void open(String rest) {
    Stores.open("jdbc:oracle:thin:" + rest, options).close();
  }

  /** It is one line, and no cause beneath it has the password either. */
  private static Throwable refusal(ThrowingCallable opening) {
    Throwable refusal = catchThrowable(opening);
    StringWriter trace = new StringWriter();
    refusal.printStackTrace(new PrintWriter(trace));
    assertThat(trace.toString()).doesNotContain(SECRET);
    assertThat(refusal.getMessage()).hasLineCount(1);
    return refusal;
  }

  /** Bound and not listening: connections are refused, and nothing else can take the port. */
  private static Socket deafSocket() throws IOException {
    Socket deaf = new Socket();
    deaf.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
    return deaf;
  }

  /** Answers as a listener does: a packet of type 4, with the error's number in its text. */
  private static void refuseOnce(ServerSocket listener) {
    byte[] reason = "(DESCRIPTION=(ERR=12514)(ERROR_STACK=(ERROR=(CODE=12514))))".getBytes(UTF_8);
    ByteBuffer packet = ByteBuffer.allocate(12 + reason.length);
    packet.putShort(0, (short) packet.capacity()).put(4, (byte) 4);
    packet.putShort(10, (short) reason.length).put(12, reason);
    try (Socket client = listener.accept()) {
      client.getOutputStream().write(packet.array());
      client.getInputStream().readAllBytes();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
