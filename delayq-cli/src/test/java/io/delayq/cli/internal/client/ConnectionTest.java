package io.delayq.cli.internal.client;

import static org.assertj.core.api.Assertions.assertThat;

import io.delayq.access.Role;
import io.delayq.api.internal.auth.Token;
import io.delayq.http.internal.ServerCertificate;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import org.junit.jupiter.api.Test;

class ConnectionTest extends ClientFixture {
  @Test
  void ofTheServersOwnTokensTheStrongestIsSent() throws IOException {
    requireTokens();

    environment.put("DELAYQ_TOKEN", "viewer:looks, admin:rules:all");
    run("pause orders").text();

    environment.remove("DELAYQ_TOKEN");
    environment.put("DELAYQ_TOKEN_FILE", file("viewer:looks\r\nadmin:rules:all\r\n"));
    run("resume orders").text();
  }

  @Test
  void aMistypedVariableIsWarnedOfAndAServersIsNot() {
    environment.put("DELAYQ_SEVER", "elsewhere");
    environment.put("DELAYQ_TLS_CERT", "chain.pem");

    assertThat(run("topics").err())
        .contains("DELAYQ_SEVER", "the nearest is DELAYQ_SERVER")
        .doesNotContain("TLS_CERT");
  }

  @Test
  void aTokenThatWillNotDoIsExplainedAndNotShown() {
    requireTokens();

    assertThat(run("topics").complaint(1)).contains("needs a token", "DELAYQ_TOKEN");
    assertThat(run("topics --token s3cr3t").complaint(1))
        .contains("does not know the token")
        .doesNotContain("s3cr3t");
    assertThat(run("pause a b --token looks").complaint(1))
        .contains("needs the role admin", "1 more not tried");
    run("pause a --token rules:all").text();
  }

  @Test
  void aServerThatIsGoneIsNamed() {
    String url = server.url();
    server.close();

    Run failed = run("topics --json");

    assertThat(failed.complaint(1)).contains("cannot reach " + url, "--server");
    assertThat(failed.json().path("code").asText()).isEqualTo("unreachable");
  }

  @Test
  void aSilentServerIsGivenUpOn() throws IOException {
    try (ServerSocket silent = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      assertThat(
              run("add orders --request-timeout 100ms --server 127.0.0.1:" + silent.getLocalPort())
                  .complaint(1))
          .contains("did not answer within 100ms", "may have been made");
    }
  }

  @Test
  void anotherProgramsSuccessIsNotTakenForOne() throws IOException {
    try (FrontProxy proxy = new FrontProxy(server.url())) {
      proxy.spoiler = call -> 200;

      assertThat(run("add orders --server", proxy.address()).complaint(1))
          .contains("not as DelayQ does");
    }
  }

  @Test
  void aPrivateAuthorityIsTrustedOnlyWhenNamed() throws Exception {
    KeyStore keys = selfSigned();
    String certificate = pem("CERTIFICATE", keys.getCertificate("server").getEncoded());
    String key = pem("PRIVATE KEY", keys.getKey("server", "password".toCharArray()).getEncoded());
    listening = listening.tls(ServerCertificate.parse(certificate, key));
    restart(options -> options);

    assertThat(run("topics").complaint(1)).contains("not trusted", "--ca-cert");
    run("topics --ca-cert", file(certificate)).text();
    assertThat(
            run(
                    "topics --server https://localhost:" + server.port(),
                    "--ca-cert",
                    file(certificate))
                .complaint(1))
        .contains("certificate does not fit");
  }

  @Test
  void theRolesAreTheServers() {
    assertThat(Role.values()).extracting(Role::name).containsExactlyElementsOf(Tokens.ROLES);
  }

  private void requireTokens() {
    restart(
        options ->
            options.tokens(List.of(Token.parse("viewer:looks"), Token.parse("admin:rules:all"))));
  }

  private KeyStore selfSigned() throws Exception {
    Path file = folder.resolve("keys.p12");
    List<String> keytool =
        new ArrayList<>(
            List.of(Path.of(System.getProperty("java.home"), "bin", "keytool").toString()));
    keytool.addAll(
        List.of("-genkeypair", "-keyalg", "EC", "-dname", "CN=queue", "-ext", "san=ip:127.0.0.1"));
    keytool.addAll(
        List.of("-storepass", "password", "-alias", "server", "-keystore", file.toString()));
    assertThat(new ProcessBuilder(keytool).start().waitFor()).isZero();
    return KeyStore.getInstance(file.toFile(), "password".toCharArray());
  }

  private static String pem(String kind, byte[] bytes) {
    return "-----BEGIN "
        + kind
        + "-----\n"
        + Base64.getMimeEncoder().encodeToString(bytes)
        + "\n-----END "
        + kind
        + "-----\n";
  }
}
